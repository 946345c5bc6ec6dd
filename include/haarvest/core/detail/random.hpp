#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/rounded.hpp>
#include <iterator>
#include <utility>

namespace haarvest::detail {

/// A bijective scramble of 64 bits (the SplitMix64 finaliser).
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t goldenGamma = 0x9e3779b97f4a7c15U;

/// Folds `value` into a hash, or derives an independent seed from a seed and an index.
[[nodiscard]] constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
    return detail::scramble(detail::scramble(seed + goldenGamma) + value);
}

/// A seeded generator that gives the same numbers everywhere, which the standard distributions do not.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(detail::scramble(seed)) {}

    constexpr std::uint64_t next() { return detail::scramble(state_ += goldenGamma); }

    /// In [0, bound); `bound` must be positive.
    constexpr std::size_t below(std::size_t bound) { return static_cast<std::size_t>(next() % bound); }

    /// In [low, high], both included.
    constexpr int between(int low, int high) {
        const auto span = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<std::int64_t>(next() % span));
    }

    /// In [0, 1).
    constexpr double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    /// In [low, high).
    double uniform(double low, double high) { return low + detail::rounded((high - low) * unit()); }

    template <class Range>
    constexpr void shuffle(Range& items) {
        for (std::size_t left = std::size(items); left > 1; --left) {
            using std::swap;
            swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace haarvest::detail
