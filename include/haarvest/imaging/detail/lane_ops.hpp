#pragma once

// What the kernels of resizing and scanning add to core/detail/simd_ops.inl. They all live in a namespace
// `tiled` inside that of each instruction set.

#include <bit>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/simd.hpp>
#include <utility>

namespace haarvest::detail {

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

/// Undoes the two `interleaved` once each pair has become a 32-bit lane, and keeps that lane's upper half.
constexpr std::size_t upperHalves(std::size_t i, std::size_t count) {
    return i / 8 * 8 + i % 4 * 2 + (std::endian::native == std::endian::little ? 1 : 0) + i / 4 % 2 * count;
}

/// Makes 64-bit lanes whose less significant halves are the lower (0) or upper (1) lanes of the first vector.
template <std::size_t Half>
constexpr std::size_t lowWords(std::size_t i, std::size_t count) {
    return Half * count / 2 + i / 2 +
           ((i % 2 == 1) == (std::endian::native == std::endian::little) ? count : 0);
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

#define HAARVEST_KERNEL "haarvest/imaging/detail/lane_ops.inl"
#include <haarvest/core/detail/for_each_isa.inl>
