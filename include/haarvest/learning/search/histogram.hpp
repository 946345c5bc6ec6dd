#pragma once

// Estimates of a feature's gain from one byte for each sample: its fine code, or its category.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/search/rounded_node.hpp>
#include <haarvest/simd/simd.hpp>
#include <span>

namespace haarvest::detail {

/// A packed tally for each code.
using Histogram = std::array<std::int64_t, maxCategories>;

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/learning/search/histogram_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

[[nodiscard]] inline Histogram histogramOf(const std::uint8_t* codes, const RoundedNode& node) {
    Histogram bins{};
    const std::span<const SampleIndex> samples = node.samples();
    const std::int64_t* const tallies = node.tallies();
    std::size_t k = 0;
    for (; k + 8 <= samples.size(); k += 8) {
        HAARVEST_UNROLL
        for (std::size_t j = 0; j < 8; ++j) bins[codes[samples[k + j]]] += tallies[k + j];
    }
    for (; k < samples.size(); ++k) bins[codes[samples[k]]] += tallies[k];
    return bins;
}

/// A little less than the gain of the best subset, found without sorting. Categories are parted at the node's
/// mean target; midway between the two means that this gives, which suits squared error; and at a target of
/// 0, which suits misclassification.
[[nodiscard]] inline double roughSubsetGain(const std::uint8_t* codes, const RoundedNode& node) {
    const Histogram bins = detail::histogramOf(codes, node);
    const TallyUnits& units = node.units();
    const auto below = [&](double target) {
        const double slope = std::clamp((target - units.mean) * units.weight / units.pull, -1e20, 1e20);
        return units.sideOf(HAARVEST_DISPATCH(tallyBelow(bins, static_cast<float>(slope))));
    };
    const Side first = below(units.mean);
    const std::array lefts = {first, below((first.mean() + (node.goal().total - first).mean()) / 2),
                              below(0)};
    return node.goal().bestCut(lefts).gain;
}

[[nodiscard]] inline double subsetGain(const std::uint8_t* codes, const RoundedNode& node) {
    const Histogram bins = detail::histogramOf(codes, node);
    std::array<Side, maxCategories> sides;
    for (std::size_t code = 0; code < bins.size(); ++code)
        sides[code] = node.units().sideOf(Tally::unpack(bins[code]));
    return detail::bestSubsetCut(sides, node.goal()).gain;
}

/// The best cut between fine codes, and the codes around it, among which an exact search should look.
struct Bracket {
    double gain = noGain;
    std::size_t first = 0;
    std::size_t last = maxCategories - 1;
    bool low = true;  ///< less weight lies below the cut than above
};

[[nodiscard]] inline Bracket bracketOf(const std::uint8_t* codes, const RoundedNode& node) {
    const Histogram bins = detail::histogramOf(codes, node);
    std::array<Side, maxCategories> lefts;
    std::array<std::size_t, maxCategories> used;
    std::size_t count = 0;
    std::int64_t left = 0;
    for (std::size_t code = 0; code < bins.size(); ++code) {
        lefts[count] = node.units().sideOf(Tally::unpack(left += bins[code]));
        used[count] = code;
        count += bins[code] != 0 ? 1U : 0U;
    }
    const Cut cut = node.goal().bestCut({lefts.data(), count});
    if (!cut) return {};
    // On each side, one code and about 128 samples more.
    const std::size_t reach = 1 + 128 * count / node.samples().size();
    return {cut.gain, cut.index < reach ? 0 : used[cut.index + 1 - reach],
            cut.index + reach + 1 >= count ? maxCategories - 1 : used[cut.index + reach],
            2 * lefts[cut.index].weight < node.goal().total.weight};
}

}  // namespace haarvest::detail
