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

}  // namespace haarvest::detail
