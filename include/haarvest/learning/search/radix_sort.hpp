#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/search/cut_finder.hpp>
#include <numeric>
#include <type_traits>
#include <vector>

namespace haarvest::detail {

/// An unsigned number that is ordered as the values are. -0 comes just before 0.
template <class T>
[[nodiscard]] std::uint32_t orderedBits(T value) {
    constexpr std::uint32_t sign = 1U << 31U;
    if constexpr (std::floating_point<T>) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        return bits ^ ((0U - (bits >> 31U)) | sign);
    } else {
        return static_cast<std::uint32_t>(std::int64_t{value}) ^ (std::is_signed_v<T> ? sign : 0U);
    }
}

/// `sortByValue`, in linear time for many values of up to 32 bits.
template <class T>
void radixSortByValue(std::vector<Observation<T>>& observations) {
    if constexpr (sizeof(T) <= sizeof(std::uint32_t)) {
        constexpr unsigned digitBits = 11;
        constexpr std::uint32_t digits = 1U << digitBits;
        if (observations.size() >= digits / 2 &&
            !std::ranges::is_sorted(observations, {}, &Observation<T>::value)) {
            std::vector<Observation<T>> other(observations.size());
            for (unsigned shift = 0; shift < 32; shift += digitBits) {
                const auto digitOf = [shift](T value) {
                    return (detail::orderedBits(value) >> shift) % digits;
                };
                std::array<SampleIndex, digits> starts{};
                for (const Observation<T>& one : observations) ++starts[digitOf(one.value)];
                if (starts[digitOf(observations[0].value)] == observations.size()) continue;
                std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), SampleIndex{0});
                for (const Observation<T>& one : observations) other[starts[digitOf(one.value)]++] = one;
                observations.swap(other);
            }
            return;
        }
    }
    detail::sortByValue(observations);
}

}  // namespace haarvest::detail
