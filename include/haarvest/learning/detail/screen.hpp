#pragma once

// Estimates of a feature's gain from its codes and from weights rounded to integers.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/simd.hpp>
#include <haarvest/learning/detail/codes.hpp>
#include <haarvest/learning/detail/split.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Rounded sums of the weight u and of the pull u (z - m), where m is the node's mean target.
struct Tally {
    std::int32_t weight = 0;
    std::int32_t pull = 0;
};

/// A tally for each code, with the pull in the high half, so that a sample takes one addition.
using Histogram = std::array<std::int64_t, maxCategories>;

/// Weights and pulls of at most 127, for the low and the high nibbles of coarse codes.
struct ByteWeights {
    std::array<const std::int8_t*, 2> weights;
    std::array<const std::int8_t*, 2> pulls;
    std::size_t bytes;
};

using CappedSums = std::array<std::array<std::uint32_t, 2>, coarseBins>;

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/learning/detail/screen_kernel.inl"
#include <haarvest/core/detail/for_each_isa.inl>

namespace haarvest::detail {

/// One node's weights, rounded so that features can be compared quickly. Const use is thread-safe.
class Screen {
public:
    explicit Screen(const Columns& columns) : rowBytes_(columns.blockCount() * blockSize / 2) {}

    /// Turns to a node, which must outlive the estimates. They are for histograms only, until `prepareBytes`.
    void prepare(const NodeSamples& node) {
        node_ = &node;
        mean_ = node.total.mean();
        meanSquare_ = node.total.squares / node.total.weight;
        double allPulls = 1e-290;
        for (const SampleIndex i : node.samples) allPulls += std::abs(pullOf(node.terms[i]));
        words_ = {.weightUnit = node.total.weight * 0x1p-29, .pullUnit = allPulls * 0x1p-29};
        const double weightScale = 1 / words_.weightUnit;
        const double pullScale = 1 / words_.pullUnit;
        packed_.resize(node.samples.size());
        std::int64_t total = 0;
        Tally most{1, 1};
        for (std::size_t k = 0; k < packed_.size(); ++k) {
            const Side& term = node.terms[node.samples[k]];
            const auto weight = static_cast<std::int32_t>(term.weight * weightScale);
            const auto pull = static_cast<std::int32_t>(pullOf(term) * pullScale);
            most = {(std::max)(most.weight, weight), (std::max)(most.pull, std::abs(pull))};
            total += packed_[k] = pull * (std::int64_t{1} << 32U) + weight;
        }
        most_ = most;
        words_.total = unpack(total);
    }

    /// Rounds the weights further, to bytes. Each is dithered, so that many light samples still count
    /// together.
    void prepareBytes() {
        constexpr std::int64_t one = std::int64_t{1} << 32U;
        const std::int64_t weightScale = 127 * one / (std::max)(most_.weight, 127);
        const std::int64_t pullScale = 127 * one / (std::max)(most_.pull, 127);
        bytePlanes_.assign(4 * rowBytes_, 0);
        std::int8_t* const planes = bytePlanes_.data();
        const std::size_t rowBytes = rowBytes_;
        const std::int64_t* packed = packed_.data();
        Tally total;
        std::uint32_t dither = 0;
        for (const SampleIndex i : node_->samples) {
            dither += 0x9e3779b9U;
            const Tally word = unpack(*packed++);
            const auto weight = static_cast<std::int8_t>((word.weight * weightScale + dither) >> 32U);
            // The dither is mirrored for a negative pull, so that a pull is rounded away from 0 when its
            // weight is.
            const auto mirrored = dither ^ static_cast<std::uint32_t>(word.pull >> 31U);
            const auto pull = static_cast<std::int8_t>((word.pull * pullScale + mirrored) >> 32U);
            const Nibble at = detail::nibbleOf(i);
            planes[at.half * rowBytes + at.byte] = weight;
            planes[(2 + at.half) * rowBytes + at.byte] = pull;
            total = {total.weight + weight, total.pull + pull};
        }
        bytes_ = {words_.weightUnit * 0x1p32 / static_cast<double>(weightScale),
                  words_.pullUnit * 0x1p32 / static_cast<double>(pullScale), total};
    }

    /// The best of the cuts between coarse codes: all 15, or at half the cost every second one.
    [[nodiscard]] double coarseGain(const std::uint8_t* codes, bool allCuts) const {
        const std::int8_t* planes = bytePlanes_.data();
        const ByteWeights weights{
            {planes, planes + rowBytes_}, {planes + 2 * rowBytes_, planes + 3 * rowBytes_}, rowBytes_};
        CappedSums sums;
        sums[0] = {};
        allCuts ? HAARVEST_DISPATCH(cappedSums<4, 1, 15>(codes, weights, sums))
                : HAARVEST_DISPATCH(cappedSums<3, 1, 7>(codes, weights, sums));
        const std::size_t cuts = allCuts ? 15 : 7;
        std::array<Side, coarseBins - 1> lefts;
        for (std::size_t k = 0; k < cuts; ++k) {
            lefts[k] = sideOf({bytes_.total.weight - static_cast<std::int32_t>(sums[k + 1][0] - sums[k][0]),
                               bytes_.total.pull - static_cast<std::int32_t>(sums[k + 1][1] - sums[k][1])},
                              bytes_);
        }
        return goal(bytes_).bestCut({lefts.data(), cuts}).gain;
    }

    /// A little less than the gain of the best subset, found without sorting: categories are parted at the
    /// node's mean target, then midway between the two sides' means, which suits squared error, and at a
    /// target of 0, which suits misclassification.
    [[nodiscard]] double roughSubsetGain(const std::uint8_t* codes) const {
        const Histogram bins = histogram(codes);
        const auto below = [&](double target) {
            const double slope =
                std::clamp((target - mean_) * words_.weightUnit / words_.pullUnit, -1e20, 1e20);
            return sideOf(HAARVEST_DISPATCH(tallyBelow(bins, static_cast<float>(slope))), words_);
        };
        const SplitGoal rounded = goal(words_);
        const Side first = below(mean_);
        const std::array lefts = {first, below((first.mean() + (rounded.total - first).mean()) / 2),
                                  below(0)};
        return rounded.bestCut(lefts).gain;
    }

    [[nodiscard]] double subsetGain(const std::uint8_t* codes) const {
        const Histogram bins = histogram(codes);
        std::array<Side, maxCategories> sides;
        for (std::size_t code = 0; code < bins.size(); ++code)
            sides[code] = sideOf(unpack(bins[code]), words_);
        return detail::bestSubsetCut(sides, goal(words_)).gain;
    }

    /// The best cut between fine codes, and the codes around it, within which an exact search should look.
    struct Bracket {
        double gain = noGain;
        std::size_t first = 0;
        std::size_t last = maxCategories - 1;
    };

    [[nodiscard]] Bracket bracket(const std::uint8_t* codes) const {
        const Histogram bins = histogram(codes);
        std::array<Side, maxCategories> lefts;
        std::array<std::size_t, maxCategories> used;
        std::size_t count = 0;
        std::int64_t left = 0;
        for (std::size_t code = 0; code < bins.size(); ++code) {
            lefts[count] = sideOf(unpack(left += bins[code]), words_);
            used[count] = code;
            count += bins[code] != 0 ? 1U : 0U;
        }
        const Cut cut = goal(words_).bestCut({lefts.data(), count});
        if (!cut) return {};
        // Reach for a few hundred samples, but for at least two codes on each side.
        const std::size_t reach = 2 + 128 * count / packed_.size();
        return {cut.gain, cut.index < reach ? 0 : used[cut.index + 1 - reach],
                cut.index + reach + 1 >= count ? maxCategories - 1 : used[cut.index + reach]};
    }

private:
    /// What the integers of a tally stand for.
    struct Units {
        double weightUnit = 0;
        double pullUnit = 0;
        Tally total{};
    };

    [[nodiscard]] double pullOf(const Side& term) const { return term.sum - mean_ * term.weight; }

    [[nodiscard]] static Tally unpack(std::int64_t packed) {
        return {static_cast<std::int32_t>(packed), static_cast<std::int32_t>(packed >> 32U)};
    }

    /// Squares are shared out by weight. That is exact for labels, and squared error's gain ignores them.
    [[nodiscard]] Side sideOf(Tally tally, const Units& units) const {
        const double weight = tally.weight * units.weightUnit;
        return {weight, tally.pull * units.pullUnit + mean_ * weight, meanSquare_ * weight};
    }

    [[nodiscard]] SplitGoal goal(const Units& units) const {
        return {node_->criterion,
                {},
                sideOf(units.total, units),
                (std::max)(node_->minWeight, units.weightUnit / 2)};
    }

    [[nodiscard]] Histogram histogram(const std::uint8_t* codes) const {
        Histogram bins{};
        const std::span<const SampleIndex> samples = node_->samples;
        const std::int64_t* const packed = packed_.data();
        std::size_t k = 0;
        for (; k + 8 <= samples.size(); k += 8) {
            HAARVEST_UNROLL
            for (std::size_t j = 0; j < 8; ++j) bins[codes[samples[k + j]]] += packed[k + j];
        }
        for (; k < samples.size(); ++k) bins[codes[samples[k]]] += packed[k];
        return bins;
    }

    std::size_t rowBytes_;
    const NodeSamples* node_ = nullptr;
    double mean_ = 0;
    double meanSquare_ = 0;
    Units words_;
    Units bytes_;
    Tally most_;
    std::vector<std::int64_t> packed_;  ///< for each sample of the node
    AlignedVector<std::int8_t> bytePlanes_;
};

}  // namespace haarvest::detail
