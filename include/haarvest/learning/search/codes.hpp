#pragma once

// Feature values as small codes, on which the fast search ranks features. They depend on neither the scale
// nor the offset of the values.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/search/columns.hpp>
#include <haarvest/learning/search/ranks.hpp>
#include <haarvest/learning/search/tails.hpp>
#include <haarvest/simd/simd.hpp>
#include <limits>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest::detail {

inline constexpr std::size_t coarseBins = 16;
inline constexpr std::size_t fineBins = 256;

/// The edges between bins as a search tree: the median at 1, and the children of i at 2i and 2i + 1. A
/// value's code is the number of edges that it exceeds.
template <std::size_t Bins>
using EdgeTree = std::array<double, Bins>;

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

template <class T>
[[nodiscard]] T justBelow(T value) {
    return std::nextafter(
        value, std::numeric_limits<T>::lowest() < value ? std::numeric_limits<T>::lowest() : value);
}

/// Edges near fixed quantiles of the pilot, closer together in the tails, and never among equal values.
template <class T>
[[nodiscard]] EdgeTree<coarseBins> coarseEdges(const T* pilot) {
    static constexpr std::array<std::size_t, coarseBins - 1> quantiles = {2,  6,  11,  19,  28,  39,  51, 64,
                                                                          77, 89, 100, 109, 117, 122, 126};
    std::array<std::int32_t, pilotSize> ranks;
    HAARVEST_DISPATCH(rankValues(pilot, pilotSize, ranks.data()));
    // Equal values share the rank at which their run starts.
    std::array<T, pilotSize> sorted;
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
/// The given `edges` are among them.
template <class T>
[[nodiscard]] EdgeTree<fineBins> fineEdges(std::vector<T> sample, std::vector<T> edges) {
    const std::size_t size = sample.size();
    if (size % pilotSize == 0 && size <= 3 * pilotSize) {
        const std::vector<T> drawn = sample;
        std::ranges::transform(detail::orderOf(drawn, size), sample.begin(),
                               [&](std::uint32_t i) { return drawn[i]; });
    } else {
        std::sort(sample.begin(), sample.end());
    }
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
    std::sort(edges.begin(), edges.end());
    const auto given = std::ssize(edges);
    const std::size_t steps = fineBins - 2 - edges.size();
    edges.reserve(fineBins);
    edges.push_back(detail::justBelow(sample[0]));
    for (std::size_t step = 1, i = 0; step <= steps; ++step) {
        while (reached[i] * steps < total * step) ++i;
        edges.push_back(sample[i]);
    }
    std::array<T, fineBins - 1> merged;
    std::merge(edges.begin(), edges.begin() + given, edges.begin() + given, edges.end(), merged.begin());
    EdgeTree<fineBins> tree{};
    for (std::size_t rank = 1; rank < fineBins; ++rank)
        tree[detail::placeInTree<fineBins>(rank)] = merged[rank - 1];
    return tree;
}

/// A feature, and room for its codes.
struct CodeRow {
    PoolEntry feature;
    std::uint8_t* codes;
};

[[nodiscard]] inline std::size_t coarseBytes(const Columns& columns, PoolEntry feature) {
    return columns.blockCount() * (feature.categories() == 0 ? blockSize / 2 : blockSize);
}

template <class T>
void checkBlock(const T* values, PoolEntry feature, std::size_t block) {
    for (std::size_t i = 0; i < blockSize; ++i) detail::checkValue(values[i], feature, block * blockSize + i);
}

/// Evaluates features on all samples and writes their coarse codes; those of a categorical feature are its
/// values. Sets their `tails` too, if given. Throws for NaN or a category out of range.
inline void writeCoarseCodes(const Columns& columns, std::span<const CodeRow> rows, Tails* tails = nullptr) {
    std::vector<std::size_t> features;
    features.reserve(rows.size());
    for (const CodeRow& row : rows) features.push_back(row.feature.index);
    std::vector<EdgeTree<coarseBins>> edges(rows.size());
    std::vector<std::array<TailFinder, 2>> finders(tails != nullptr ? rows.size() : 0);
    columns.blocks(features, true, [&](std::size_t position, std::size_t block, Columns::Block some) {
        const CodeRow row = rows[position];
        const std::size_t first = block * blockSize;
        if (row.feature.categories() > 0) {
            if (block != columns.pilotBlock() &&
                !HAARVEST_DISPATCH(
                    encodeCategories(some.floats, row.feature.categories(), row.codes + first))) {
                detail::checkBlock(some.floats, row.feature, block);
            }
            return;
        }
        EdgeTree<coarseBins>& own = edges[position];
        some.visit([&]<class T>(const T* values) {
            if (block == columns.pilotBlock()) {
                own = detail::coarseEdges(values);
                if (tails == nullptr) return;
                finders[position] = {
                    {{tails->most(), own[detail::placeInTree<coarseBins>(2)]},
                     {tails->most(), -own[detail::placeInTree<coarseBins>(coarseBins - 2)]}}};
            } else if (!HAARVEST_DISPATCH(encodeCoarse(values, own, row.codes + first / 2))) {
                detail::checkBlock(values, row.feature, block);
            } else if (tails != nullptr) {
                detail::offerBlock(values, first, columns.shape().samples, finders[position]);
            }
        });
    });
    for (std::size_t i = 0; i < 2 * finders.size(); ++i)
        tails->set(features[i / 2], i % 2, finders[i / 2][i % 2]);
}

template <class T>
void writeFineCodes(const Columns::Shape& shape, const std::vector<T>& column, CodeRow row,
                    const Tails* tails) {
    // The codes of a small pool are used again and again, and so deserve a larger sample.
    std::vector<T> sample((std::min)(shape.samples, std::size_t{shape.features <= smallPool ? 4096U : 384U}));
    detail::spreadSample(shape.samples, sample.size(), 0,
                         [&](std::size_t k, std::size_t i) { sample[k] = column[i]; });
    std::vector<T> inTails;
    if (tails != nullptr) {
        for (const SampleIndex i : tails->marks(row.feature.index, 0)) inTails.push_back(column[i]);
        for (const SampleIndex i : tails->marks(row.feature.index, 1))
            inTails.push_back(detail::justBelow(column[i]));
    }
    const EdgeTree<fineBins> edges = detail::fineEdges(std::move(sample), std::move(inTails));
    HAARVEST_DISPATCH(encodeFine(std::span<const T>(column), edges, row.codes));
}

/// Likewise the fine codes of one feature: a byte for each sample, in whole blocks. They part at the cuts of
/// its `tails`, if given.
inline void writeFineCodes(const Columns& columns, CodeRow row, const Tails* tails = nullptr) {
    if (row.feature.categories() > 0) return detail::writeCoarseCodes(columns, {&row, 1});
    std::tuple<std::vector<float>, std::vector<double>> held;
    columns.blocks({&row.feature.index, 1}, false, [&](std::size_t, std::size_t block, Columns::Block some) {
        some.visit([&]<class T>(const T* values) {
            if (HAARVEST_DISPATCH(hasNaN(values))) detail::checkBlock(values, row.feature, block);
            auto& column = std::get<std::vector<T>>(held);
            column.reserve(columns.blockCount() * blockSize);
            column.insert(column.end(), values, values + blockSize);
            if (block + 1 == columns.blockCount())
                detail::writeFineCodes(columns.shape(), column, row, tails);
        });
    });
}

}  // namespace haarvest::detail
