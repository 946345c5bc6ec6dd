#pragma once

// A few samples at one end of a column can make the best split, and no code is narrow enough to show them.
// k of them stand out from the noise of the outermost bin only if k is above about half the root of the
// sample count. So that many are listed at each end, and judged on their own.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/search/columns.hpp>
#include <haarvest/learning/search/ranks.hpp>
#include <haarvest/learning/search/rounded_node.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Gathers the samples with the least values, a block at a time. Equal values are all in, or all out.
struct TailFinder {
    std::size_t most = 0;
    double bound = 0;  ///< only values below it are wanted
    std::size_t count = 0;
    std::vector<double> values = std::vector<double>(most == 0 ? 0 : detail::roundUp(2 * most, pilotSize));
    std::vector<SampleIndex> samples = std::vector<SampleIndex>(values.size());

    void offer(double value, std::size_t sample) {
        values[count] = value;
        samples[count] = static_cast<SampleIndex>(sample);
        count += value < bound ? 1U : 0U;
        if (count == values.size()) tighten();
    }

    /// Sorts the samples, and keeps no more than `most`.
    void tighten() {
        const std::vector<std::uint32_t> order = detail::orderOf(values, count);
        if (count > most) bound = values[order[most]];
        TailFinder kept{most, bound};
        for (; kept.count < count && values[order[kept.count]] < bound; ++kept.count) {
            kept.values[kept.count] = values[order[kept.count]];
            kept.samples[kept.count] = samples[order[kept.count]];
        }
        *this = std::move(kept);
    }
};

/// Offers the samples from `first` up to `end`, which are in one block, to the finders of the low tail and of
/// the high one. That takes its values negated.
template <class T>
void offerBlock(const T* values, std::size_t first, std::size_t end, std::array<TailFinder, 2>& finders) {
    const auto high = static_cast<T>(-finders[1].bound);
    std::array<std::int32_t, 16> words;
    HAARVEST_DISPATCH(markOutside(values, static_cast<T>(finders[0].bound), high, words));
    for (std::size_t word = 0; word < words.size(); word += 4) {
        std::uint64_t bits = 0;
        for (std::size_t k = 0; k < 4; ++k) bits |= static_cast<std::uint64_t>(words[word + k]) << (16 * k);
        for (; bits != 0; bits &= bits - 1) {
            const auto bit = static_cast<std::size_t>(std::countr_zero(bits));
            const std::size_t i = bit % 16 * 16 + word + bit / 16;
            const bool isHigh = values[i] > high;
            if (first + i < end)
                finders[isHigh ? 1 : 0].offer(values[i] * std::array{1.0, -1.0}[isHigh ? 1 : 0], first + i);
        }
    }
}

/// Both tails of each feature of a pool. Different features may be set and read concurrently.
class Tails {
public:
    static constexpr std::size_t cuts = 8;
    static constexpr std::size_t longest = 1024;

    explicit Tails(const Columns::Shape& shape)
        : most_((std::min)(cuts + static_cast<std::size_t>(std::sqrt(static_cast<double>(shape.samples)) / 2),
                           longest)),
          rows_(2 * shape.features * (cuts + most_)),
          tallies_(shape.samples) {}

    [[nodiscard]] std::size_t most() const { return most_; }

    /// Cuts the tail once in each third that is taken off its length, where its values are furthest apart.
    void set(std::size_t feature, std::size_t end, TailFinder& finder) {
        if (finder.count == 0) return;
        finder.tighten();
        finder.values[finder.count] = finder.bound;
        SampleIndex* const row = &rows_[rowOf(feature, end)];
        std::copy_n(finder.samples.begin(), finder.count, row + cuts);
        std::size_t length = finder.count;
        for (std::size_t cut = cuts, shortest = most_; cut-- > 0;) {
            shortest = 2 * shortest / 3;
            double widest = 0;
            for (row[cut] = 0; length > shortest; --length) {
                const double gap = finder.values[length] - finder.values[length - 1];
                if (gap > widest) row[cut] = static_cast<SampleIndex>(length);
                widest = (std::max)(widest, gap);
            }
        }
    }

    /// For each cut of a tail, the innermost sample beyond it.
    [[nodiscard]] std::vector<SampleIndex> marks(std::size_t feature, std::size_t end) const {
        const SampleIndex* const row = &rows_[rowOf(feature, end)];
        std::vector<SampleIndex> samples;
        for (std::size_t cut = 0; cut < cuts; ++cut) {
            if (row[cut] > 0) samples.push_back(row[cuts + row[cut] - 1]);
        }
        return samples;
    }

    /// Turns to a node, which must outlive the calls of `gain`.
    void aimAt(const RoundedNode& node) {
        node_ = &node;
        for (const SampleIndex i : inNode_) tallies_[i] = 0;
        inNode_.assign(node.samples().begin(), node.samples().end());
        for (std::size_t k = 0; k < inNode_.size(); ++k) tallies_[inNode_[k]] = node.tallies()[k];
    }

    /// Of the best cut in either tail.
    [[nodiscard]] double gain(std::size_t feature) const {
        const std::int64_t* const tallies = tallies_.data();
        std::array<Side, 2 * cuts> lefts;
        for (std::size_t end = 0; end < 2; ++end) {
            const SampleIndex* const row = &rows_[rowOf(feature, end)];
            std::array<std::int64_t, longest + 1> sums;
            std::int64_t sum = sums[0] = 0;
            for (std::size_t i = 0, most = most_; i < most; ++i) sums[i + 1] = sum += tallies[row[cuts + i]];
            for (std::size_t cut = 0; cut < cuts; ++cut) {
                const Side tail = node_->units().sideOf(Tally::unpack(sums[row[cut]]));
                lefts[end * cuts + cut] = end == 0 ? tail : node_->goal().total - tail;
            }
        }
        return node_->goal().bestCut(lefts).gain;
    }

private:
    [[nodiscard]] std::size_t rowOf(std::size_t feature, std::size_t end) const {
        return (2 * feature + end) * (cuts + most_);
    }

    std::size_t most_;
    std::vector<SampleIndex> rows_;  ///< for each tail the lengths at its cuts or 0, then its samples inwards
    std::vector<std::int64_t> tallies_;  ///< packed, by sample; 0 outside the node
    std::vector<SampleIndex> inNode_;
    const RoundedNode* node_ = nullptr;
};

}  // namespace haarvest::detail
