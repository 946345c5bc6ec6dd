#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/learning/criteria.hpp>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/detail/growing_tree.hpp>
#include <haarvest/learning/detail/terms.hpp>
#include <haarvest/learning/options.hpp>
#include <haarvest/learning/search/pool_columns.hpp>
#include <haarvest/learning/search/split_search.hpp>
#include <haarvest/model/tree.hpp>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace haarvest {

namespace detail {

struct TreeLimits {
    int maxSplits = 0;
    int maxDepth = 0;
    double minLeafWeight = 0;
    Rules rules = Rules::haartraining;
};

/// The one tree builder, for `buildCart` and for each round of boosting. It holds its latest tree.
class TreeBuilder : public GrowingTree {
public:
    TreeBuilder(const Columns& columns, AnyCriterion criterion, TreeLimits limits,
                const SearchOptions& search, Workers& workers)
        : columns_(columns),
          criterion_(std::move(criterion)),
          limits_(limits),
          search_(columns, search, workers) {
        detail::require(limits.maxSplits >= 0, "maxSplits must not be negative, but is ", limits.maxSplits);
        detail::require(limits.maxDepth >= 0, "maxDepth must not be negative, but is ", limits.maxDepth);
        detail::require(detail::isWithin(limits.minLeafWeight, 0, 0.5),
                        "minLeafWeight is a share of the weight, from 0 to 0.5, not ", limits.minLeafWeight);
    }

    /// Finds the best split of each leaf, takes the one whose turn it is, and goes on with the two new
    /// leaves. Learns from the samples that weigh at least `lightest`.
    void grow(std::span<const double> weights, std::span<const double> targets, double lightest = 0) {
        const Side total = detail::makeTerms(weights, targets, lightest, terms_);
        restart(search_.everySample(), terms_, total);
        WaitingSplits waiting;
        const auto consider = [&](std::size_t region) {
            if (!maySplit(regions_[region], targets)) return;
            const Split split = search_.best(samplesOf(regions_[region]));
            const bool breadthFirst = limits_.rules == Rules::traincascade;
            if (split) waiting.add({breadthFirst ? static_cast<double>(region) : -split.gain, region, split});
        };
        consider(0);
        while (!waiting.empty() && !isFull()) {
            const WaitingSplits::Entry next = waiting.take();
            divideByPool(next.region, next.split);
            consider(regions_.size() - 2);
            consider(regions_.size() - 1);
        }
        numberLeaves();
    }

    /// Rebuilds the latest tree on other features, fitting each node to the samples that now reach it.
    /// `replace` writes every sample's value of the feature that replaces the given one, and returns its
    /// categories. A node that can no longer be split becomes a leaf. If that is the root, nothing changes
    /// and this returns false.
    bool refit(
        FunctionRef<std::size_t(std::size_t, std::span<const SampleIndex>, std::span<double>)> replace) {
        GrowingTree before = *this;
        const std::vector<Node<PoolEntry>>& pattern = before.nodes();
        const std::span<const SampleIndex> all = search_.everySample();
        column_.resize(all.size());
        ColumnSplitter splitter(columns_.shape().singlePrecision);
        restart(all, terms_, regions_.front().total);
        std::vector<std::size_t> regionOf(pattern.size(), 0);
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            if (i > 0 && regionOf[i] == 0) continue;
            const std::size_t index = pattern[i].feature.index;
            const PoolEntry feature{index, replace(index, all, column_)};
            for (const SampleIndex sample : all) detail::checkValue(column_[sample], feature, sample);
            const Split split = splitter(feature, column_, samplesOf(regions_[regionOf[i]]));
            if (!split) continue;
            divide(regionOf[i], split, column_);
            if (pattern[i].left > 0)
                regionOf[static_cast<std::size_t>(pattern[i].left)] = regions_.size() - 2;
            if (pattern[i].right > 0)
                regionOf[static_cast<std::size_t>(pattern[i].right)] = regions_.size() - 1;
        }
        const bool refitted = !nodes_.empty();
        if (!refitted) GrowingTree::operator=(std::move(before));
        numberLeaves();
        return refitted;
    }

private:
    [[nodiscard]] bool isFull() const {
        return limits_.maxSplits > 0 && std::ssize(nodes_) >= limits_.maxSplits;
    }

    [[nodiscard]] bool maySplit(const Region& region, std::span<const double> targets) const {
        if (isFull() || (limits_.maxDepth > 0 && region.depth >= limits_.maxDepth)) return false;
        const std::span<const SampleIndex> samples = samplesIn(region.learners);
        if (limits_.rules == Rules::traincascade) {
            const double deviation = std::sqrt(SquaredError::error(region.total)) / region.total.weight;
            if (samples.size() <= 10 || (!criterion_.takesLabels() && deviation < 0.01)) return false;
        }
        return std::ranges::any_of(samples, [&](SampleIndex i) { return targets[i] != targets[samples[0]]; });
    }

    [[nodiscard]] NodeSamples samplesOf(const Region& region) const {
        // A hair less, so that 7 of 100 equal samples meet a limit of 0.07.
        const double minWeight = limits_.minLeafWeight * regions_.front().total.weight * (1 - 1e-12);
        return {{&criterion_, terms_, region.total, minWeight, limits_.rules}, samplesIn(region.learners)};
    }

    /// A large region takes the whole column, which may be cached; a small one must not pay for that.
    void divideByPool(std::size_t index, const Split& split) {
        const std::span<const SampleIndex> learners = samplesIn(regions_[index].learners);
        const std::span<const SampleIndex> followers = samplesIn(regions_[index].followers);
        if (search_.columnPays(split.node.feature, learners.size() + followers.size())) {
            return divide(index, split, *search_.column(split.node.feature));
        }
        column_.resize(order_.size());
        detail::readColumn(columns_, split.node.feature, learners, column_);
        detail::readColumn(columns_, split.node.feature, followers, column_);
        divide(index, split, column_);
    }

    const Columns& columns_;
    AnyCriterion criterion_;
    TreeLimits limits_;
    SplitSearch search_;
    std::vector<Side> terms_;
    std::vector<double> column_;
};

/// The items at the indices of `subset`, or all if that is empty.
template <class T>
[[nodiscard]] std::vector<T> pick(std::vector<T> items, const std::vector<std::size_t>& subset) {
    if (subset.empty()) return items;
    std::vector<T> picked;
    picked.reserve(subset.size());
    for (const std::size_t index : subset) {
        detail::require(index < items.size(), "the subset names sample ", index, " of only ", items.size());
        picked.push_back(items[index]);
    }
    return picked;
}

}  // namespace detail

/// Grows a tree best first: of the splits that the search finds, the next is the one that lowers the error
/// most. Growth ends at the limits, or when each leaf is pure or cannot be split; the tree may be a single
/// leaf. A leaf holds the criterion's value: the positives' share for classification (targets 1 and either 0
/// or -1), or the mean for `SquaredError`. Samples are not copied. Throws `std::invalid_argument` for bad
/// options, NaN, negative weights, an empty pool and mismatched lengths.
template <FeaturePool Pool, std::ranges::forward_range Samples, detail::NumberRange Targets,
          SplitCriterion Criterion>
    requires Feature<FeatureOf<Pool>, detail::SampleOf<Samples>>
[[nodiscard]] Tree<FeatureOf<Pool>> buildCart(const Pool& pool, const Samples& samples,
                                              const Targets& targets, Criterion criterion,
                                              const CartOptions& options = {}) {
    using Sample = detail::SampleOf<Samples>;
    const detail::AnyCriterion judge(std::move(criterion));
    const detail::SampleList<Sample> list(samples);
    const std::size_t count = list.pointers.size();
    std::vector<double> usedTargets = detail::pick(
        detail::checkedTargets(detail::toDoubles(targets), count, judge.takesLabels()), options.subset);
    std::vector<double> weights =
        detail::pick(detail::checkedWeights(options.weights, count), options.subset);
    detail::rescale(weights);
    const double middle = judge.isSquaredError() ? detail::center(usedTargets) : 0;

    detail::Workers workers(options.threads);
    const detail::PoolColumns<Pool, Sample> columns(pool, detail::pick(list.pointers, options.subset),
                                                    workers);
    detail::require(*std::ranges::max_element(weights) > 0, "every sample has a weight of 0");
    detail::TreeBuilder builder(columns, judge, {options.maxSplits, options.maxDepth, options.minLeafWeight},
                                options.search, workers);
    builder.grow(weights, usedTargets);
    std::vector<double> leaves(builder.leafCount());
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf)
        leaves[leaf] = middle + judge.value(builder.sumsOf(leaf));
    return builder.tree<FeatureOf<Pool>>(std::move(leaves), [&](std::size_t index) { return pool[index]; });
}

}  // namespace haarvest
