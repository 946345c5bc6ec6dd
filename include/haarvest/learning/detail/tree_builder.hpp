#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/learning/detail/terms.hpp>
#include <haarvest/learning/options.hpp>
#include <haarvest/learning/search/split_search.hpp>
#include <haarvest/model/tree.hpp>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace haarvest::detail {

struct TreeLimits {
    int maxSplits = 0;
    int maxDepth = 0;
    double minLeafWeight = 0;
    Rules rules = Rules::haartraining;
};

/// The splits that a tree may take next. The lowest turn comes first; among equals, the earliest in a list
/// whose last entry moves into each place that is vacated, as in opencv_haartraining.
class WaitingSplits {
public:
    struct Entry {
        double turn;
        std::size_t region;
        Split split;
    };

    [[nodiscard]] bool empty() const { return list_.empty(); }

    void add(const Entry& entry) {
        queue_.emplace(entry.turn, list_.size());
        list_.push_back(entry);
    }

    [[nodiscard]] Entry take() {
        const std::size_t place = queue_.begin()->second;
        queue_.erase(queue_.begin());
        if (queue_.erase({list_.back().turn, list_.size() - 1}) > 0) queue_.emplace(list_.back().turn, place);
        const Entry taken = std::exchange(list_[place], list_.back());
        list_.pop_back();
        return taken;
    }

private:
    std::vector<Entry> list_;
    std::set<std::pair<double, std::size_t>> queue_;
};

/// The one tree builder. It keeps its latest tree, and the leaf that each sample reached.
class TreeBuilder {
public:
    /// Writes every sample's value of the feature that replaces the given one, and returns its categories.
    using Replacement =
        FunctionRef<std::size_t(std::size_t, std::span<const SampleIndex>, std::span<double>)>;

    TreeBuilder(const Columns& columns, AnyCriterion criterion, TreeLimits limits,
                const SearchOptions& search, Workers& workers)
        : columns_(columns),
          criterion_(std::move(criterion)),
          limits_(limits),
          search_(columns, search, workers),
          order_(columns.shape().samples),
          spare_(order_.size()) {
        detail::require(limits.maxSplits >= 0, "maxSplits must not be negative, but is ", limits.maxSplits);
        detail::require(limits.maxDepth >= 0, "maxDepth must not be negative, but is ", limits.maxDepth);
        detail::require(limits.minLeafWeight >= 0 && limits.minLeafWeight <= 0.5,
                        "minLeafWeight is a share of the weight, from 0 to 0.5, not ", limits.minLeafWeight);
    }

    /// Learns from the samples that weigh at least `lightest`; the others only follow the splits. The targets
    /// must last until the next call.
    void grow(std::span<const double> weights, std::span<const double> targets, double lightest = 0) {
        targets_ = targets;
        restart(detail::makeTerms(weights, targets, lightest, terms_));
        WaitingSplits waiting;
        const auto consider = [&](std::size_t region) {
            if (!maySplit(regions_[region])) return;
            const Split split = search_.best(samplesOf(regions_[region]));
            const double turn =
                limits_.rules == Rules::traincascade ? static_cast<double>(region) : -split.gain;
            if (split) waiting.add({turn, region, split});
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

    /// Rebuilds the latest tree on replaced features, fitting each node to the samples that now reach it. A
    /// node that can no longer be split becomes a leaf. If that is the root, nothing changes and this returns
    /// false.
    bool refit(Replacement replace) {
        const std::vector<Node<PoolEntry>> pattern = nodes_;
        const std::span<const SampleIndex> all = search_.everySample();
        column_.resize(all.size());
        ColumnSplitter splitter(columns_.shape().singlePrecision);
        auto before = std::make_tuple(nodes_, regions_, order_);
        restart(regions_.front().total);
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
        if (!refitted) std::tie(nodes_, regions_, order_) = std::move(before);
        numberLeaves();
        return refitted;
    }

    [[nodiscard]] const std::vector<Node<PoolEntry>>& nodes() const { return nodes_; }
    [[nodiscard]] std::size_t leafCount() const { return leaves_.size(); }
    /// Sums over the samples that a leaf learnt from.
    [[nodiscard]] const Side& sumsOf(std::size_t leaf) const { return regions_[leaves_[leaf]].total; }

    /// Adds the value of its leaf to each sample's sum.
    void addLeaves(std::span<const double> leafValues, std::span<double> sums) const {
        for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
            const Region& region = regions_[leaves_[leaf]];
            const double value = leafValues[leaf];
            for (const SampleIndex i : samplesIn(region.learners)) sums[i] += value;
            for (const SampleIndex i : samplesIn(region.followers)) sums[i] += value;
        }
    }

    /// The latest tree, with `featureAt(index)` in place of each index into the pool.
    template <class F, class FeatureAt>
    [[nodiscard]] Tree<F> tree(std::vector<double> leafValues, FeatureAt featureAt) const {
        Tree<F> made{{}, std::move(leafValues)};
        for (const Node<PoolEntry>& node : nodes_) {
            made.nodes.push_back(
                {featureAt(node.feature.index), node.threshold, node.subset, node.left, node.right});
        }
        return made;
    }

private:
    /// A stretch of `order_`.
    struct Range {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    /// The samples that reach one place in the tree. Node n divides its region into 2n + 1 and 2n + 2.
    struct Region {
        Range learners{};
        Range followers{};
        Side total{};
        int depth = 0;
        int node = -1;  ///< the one that divides it
    };

    [[nodiscard]] std::span<const SampleIndex> samplesIn(Range range) const {
        return {order_.data() + range.begin, range.end - range.begin};
    }

    [[nodiscard]] NodeSamples samplesOf(const Region& region) const {
        // A hair less, so that 7 of 100 equal samples meet a limit of 0.07.
        const double minWeight = limits_.minLeafWeight * regions_.front().total.weight * (1 - 1e-12);
        return {{&criterion_, terms_, region.total, minWeight, limits_.rules}, samplesIn(region.learners)};
    }

    void restart(Side total) {
        std::ranges::copy(search_.everySample(), order_.begin());
        const auto [learners, followers] = partition(
            {0, order_.size()}, [terms = terms_.data()](SampleIndex i) { return terms[i].weight > 0; });
        regions_ = {{learners, followers, total}};
        nodes_.clear();
    }

    /// Stable, and free of branches, which would be taken at random.
    template <class GoesLeft>
    std::pair<Range, Range> partition(Range range, GoesLeft goesLeft) {
        std::size_t middle = range.begin;
        std::size_t rights = 0;
        for (const SampleIndex i : samplesIn(range)) {
            const auto left = static_cast<std::size_t>(goesLeft(i));
            order_[middle] = spare_[rights] = i;
            middle += left;
            rights += 1 - left;
        }
        std::copy_n(spare_.data(), rights, order_.data() + middle);
        return {{range.begin, middle}, {middle, range.end}};
    }

    [[nodiscard]] bool isFull() const {
        return limits_.maxSplits > 0 && std::ssize(nodes_) >= limits_.maxSplits;
    }

    [[nodiscard]] bool maySplit(const Region& region) const {
        if (isFull() || (limits_.maxDepth > 0 && region.depth >= limits_.maxDepth)) return false;
        const std::span<const SampleIndex> samples = samplesIn(region.learners);
        if (limits_.rules == Rules::traincascade) {
            const double deviation = std::sqrt(SquaredError::error(region.total)) / region.total.weight;
            if (samples.size() <= 10 || (!criterion_.takesLabels() && deviation < 0.01)) return false;
        }
        return std::ranges::any_of(samples,
                                   [&](SampleIndex i) { return targets_[i] != targets_[samples[0]]; });
    }

    /// A large region takes the whole column, which may be cached; a small one must not pay for that.
    void divideByPool(std::size_t index, const Split& split) {
        const std::span<const SampleIndex> learners = samplesIn(regions_[index].learners);
        const std::span<const SampleIndex> followers = samplesIn(regions_[index].followers);
        if (learners.size() + followers.size() > order_.size() / 32) {
            divide(index, split, *search_.column(split.node.feature));
            return;
        }
        column_.resize(order_.size());
        detail::readColumn(columns_, split.node.feature, learners, column_);
        detail::readColumn(columns_, split.node.feature, followers, column_);
        divide(index, split, column_);
    }

    void divide(std::size_t index, const Split& split, std::span<const double> column) {
        const Region region = regions_[index];
        const auto parts = [&](Range range) {
            if (split.node.feature.categories() > 0)
                return partition(range, [&](SampleIndex i) { return split.node.goesLeft(column[i]); });
            return partition(range, [column, threshold = split.node.threshold](SampleIndex i) {
                return column[i] < threshold;
            });
        };
        const auto learners = parts(region.learners);
        const auto followers = parts(region.followers);
        regions_[index].node = static_cast<int>(nodes_.size());
        nodes_.push_back(split.node);
        regions_.push_back({learners.first, followers.first, split.left, region.depth + 1});
        regions_.push_back({learners.second, followers.second, region.total - split.left, region.depth + 1});
    }

    void numberLeaves() {
        leaves_.assign(nodes_.empty() ? 1 : 0, 0);
        const auto childAt = [&](std::size_t region) {
            if (regions_[region].node >= 0) return regions_[region].node;
            leaves_.push_back(region);
            return 1 - static_cast<int>(leaves_.size());
        };
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            nodes_[i].left = childAt(2 * i + 1);
            nodes_[i].right = childAt(2 * i + 2);
        }
    }

    const Columns& columns_;
    AnyCriterion criterion_;
    TreeLimits limits_;
    SplitSearch search_;
    std::span<const double> targets_;
    std::vector<Side> terms_;
    std::vector<double> column_;
    std::vector<SampleIndex> order_;
    std::vector<SampleIndex> spare_;
    std::vector<Region> regions_;
    std::vector<Node<PoolEntry>> nodes_;
    std::vector<std::size_t> leaves_;  ///< their regions
};

}  // namespace haarvest::detail
