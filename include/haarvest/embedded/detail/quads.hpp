#pragma once

// Four bytes, or two halves, side by side in a word. The DSP instructions of a Cortex-M4, M7 or M33 do each
// operation in one or two steps, and any other processor in a few.

#include <bit>
#include <cstdint>
#include <cstring>
#include <haarvest/core/detail/hints.hpp>

namespace haarvest::embedded::detail {

using Quad = std::uint32_t;
using Halves = std::uint32_t;

static_assert(std::endian::native == std::endian::little,
              "the embedded detector needs a little-endian processor");

HAARVEST_INLINE Quad loadQuad(const std::uint8_t* from) {
    Quad bytes = 0;
    std::memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

#if defined(__GNUC__) && defined(__ARM_FEATURE_SIMD32)

HAARVEST_INLINE Quad ifAtLeast(Quad a, Quad b, Quad then, Quad otherwise) {
    Quad out = 0;
    __asm__("usub8 %0, %1, %2\n\tsel %0, %3, %4" : "=&r"(out) : "r"(a), "r"(b), "r"(then), "r"(otherwise));
    return out;
}

HAARVEST_INLINE Quad excess(Quad a, Quad b) {
    __asm__("uqsub8 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b));
    return a;
}

HAARVEST_INLINE Quad doubled(Quad a) {
    __asm__("uqadd8 %0, %1, %1" : "=r"(a) : "r"(a));
    return a;
}

HAARVEST_INLINE Quad average(Quad a, Quad b) {
    Quad out = 0;
    __asm__("uhsub8 %0, %1, %2\n\tusub8 %0, %1, %0" : "=&r"(out) : "r"(a), "r"(b));
    return out;
}

HAARVEST_INLINE Halves addPairs(Halves sums, Quad bytes) {
    __asm__("uxtab16 %0, %0, %1\n\tuxtab16 %0, %0, %1, ror #8" : "+&r"(sums) : "r"(bytes));
    return sums;
}

HAARVEST_INLINE Halves capped(Halves a) {
    __asm__("usat16 %0, #8, %1" : "=r"(a) : "r"(a));
    return a;
}

#else

/// All ones in each byte whose top bit is set.
HAARVEST_INLINE Quad spreadTops(Quad a) {
    return (a >> 7U & 0x01010101U) * 255U;
}

HAARVEST_INLINE Quad atLeast(Quad a, Quad b) {
    const Quad lowBits = (a | 0x80808080U) - (b & 0x7F7F7F7FU);
    return detail::spreadTops((a & ~b) | (~(a ^ b) & lowBits));
}

HAARVEST_INLINE Quad ifAtLeast(Quad a, Quad b, Quad then, Quad otherwise) {
    return otherwise ^ ((then ^ otherwise) & detail::atLeast(a, b));
}

/// a - b, or 0.
HAARVEST_INLINE Quad excess(Quad a, Quad b) {
    const Quad mask = detail::atLeast(a, b);
    return (a & mask) - (b & mask);
}

/// At most 255.
HAARVEST_INLINE Quad doubled(Quad a) {
    return (a & 0x7F7F7F7FU) << 1U | detail::spreadTops(a);
}

/// Rounded up.
HAARVEST_INLINE Quad average(Quad a, Quad b) {
    return (a | b) - ((a ^ b) >> 1U & 0x7F7F7F7FU);
}

/// Adds to each half the two bytes that lie in it.
HAARVEST_INLINE Halves addPairs(Halves sums, Quad bytes) {
    return sums + (bytes & 0x00FF00FFU) + (bytes >> 8U & 0x00FF00FFU);
}

/// Halves below 2^15, at most 255.
HAARVEST_INLINE Halves capped(Halves a) {
    return (a | ((a + 0x7F007F00U) >> 15U & 0x00010001U) * 255U) & 0x00FF00FFU;
}

#endif

HAARVEST_INLINE Halves halved(Halves a) {
    return a >> 1U & 0x7FFF7FFFU;
}

}  // namespace haarvest::embedded::detail
