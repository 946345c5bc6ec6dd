#pragma once

#include <concepts>

namespace haarvest::detail {

/// Returns `value`, hidden from the optimiser. Wrap a product in it before adding, so that the two are
/// never fused and every processor and compiler gives the same bits.
template <std::floating_point T>
[[nodiscard]] inline T rounded(T value) {
#if defined(__GNUC__) && defined(__SSE2__)
    __asm__("" : "+x"(value));
    return value;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(value));
    return value;
#else
    const volatile T stored = value;
    return stored;
#endif
}

/// Adding this to a double of moderate size rounds it to a whole number.
inline constexpr double fractionless = 0x1.8p52;

/// The nearest integer, with halves going to the even one. `value` must fit an int.
[[nodiscard]] inline int nearestEven(double value) {
    return static_cast<int>(detail::rounded(detail::rounded(value) + fractionless) - fractionless);
}

}  // namespace haarvest::detail
