#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/scratch_array.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/reach_reader.hpp>
#include <haarvest/grouping/detail/spatial_keys.hpp>

namespace haarvest::detail {

/// A k-d tree in which each node knows the hull of its items' reaches. It keeps its memory between builds.
class ReachTree {
public:
    static constexpr int leafSize = 24;
    using LeafReaches = std::array<Reach, leafSize>;

    /// Nodes are stored depth first, so the first child of a node is the next node.
    struct Node {
        Reach hull;
        int begin;  ///< The node's items are at the positions from `begin` up to `end`
        int end;
        int after;     ///< The first node that is not below this one
        bool settled;  ///< Starts false; what it means is up to the algorithm that uses the tree
    };

    /// What `build` tells an algorithm that works along with it, while the items are still in the cache.
    class Observer {
    public:
        virtual ~Observer() = default;

        /// Offered a run of items with equal keys. If it returns true, the first item stands for all of them.
        virtual bool collapse(int /*begin*/, int /*end*/) { return false; }
        virtual void builtLeaf(int /*node*/, const LeafReaches& /*reaches*/) {}
        virtual void builtBranch(int /*node*/) {}
    };

    /// Empties the tree and makes room for `capacity` items.
    void reset(int capacity) {
        items_.require(static_cast<std::size_t>(capacity));
        itemCount_ = 0;
        nodeCount_ = 0;
    }

    void add(int index) { items()[itemCount_++].index = index; }

    /// Empties the tree and adds the indices from 0 up to `count`.
    void fill(int count) {
        reset(count);
        for (int index = 0; index < count; ++index) add(index);
    }

    /// Arranges the items that were added, of which there must be one. Children are reported before parents.
    void build(ReachReader read, Observer&& observer = Observer()) {
        nodes_.require(static_cast<std::size_t>(itemCount_) / 7);
        computeKeys(read, 0, itemCount_);
        divide(read, observer, 0, itemCount_, {sample(read, 0, itemCount_).weights()});
        computeHulls(read, observer, 0);
    }

    /// For a walk through the leaves in order: starts to load items that lie a little beyond this leaf. The
    /// tree's order is a random one in the caller's memory, so a large input would otherwise wait for each
    /// item.
    void prefetchBeyond(int leaf, ReachReader read) const {
        constexpr int distance = 48;
        constexpr int cachedAnyway = 10'000;
        if (itemCount_ <= cachedAnyway || leaf + 1 == nodeCount_) return;
        const int begin = (*this)[leaf].begin;
        const int end = detail::lesser((*this)[leaf + 1].begin, itemCount_ - distance);
        if (begin < end) read.prefetch(items() + begin + distance, detail::lesser(end - begin, leafSize));
    }

    /// In the order of the leaves.
    [[nodiscard]] KeyedItem* items() const { return items_.data(); }
    [[nodiscard]] int itemCount() const { return itemCount_; }
    [[nodiscard]] Node& operator[](int node) const { return nodes_.data()[node]; }
    [[nodiscard]] int nodeCount() const { return nodeCount_; }
    [[nodiscard]] bool isLeaf(int node) const { return (*this)[node].after == node + 1; }
    [[nodiscard]] int secondChild(int node) const { return (*this)[node + 1].after; }

    /// Calls `visit(leaf)` on the leaves, skipping all below a node unless `wanted(hull)` holds for it.
    template <class Wanted, class Visit>
    void forEachLeaf(Wanted wanted, Visit visit) const {
        for (int index = 0; index < nodeCount_;) {
            const Node& node = (*this)[index];
            if (!wanted(node.hull)) {
                index = node.after;
            } else if (++index == node.after) {
                visit(node);
            }
        }
    }

private:
    static constexpr int resampledAbove = 1000;

    /// What a node hands down to its children.
    struct Plan {
        PerAxis weights;
        bool keysEqual = false;
    };

    [[nodiscard]] ReachSample sample(ReachReader read, int begin, int end) const {
        std::array<KeyedItem, ReachSample::size> chosen{};
        const auto count = static_cast<std::uint64_t>(end - begin);
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            chosen[i].index = (items() + begin)[(2 * i + 1) * count / (2 * chosen.size())].index;
        }
        ReachSample result;
        read(chosen.data(), ReachSample::size, result.data());
        return result;
    }

    void computeKeys(ReachReader read, int begin, int end) {
        const PerAxis origin = sample(read, begin, end).origin();
        while (begin < end) {
            const int batch = detail::lesser(leafSize, end - begin);
            KeyedItem* const first = items() + begin;
            read(first, batch, reaches_.data());
            for (int i = 0; i < batch; ++i) first[i].key = detail::keyOf(reaches_.data()[i], origin);
            begin += batch;
        }
    }

    [[nodiscard]] int split(int begin, int end, const PerAxis& weights) const {
        return static_cast<int>(detail::splitByKey(items() + begin, items() + end, weights) - items());
    }

    /// Each cut halves the spread of the keys on one axis, so the range of a float bounds the depth.
    void divide(const ReachReader& read, Observer& observer, int begin, int end, Plan plan) {
        // Reaches may differ in shape from place to place, as those of upright and of lying boxes do.
        if (end - begin > resampledAbove) plan.weights = sample(read, begin, end).weights();
        int cut = begin;
        if (end - begin > leafSize && !plan.keysEqual) {
            cut = split(begin, end, plan.weights);
            if (cut == begin && observer.collapse(begin, end)) {
                end = begin + 1;
            } else if (cut == begin) {
                // Far from the origin, different items can round to one key.
                computeKeys(read, begin, end);
                cut = split(begin, end, plan.weights);
            }
        }
        plan.keysEqual = cut == begin;
        const int middle = plan.keysEqual ? begin + (end - begin) / 2 : cut;

        const int node = addNode(begin, end);
        if (end - begin <= leafSize) return;
        divide(read, observer, begin, middle, plan);
        divide(read, observer, middle, end, plan);
        (*this)[node].after = nodeCount_;
    }

    int addNode(int begin, int end) {
        const auto count = static_cast<std::size_t>(nodeCount_);
        Node& node = nodes_.require(count + 1, count)[count];
        node = {{}, begin, end, detail::checkedCount(count + 1), false};
        return nodeCount_++;
    }

    void computeHulls(ReachReader read, Observer& observer, int index) {
        Node& node = (*this)[index];
        if (isLeaf(index)) {
            prefetchBeyond(index, read);
            node.hull = readLeaf(node, read);
            observer.builtLeaf(index, reaches_);
        } else {
            computeHulls(read, observer, index + 1);
            computeHulls(read, observer, secondChild(index));
            node.hull = detail::hullOf((*this)[index + 1].hull, (*this)[secondChild(index)].hull);
            observer.builtBranch(index);
        }
    }

    /// Fills `reaches_` and returns their hull.
    Reach readLeaf(const Node& leaf, ReachReader read) {
        const int count = leaf.end - leaf.begin;
        read(items() + leaf.begin, count, reaches_.data());
        Reach hull = emptyReach;
        for (int i = 0; i < count; ++i) hull = detail::hullOf(hull, reaches_.data()[i]);
        return hull;
    }

    ScratchArray<KeyedItem, 128> items_;
    ScratchArray<Node, 32> nodes_;
    LeafReaches reaches_;
    int itemCount_ = 0;
    int nodeCount_ = 0;
};

}  // namespace haarvest::detail
