#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/search/columns.hpp>
#include <haarvest/simd/simd.hpp>
#include <span>
#include <type_traits>
#include <vector>

#define HAARVEST_KERNEL "haarvest/learning/search/ranks_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// The indices of the first `count` values in ascending order of value. There must be a multiple of
/// `pilotSize` in all. For some hundreds, comparing all pairs with vectors is several times as fast as
/// sorting.
template <class T>
[[nodiscard]] std::vector<std::uint32_t> orderOf(const std::vector<T>& values, std::size_t count) {
    std::vector<std::int32_t> ranks(values.size() + count);
    HAARVEST_DISPATCH(rankValues(values.data(), count, ranks.data()));
    std::int32_t* const equals = ranks.data() + values.size();
    std::vector<std::uint32_t> order(count);
    for (std::uint32_t i = 0; i < count; ++i) order.data()[ranks[i] + equals[ranks[i]]++] = i;
    return order;
}

}  // namespace haarvest::detail
