#pragma once

#include <concepts>
#include <cstddef>
#include <haarvest/core/error.hpp>
#include <string>
#include <string_view>
#include <type_traits>

namespace haarvest::detail {

/// The `featureName`, or nothing. Version 1 of the stream knows a feature by this alone.
template <class F>
[[nodiscard]] constexpr std::string_view featureNameOf() {
    if constexpr (requires { F::featureName; }) {
        return F::featureName;
    } else {
        return {};
    }
}

template <class T>
[[nodiscard]] std::string_view signatureWith() {
#if defined(_MSC_VER)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

/// A type's own identifier. Its scope and its template arguments are left out, as compilers spell them
/// differently.
template <class T>
[[nodiscard]] std::string identifierOf() {
    const std::string_view known = detail::signatureWith<double>();
    std::string_view name = detail::signatureWith<T>();
    name.remove_suffix(known.size() - known.rfind("double") - std::string_view("double").size());
    for (int depth = 0; !name.empty() && (depth > 0 || name.back() == '>' || name.back() == ' ');
         name.remove_suffix(1)) {
        depth += name.back() == '>' ? 1 : name.back() == '<' ? -1 : 0;
    }
    return std::string(name.substr(name.find_last_of(" :<=") + 1));
}

/// The same with every compiler, as in "Scaled<Column,f4>" or "Pixel<2>".
template <class T>
struct TypeName {
    [[nodiscard]] static std::string get() {
        if constexpr (std::is_arithmetic_v<T>) {
            return detail::concat(std::floating_point<T> ? 'f' : 'i', sizeof(T));
        } else {
            return detail::identifierOf<T>();
        }
    }
};

template <template <class...> class Template, class First, class... Rest>
struct TypeName<Template<First, Rest...>> {
    [[nodiscard]] static std::string get() {
        return detail::concat(detail::identifierOf<Template<First, Rest...>>(), '<', TypeName<First>::get(),
                              (',' + TypeName<Rest>::get())..., '>');
    }
};

template <template <auto...> class Template, auto First, auto... Rest>
    requires requires { static_cast<long long>(First), (static_cast<long long>(Rest), ...); }
struct TypeName<Template<First, Rest...>> {
    [[nodiscard]] static std::string get() {
        return detail::concat(detail::identifierOf<Template<First, Rest...>>(), '<',
                              static_cast<long long>(First),
                              (',' + std::to_string(static_cast<long long>(Rest)))..., '>');
    }
};

/// What a stream calls a feature: its `featureName`, or else the name of its type.
template <class F>
[[nodiscard]] std::string storedNameOf() {
    if constexpr (requires { F::storedName(); }) {
        return F::storedName();
    } else {
        return detail::featureNameOf<F>().empty() ? TypeName<F>::get()
                                                  : std::string(detail::featureNameOf<F>());
    }
}

}  // namespace haarvest::detail
