#pragma once

// What `AnyOf` and `JoinedPool` are built from.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <haarvest/model/archive.hpp>
#include <haarvest/model/feature.hpp>
#include <memory>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest::detail {

/// Calls `body(std::integral_constant<std::size_t, index>{})`. `index` must be below `Count`.
template <std::size_t Count, std::size_t First = 0, class Body>
decltype(auto) withIndex([[maybe_unused]] std::size_t index, const Body& body) {
    if constexpr (First + 1 < Count) {
        if (index != First) return detail::withIndex<Count, First + 1>(index, body);
    }
    return body(std::integral_constant<std::size_t, First>{});
}

template <std::size_t Count, class Body>
void forEachIndex(const Body& body) {
    for (std::size_t index = 0; index < Count; ++index) detail::withIndex<Count>(index, body);
}

/// What one of `Alternatives` is called on: the sample, unless that holds a part for each.
template <class Alternatives, std::size_t Index, class Sample>
[[nodiscard]] const auto& partOf(const Sample& sample) {
    if constexpr (requires { requires std::same_as<typename Sample::JoinedFor, Alternatives>; }) {
        return std::get<Index>(sample.parts);
    } else {
        return sample;
    }
}

/// Small numbers become floats, which is what batches give.
template <class Number>
using JoinedValue =
    std::conditional_t<sizeof(Number) <= sizeof(float), float, std::common_type_t<Number, double>>;

template <class Alternatives, std::size_t Index, class Sample>
using PartOf =
    std::remove_cvref_t<decltype(detail::partOf<Alternatives, Index>(std::declval<const Sample&>()))>;

/// Has the type of an `AnyOf`'s values, if each of its features can be called on the sample.
template <class Alternatives, class Sample,
          class = std::make_index_sequence<std::variant_size_v<Alternatives>>>
struct JoinedCall {};

template <class... Fs, class Sample, std::size_t... Index>
    requires(Feature<Fs, PartOf<std::variant<Fs...>, Index, Sample>> && ...)
struct JoinedCall<std::variant<Fs...>, Sample, std::index_sequence<Index...>> {
    using Value = std::common_type_t<JoinedValue<std::remove_cvref_t<
        std::invoke_result_t<const Fs&, const PartOf<std::variant<Fs...>, Index, Sample>&>>>...>;
};

/// The features' names, each after a '+'.
template <class... Fs>
inline constexpr auto joinedNames = [] {
    std::array<char, ((1 + detail::featureNameOf<Fs>().size()) + ...)> text{};
    auto end = text.begin();
    for (const std::string_view name : {detail::featureNameOf<Fs>()...}) {
        *end = '+';
        end = std::copy(name.begin(), name.end(), end + 1);
    }
    return text;
}();

/// Evaluates any `F` on `samples`, by its own batch if it has one.
template <class F, class Sample>
[[nodiscard]] std::function<void(const F&, std::span<float>)> columnsOf(std::vector<const Sample*> samples) {
    if constexpr (BatchFeature<F, Sample>) {
        struct Held {
            explicit Held(std::vector<const Sample*> all)
                : kept(std::move(all)), batch(std::span<const Sample* const>(kept)) {}
            std::vector<const Sample*> kept;
            typename F::Batch batch;
        };
        return [held = std::make_shared<const Held>(std::move(samples))](
                   const F& feature, std::span<float> values) { feature.evaluate(held->batch, values); };
    } else {
        return [kept = std::move(samples)](const F& feature, std::span<float> values) {
            for (std::size_t index = 0; index < values.size(); ++index) {
                values[index] = static_cast<float>(feature(*kept[index]));
            }
        };
    }
}

}  // namespace haarvest::detail
