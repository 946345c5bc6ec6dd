#pragma once

// Feature values as small codes, on which the fast search ranks features.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/search/columns.hpp>
#include <haarvest/simd/simd.hpp>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

inline constexpr std::size_t coarseBins = 16;
inline constexpr std::size_t fineBins = 256;

/// The edges between bins as a search tree: the median at 1, and the children of i at 2i and 2i + 1. A
/// value's code is the number of edges that it exceeds.
template <std::size_t Bins>
using EdgeTree = std::array<float, Bins>;

/// Coarse codes are packed this many samples at a time.
inline constexpr std::size_t nibbleRun = 128;

struct Nibble {
    std::size_t byte;
    std::size_t half;
};

/// Where a sample's coarse code lies. Sample 16 k + w of a run is nibble k of its 32-bit word w, so that
/// packing moves nothing between lanes.
[[nodiscard]] constexpr Nibble nibbleOf(std::size_t sample) {
    const std::size_t k = sample % nibbleRun / 16;
    const std::size_t byte = std::endian::native == std::endian::little ? k / 2 : 3 - k / 2;
    return {sample / nibbleRun * (nibbleRun / 2) + sample % 16 * 4 + byte, k % 2};
}

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/learning/search/codes_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// Where the edge that is `rank`th from below, counting from 1, goes in a tree.
template <std::size_t Bins>
[[nodiscard]] constexpr std::size_t placeInTree(std::size_t rank) {
    return (Bins + rank) >> (std::countr_zero(rank) + 1);
}

[[nodiscard]] inline float justBelow(float value) {
    return std::nextafter(value, -std::numeric_limits<float>::infinity());
}

/// Edges near fixed quantiles of the pilot, closer together in the tails, and never among equal values.
[[nodiscard]] inline EdgeTree<coarseBins> coarseEdges(const float* pilot) {
    static constexpr std::array<std::size_t, coarseBins - 1> quantiles = {2,  6,  11,  19,  28,  39,  51, 64,
                                                                          77, 89, 100, 109, 117, 122, 126};
    std::array<std::int32_t, pilotSize> ranks;
    HAARVEST_DISPATCH(rankPilot(pilot, ranks.data()));
    // Equal values share the rank at which their run starts.
    std::array<float, pilotSize> sorted;
    std::array<bool, pilotSize + 1> startsRun{};
    startsRun.back() = true;
    for (std::size_t i = 0; i < pilotSize; ++i) {
        const auto rank = static_cast<std::size_t>(ranks[i]);
        sorted[rank] = pilot[i];
        startsRun[rank] = true;
    }
    const auto valueBefore = [&](std::size_t rank) {
        if (rank == 0) return detail::justBelow(sorted[0]);
        while (!startsRun[--rank]) continue;
        return sorted[rank];
    };
    EdgeTree<coarseBins> edges{};
    for (std::size_t edge = 1; edge < coarseBins; ++edge) {
        const std::size_t rank = quantiles[edge - 1];
        std::size_t away = 0;
        while (!startsRun[rank - away] && !startsRun[rank + away]) ++away;
        edges[detail::placeInTree<coarseBins>(edge)] =
            valueBefore(startsRun[rank - away] ? rank - away : rank + away);
    }
    return edges;
}

/// Edges evenly spread over a sample, but closer in its tails. A value that is common takes no more than two.
[[nodiscard]] inline EdgeTree<fineBins> fineEdges(std::vector<float> sample) {
    std::sort(sample.begin(), sample.end());
    const std::size_t size = sample.size();
    std::size_t distinct = 1;
    for (std::size_t i = 1; i < size; ++i) distinct += sample[i] != sample[i - 1] ? 1U : 0U;
    const std::size_t longestRun = 1 + distinct / 128;
    std::vector<std::size_t> reached(size);
    std::size_t total = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const bool counts = i < longestRun || sample[i] != sample[i - longestRun];
        const bool inTail = (std::min)(i, size - 1 - i) < size / 64;
        reached[i] = total += !counts ? 0U : inTail ? 4U : 1U;
    }
    EdgeTree<fineBins> edges{};
    edges[detail::placeInTree<fineBins>(1)] = detail::justBelow(sample[0]);
    for (std::size_t edge = 2, i = 0; edge < fineBins; ++edge) {
        while (reached[i] * (fineBins - 2) < total * (edge - 1)) ++i;
        edges[detail::placeInTree<fineBins>(edge)] = sample[i];
    }
    return edges;
}

/// A feature, and room for its codes.
struct CodeRow {
    PoolEntry feature;
    std::uint8_t* codes;
};

[[nodiscard]] inline std::size_t coarseBytes(const Columns& columns, PoolEntry feature) {
    return columns.blockCount() * (feature.categories() == 0 ? blockSize / 2 : blockSize);
}

inline void checkBlock(const float* values, PoolEntry feature, std::size_t block) {
    for (std::size_t i = 0; i < blockSize; ++i) detail::checkValue(values[i], feature, block * blockSize + i);
}

/// Evaluates features on all samples and writes their coarse codes; those of a categorical feature are its
/// values. Throws for NaN or a category out of range.
inline void writeCoarseCodes(const Columns& columns, std::span<const CodeRow> rows) {
    std::vector<std::size_t> features;
    features.reserve(rows.size());
    for (const CodeRow& row : rows) features.push_back(row.feature.index);
    std::vector<EdgeTree<coarseBins>> edges(rows.size());
    columns.blocks(features, true, [&](std::size_t position, std::size_t block, const float* values) {
        const auto [feature, codes] = rows[position];
        if (block == columns.pilotBlock()) {
            if (feature.categories() == 0) edges[position] = detail::coarseEdges(values);
            return;
        }
        const std::size_t first = block * blockSize;
        const bool valid =
            feature.categories() > 0
                ? HAARVEST_DISPATCH(encodeCategories(values, feature.categories(), codes + first))
                : HAARVEST_DISPATCH(encodeCoarse(values, edges[position], codes + first / 2));
        if (!valid) detail::checkBlock(values, feature, block);
    });
}

/// Likewise the fine codes of one feature: a byte for each sample, in whole blocks.
inline void writeFineCodes(const Columns& columns, CodeRow row) {
    if (row.feature.categories() > 0) return detail::writeCoarseCodes(columns, {&row, 1});
    std::vector<float> column;
    column.reserve(columns.blockCount() * blockSize);
    columns.blocks({&row.feature.index, 1}, false, [&](std::size_t, std::size_t block, const float* values) {
        if (HAARVEST_DISPATCH(hasNaN(values))) detail::checkBlock(values, row.feature, block);
        column.insert(column.end(), values, values + blockSize);
    });
    // The codes of a small pool are used again and again, and so deserve a larger sample.
    const Columns::Shape& shape = columns.shape();
    std::vector<float> sample(
        (std::min)(shape.samples, std::size_t{shape.features <= smallPool ? 4096U : 384U}));
    detail::spreadSample(shape.samples, sample.size(), 0,
                         [&](std::size_t k, std::size_t i) { sample[k] = column[i]; });
    const EdgeTree<fineBins> edges = detail::fineEdges(std::move(sample));
    HAARVEST_DISPATCH(encodeFine(column, edges, row.codes));
}

}  // namespace haarvest::detail
