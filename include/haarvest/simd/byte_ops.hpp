#pragma once

// Operations on vectors of bytes, for the kernels of colour planes and channels.

#include <haarvest/simd/lane_ops.hpp>

namespace haarvest::detail::order {

/// Interleaves the lower (0) or upper (1) halves of both vectors.
template <std::size_t Half>
constexpr std::size_t zipped(std::size_t i, std::size_t count) {
    return Half * count / 2 + i / 2 + i % 2 * count;
}

}  // namespace haarvest::detail::order

#define HAARVEST_KERNEL "haarvest/simd/byte_ops.inl"
#include <haarvest/simd/for_each_isa.inl>
