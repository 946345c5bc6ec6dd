#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/learning/search/split.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Rounded sums of the weight u and of the pull u (z - m), where m is the node's mean target.
struct Tally {
    std::int32_t weight = 0;
    std::int32_t pull = 0;

    /// As one number, so that tallies are summed in one addition.
    [[nodiscard]] std::int64_t packed() const { return pull * (std::int64_t{1} << 32U) + weight; }
    [[nodiscard]] static Tally unpack(std::int64_t packed) {
        return {static_cast<std::int32_t>(packed), static_cast<std::int32_t>(packed >> 32U)};
    }
};

/// What the integers of a tally stand for.
struct TallyUnits {
    double weight = 0;
    double pull = 0;
    double mean = 0;
    double meanSquare = 0;

    /// Squares are shared out by weight. That is exact for labels; otherwise no criterion that reads them is
    /// asked.
    [[nodiscard]] Side sideOf(Tally tally) const {
        const double sideWeight = tally.weight * weight;
        return {sideWeight, tally.pull * pull + mean * sideWeight, meanSquare * sideWeight};
    }

    /// The same goal, for rounded sums with this total.
    [[nodiscard]] SplitGoal goalOf(const SplitGoal& exact, Tally total) const {
        return {exact.criterion, {}, sideOf(total), (std::max)(exact.minWeight, weight / 2)};
    }
};

/// Evenly spread 32-bit fractions, for rounding up as often as the remainder calls for.
class Dither {
public:
    Dither(std::uint32_t start, std::uint32_t step) : state_(start), step_(step) {}
    std::uint32_t next() { return state_ += step_; }

private:
    std::uint32_t state_;
    std::uint32_t step_;
};

/// A node as the estimates of gain see it: with integer weights, and with its many light samples replaced by
/// a few that stand in for them. That adds little to the noise that the heavy samples bring anyway.
class RoundedNode {
public:
    void assign(const NodeSamples& node) {
        const Chance chance = chanceIn(node);
        const double pulls = thin(node, chance);
        // The stand-ins sum to about what the samples do, and there is room for eight times that.
        units_ = {node.total.weight * 0x1p-28, pulls * 0x1p-28, chance.mean,
                  node.total.squares / node.total.weight};
        goal_ = units_.goalOf(node, round(node, chance));
    }

    [[nodiscard]] std::span<const SampleIndex> samples() const { return {samples_.data(), size_}; }
    /// A packed tally for each of `samples()`.
    [[nodiscard]] const std::int64_t* tallies() const { return tallies_.data(); }
    /// The greatest weight, and the greatest size of a pull.
    [[nodiscard]] Tally most() const { return most_; }
    [[nodiscard]] const TallyUnits& units() const { return units_; }
    [[nodiscard]] const SplitGoal& goal() const { return goal_; }

private:
    /// How likely a sample is to be kept; from 1 up it is certain.
    struct Chance {
        double mean;
        double perWeight;
        double perPull;

        [[nodiscard]] double pullOf(const Side& term) const { return term.sum - mean * term.weight; }
        [[nodiscard]] double operator()(const Side& term) const {
            return perWeight * term.weight + perPull * std::abs(pullOf(term));
        }
    };

    /// Keeps every sample that has a 4096th of the weight, or a quarter of the pull that a heavy one has.
    /// Small sets would gain no time by it, and keep nearly all.
    [[nodiscard]] static Chance chanceIn(const NodeSamples& node) {
        Chance chance{node.total.mean(), (node.terms.size() > 16384 ? 0x1p12 : 0x1p20) / node.total.weight,
                      0};
        double sizes = 0;
        double squares = 1e-290;
        for (std::size_t k = 0; k < node.samples.size(); k += 1 + node.samples.size() / 1024) {
            const double pull = chance.pullOf(node.terms[node.samples[k]]);
            sizes += std::abs(pull);
            squares += pull * pull;
        }
        chance.perPull = 4 * sizes / squares;
        return chance;
    }

    /// Returns the sum of the pulls' sizes.
    double thin(const NodeSamples& node, Chance chance) {
        samples_.resize(node.terms.size());
        SampleIndex* out = samples_.data();
        const Side* const terms = node.terms.data();
        Dither dither(static_cast<std::uint32_t>(random_.next()), 0x9e3779b9U);
        double pulls = 1e-290;
        for (const SampleIndex i : node.samples) {
            pulls += std::abs(chance.pullOf(terms[i]));
            *out = i;
            out += dither.next() * 0x1p-32 < chance(terms[i]) ? 1 : 0;
        }
        size_ = static_cast<std::size_t>(out - samples_.data());
        return pulls;
    }

    /// Returns the total.
    Tally round(const NodeSamples& node, Chance chance) {
        const double weightScale = 1 / units_.weight;
        const double pullScale = 1 / units_.pull;
        tallies_.resize(node.terms.size());
        std::int64_t* out = tallies_.data();
        std::int64_t total = 0;
        Tally most;
        for (const SampleIndex i : samples()) {
            const Side& term = node.terms[i];
            // The lesser of two positive numbers by their bits, since g++ would branch on the doubles.
            const auto kept =
                (std::min)(std::bit_cast<std::uint64_t>(chance(term)), std::bit_cast<std::uint64_t>(1.0));
            const double factor = 1 / std::bit_cast<double>(kept);
            const Tally tally{static_cast<std::int32_t>(term.weight * weightScale * factor),
                              static_cast<std::int32_t>(chance.pullOf(term) * pullScale * factor)};
            most = {(std::max)(most.weight, tally.weight), (std::max)(most.pull, std::abs(tally.pull))};
            total += * out++ = tally.packed();
        }
        most_ = most;
        return Tally::unpack(total);
    }

    Random random_{0};
    std::size_t size_ = 0;
    std::vector<SampleIndex> samples_;
    std::vector<std::int64_t> tallies_;
    Tally most_;
    TallyUnits units_;
    SplitGoal goal_;
};

}  // namespace haarvest::detail
