#pragma once

// Tests for NaN and infinity that still work under -ffast-math, which turns those of <cmath> into constants.

#include <bit>
#include <cstdint>

namespace haarvest::detail {

/// Without the sign, and ordered as the sizes are: NaN comes after infinity.
[[nodiscard]] inline std::uint64_t magnitudeBits(double value) {
    auto bits = std::bit_cast<std::uint64_t>(value);
#if defined(__GNUC__) && __FINITE_MATH_ONLY__
    __asm__("" : "+r"(bits));  // clang recognises the tests even on the bits
#endif
    return bits << 1U;
}

inline constexpr std::uint64_t infinityBits = std::uint64_t{0x7FF} << 53U;

[[nodiscard]] inline bool isNaN(double value) {
    return detail::magnitudeBits(value) > infinityBits;
}

[[nodiscard]] inline bool isFinite(double value) {
    return detail::magnitudeBits(value) < infinityBits;
}

/// Both ends are included. False for NaN and infinity.
[[nodiscard]] inline bool isWithin(double value, double low, double high) {
    return detail::isFinite(value) && value >= low && value <= high;
}

}  // namespace haarvest::detail
