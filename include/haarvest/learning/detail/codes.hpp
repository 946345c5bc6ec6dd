#pragma once

// Feature values as small codes, on which the fast search ranks features.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/simd.hpp>
#include <haarvest/learning/detail/columns.hpp>
#include <limits>
#include <span>
#include <vector>

namespace haarvest::detail {

inline constexpr std::size_t coarseBins = 16;

/// The 15 edges between the coarse bins, as a search tree: the median at 1, and the children of i at 2i, 2i
/// + 1.
using EdgeTree = std::array<float, coarseBins>;

struct Bins {
    EdgeTree edges{};
    std::array<float, coarseBins> starts{};
    std::array<float, coarseBins> scales{};  ///< 16 over the width
};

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

#define HAARVEST_KERNEL "haarvest/learning/detail/codes_kernel.inl"
#include <haarvest/core/detail/for_each_isa.inl>

namespace haarvest::detail {

/// The bounds of the coarse bins, from the pilot's least value to its greatest. The edges between lie near
/// fixed quantiles, closer together in the tails, and never among equal values.
[[nodiscard]] inline std::array<float, coarseBins + 1> boundsOf(const float* pilot) {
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
        if (rank == 0) return std::nextafter(sorted[0], -std::numeric_limits<float>::infinity());
        while (!startsRun[--rank]) continue;
        return sorted[rank];
    };
    std::array<float, coarseBins + 1> bounds{sorted[0]};
    for (std::size_t edge = 1; edge < coarseBins; ++edge) {
        const std::size_t rank = quantiles[edge - 1];
        std::size_t away = 0;
        while (!startsRun[rank - away] && !startsRun[rank + away]) ++away;
        bounds[edge] = valueBefore(startsRun[rank - away] ? rank - away : rank + away);
    }
    bounds.back() = valueBefore(pilotSize);
    return bounds;
}

[[nodiscard]] inline Bins binsOf(const float* pilot) {
    std::array<float, coarseBins + 1> bounds = detail::boundsOf(pilot);
    // The samples reach further than the pilot does.
    bounds.front() -= bounds[2] - bounds.front();
    bounds.back() += bounds.back() - bounds[coarseBins - 2];
    static constexpr std::array<std::size_t, coarseBins> treeOrder = {0, 8, 4, 12, 2, 6,  10, 14,
                                                                      1, 3, 5, 7,  9, 11, 13, 15};
    Bins bins;
    for (std::size_t bin = 0; bin < coarseBins; ++bin) {
        bins.edges[bin] = bounds[treeOrder[bin]];
        bins.starts[bin] = bounds[bin];
        const float width = bounds[bin + 1] - bounds[bin];
        bins.scales[bin] = width > 1e-36F ? 16 / width : 0;
    }
    return bins;
}

enum class Grain { coarse, fine };

/// A feature, and room for its codes. Those of a categorical feature are its values, at either grain.
struct CodeRow {
    PoolEntry feature;
    std::uint8_t* codes;
};

[[nodiscard]] inline std::size_t codeBytes(const Columns& columns, PoolEntry feature, Grain grain) {
    return columns.blockCount() *
           (grain == Grain::coarse && feature.categories() == 0 ? blockSize / 2 : blockSize);
}

/// Evaluates features on all samples and writes their codes. Throws for NaN or a code out of range.
inline void encode(const Columns& columns, std::span<const CodeRow> rows, Grain grain) {
    std::vector<std::size_t> features;
    for (const CodeRow& row : rows) features.push_back(row.feature.index);
    std::vector<Bins> bins(rows.size());
    columns.blocks(features, true, [&](std::size_t position, std::size_t block, const float* values) {
        const auto [feature, codes] = rows[position];
        if (block == columns.pilotBlock()) {
            if (feature.categories() == 0) bins[position] = detail::binsOf(values);
            return;
        }
        const std::size_t first = block * blockSize;
        const bool valid =
            feature.categories() > 0
                ? HAARVEST_DISPATCH(encodeCategories(values, feature.categories(), codes + first))
            : grain == Grain::fine
                ? HAARVEST_DISPATCH(encodeFine(values, bins[position], codes + first))
                : HAARVEST_DISPATCH(encodeCoarse(values, bins[position].edges, codes + first / 2));
        for (std::size_t i = 0; !valid && i < blockSize; ++i)
            detail::checkValue(values[i], feature, first + i);
    });
}

}  // namespace haarvest::detail
