#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/learning/search/split.hpp>
#include <haarvest/model/tree.hpp>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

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

/// The bookkeeping of a tree that grows: its nodes, and the samples that reach each place in it.
class GrowingTree {
public:
    [[nodiscard]] const std::vector<Node<PoolEntry>>& nodes() const { return nodes_; }
    /// Of the split at a node.
    [[nodiscard]] double gainAt(std::size_t node) const { return gains_[node]; }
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

protected:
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

    /// Becomes a single leaf. Samples whose term has no weight only follow the splits.
    void restart(std::span<const SampleIndex> all, std::span<const Side> terms, Side total) {
        order_.assign(all.begin(), all.end());
        spare_.resize(terms.size());
        const auto [learners, followers] =
            partition({0, order_.size()}, [terms](SampleIndex i) { return terms[i].weight > 0; });
        regions_ = {{learners, followers, total}};
        nodes_.clear();
        gains_.clear();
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
        gains_.push_back(split.gain);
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

    std::vector<SampleIndex> order_;
    std::vector<SampleIndex> spare_;
    std::vector<Region> regions_;
    std::vector<Node<PoolEntry>> nodes_;
    std::vector<double> gains_;
    std::vector<std::size_t> leaves_;  ///< their regions
};

}  // namespace haarvest::detail
