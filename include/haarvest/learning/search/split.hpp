#pragma once

#include <cstddef>
#include <haarvest/learning/search/columns.hpp>
#include <haarvest/learning/search/cut_finder.hpp>
#include <haarvest/model/tree.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The samples of a tree node, in ascending order, and how to judge a split of them.
struct NodeSamples : SplitGoal {
    std::span<const SampleIndex> samples{};
};

struct Split {
    Node<PoolEntry> node{};
    double gain = noGain;
    Side left{};

    explicit operator bool() const { return gain > noGain; }

    /// Ties go to the lower feature, so the winner does not depend on the order of the search.
    void keepBetter(const Split& other) {
        if (other.gain > gain || (other.gain == gain && other.node.feature.index < node.feature.index)) {
            *this = other;
        }
    }
};

[[nodiscard]] inline Split splitAt(PoolEntry feature, const OrderedCut<double>& cut, bool singlePrecision) {
    const double threshold = singlePrecision ? detail::thresholdBetween(static_cast<float>(cut.below),
                                                                        static_cast<float>(cut.above))
                                             : detail::thresholdBetween(cut.below, cut.above);
    return {{.feature = feature, .threshold = threshold}, cut.gain, cut.left};
}

[[nodiscard]] inline Split splitAt(PoolEntry feature, const SubsetCut& cut) {
    return {{.feature = feature, .subset = cut.subset}, cut.gain, cut.left};
}

/// Finds the best split on one feature. It holds scratch memory, so each thread needs its own.
class ColumnSplitter {
public:
    explicit ColumnSplitter(bool singlePrecision) : singlePrecision_(singlePrecision) {}

    /// `column` holds checked values, by sample.
    [[nodiscard]] Split operator()(PoolEntry feature, std::span<const double> column,
                                   const NodeSamples& node) {
        if (feature.categories() > 0) {
            sums_.assign(feature.categories(), {});
            for (const SampleIndex i : node.samples)
                sums_[static_cast<std::size_t>(column[i])] += node.terms[i];
            return detail::splitAt(feature, detail::bestSubsetCut(sums_, node));
        }
        return among(feature, column, node.samples, node, {});
    }

    /// The best threshold between some of a node's samples, soonest found if they come in order of value.
    /// `left` sums the samples that lie below them all.
    [[nodiscard]] Split among(PoolEntry feature, std::span<const double> column,
                              std::span<const SampleIndex> samples, const SplitGoal& goal, const Side& left) {
        observations_.resize(samples.size());
        for (std::size_t i = 0; i < samples.size(); ++i) observations_[i] = {column[samples[i]], samples[i]};
        detail::sortByValue(observations_);
        return detail::splitAt(feature, detail::bestOrderedCut(observations_, goal, left), singlePrecision_);
    }

private:
    bool singlePrecision_;
    std::vector<Observation<double>> observations_;
    std::vector<Side> sums_;
};

}  // namespace haarvest::detail
