#pragma once

#include <haarvest/simd/simd.hpp>
#include <span>

#define HAARVEST_KERNEL "haarvest/learning/detail/exponential_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// Replaces each x by exp(x), with x kept from -500 to 100. Good to 13 digits, and unlike `std::exp` the same
/// on every processor.
inline void exponentiate(std::span<double> values) {
    HAARVEST_DISPATCH(exponentiate(values.data(), values.size()));
}

}  // namespace haarvest::detail
