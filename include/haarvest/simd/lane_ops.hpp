#pragma once

// What the kernels of resizing and scanning add to core/detail/simd_ops.inl. They all live in a namespace
// `tiled` inside that of each instruction set.

#include <bit>
#include <cmath>
#include <cstddef>
#include <haarvest/simd/simd.hpp>
#include <utility>

namespace haarvest::detail {

/// A copy that the compiler must make with a load of its own. Left to itself it would split the load, or join
/// it with its neighbour's, and then wait for the two recent stores that wrote them.
template <class T>
[[nodiscard]] HAARVEST_INLINE T loadedAlone(T value) {
#if HAARVEST_GNU_VECTORS
    __asm__("" : "+r"(value));
#endif
    return value;
}

/// Says where lane `i` of a shuffle comes from: below `count` the first vector, from there on the second.
using LaneOrder = std::size_t (*)(std::size_t i, std::size_t count);

namespace order {

constexpr std::size_t evens(std::size_t i, std::size_t /*count*/) {
    return 2 * i;
}

constexpr std::size_t last(std::size_t /*i*/, std::size_t count) {
    return count - 1;
}

/// Interleaves the lower (0) or upper (1) halves of each block of eight lanes.
template <std::size_t Half>
constexpr std::size_t interleaved(std::size_t i, std::size_t count) {
    return i / 8 * 8 + Half * 4 + i % 8 / 2 + i % 2 * count;
}

/// The less significant half of each lane of twice the width.
constexpr std::size_t lowHalves(std::size_t i, std::size_t /*count*/) {
    return 2 * i + (std::endian::native == std::endian::little ? 0 : 1);
}

/// Undoes the two `interleaved` once each pair has become a 32-bit lane, and keeps that lane's upper half.
constexpr std::size_t upperHalves(std::size_t i, std::size_t count) {
    return i / 8 * 8 + i % 4 * 2 + (std::endian::native == std::endian::little ? 1 : 0) + i / 4 % 2 * count;
}

/// `upperHalves` for bytes, which keeps only the lower byte of each and so fills half a vector.
constexpr std::size_t thirdBytes(std::size_t i, std::size_t count) {
    return 2 * order::upperHalves(i % (count / 2), count / 2);
}

/// The even (0) or odd (1) lanes of both vectors, in turn.
template <std::size_t Parity>
constexpr std::size_t paired(std::size_t i, std::size_t count) {
    return i / 2 * 2 + Parity + i % 2 * count;
}

/// Interleaves the even (0) or odd (1) blocks of eight lanes.
template <std::size_t Parity>
constexpr std::size_t blocks(std::size_t i, std::size_t count) {
    return i / 16 * 16 + Parity * 8 + i % 8 + i / 8 % 2 * count;
}

/// Moves each block of the second vector up by `Distance` lanes, and fills the gap from the first.
template <std::size_t Block, std::size_t Distance>
constexpr std::size_t shifted(std::size_t i, std::size_t count) {
    return i % Block < Distance ? i + Block - Distance : count + i - Distance;
}

/// Gives every second block the last lane of the block before it; the others take the second vector.
template <std::size_t Block>
constexpr std::size_t carried(std::size_t i, std::size_t count) {
    return i / Block % 2 == 1 ? i / Block * Block - 1 : count + i;
}

}  // namespace order
}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/simd/lane_ops.inl"
#include <haarvest/simd/for_each_isa.inl>
