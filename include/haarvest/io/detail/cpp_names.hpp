#pragma once

#include <haarvest/core/error.hpp>
#include <string_view>

namespace haarvest::io::detail {

inline bool isIdentifier(std::string_view name) {
    constexpr std::string_view letters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return !name.empty() && name.find_first_not_of(letters) == name.npos && name.front() > '9';
}

/// The keywords of C++, the names that it keeps for itself, and those that the header needs.
inline bool isReserved(std::string_view name) {
    constexpr std::string_view taken =
        " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
        "char32_t"
        " class compl concept const consteval constexpr constinit const_cast continue co_await co_return"
        " co_yield decltype default delete do double dynamic_cast else enum explicit export extern false "
        "float"
        " for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or"
        " or_eq private protected public register reinterpret_cast requires return short signed sizeof static"
        " static_assert static_cast struct switch template this thread_local throw true try typedef typeid"
        " typename union unsigned using virtual void volatile wchar_t while xor xor_eq"
        " main std haarvest assert errno NULL EOF stdin stdout stderr size_t ";
    return name.starts_with('_') || name.find("__") != name.npos ||
           taken.find(haarvest::detail::concat(' ', name, ' ')) != taken.npos;
}

}  // namespace haarvest::io::detail
