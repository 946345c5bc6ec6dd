#pragma once

#include <array>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/grouping/detail/flood_fill.hpp>
#include <haarvest/grouping/detail/forest.hpp>
#include <haarvest/grouping/detail/reach_tree.hpp>

namespace haarvest::detail {

/// Unites the related items of a tree while it is built: first within each leaf, then across the two children
/// of each branch. Two nodes are skipped when their hulls do not meet, which makes sparse inputs cheap, or
/// when all their items are in one set already, which makes dense inputs cheap.
///
/// The forest's elements are positions in the tree. A node is settled once its items are in one set.
class TreeJoiner final : public ReachTree::Observer {
public:
    using PairTest = FunctionRef<bool(int, int)>;

    /// Both tests take indices of items. `twins` may hold only for items that every other relates to alike.
    TreeJoiner(ReachTree& tree, Forest forest, ReachReader read, PairTest related, PairTest twins)
        : tree_(tree), forest_(forest), read_(read), related_(related), twins_(twins) {}

    /// Without this, two piles of copies that narrowly fail to match would be compared pair by pair.
    bool collapse(int begin, int end) override {
        for (int position = begin + 1; position < end; ++position) {
            if (!twins_(indexAt(begin), indexAt(position))) return false;
        }
        if (!related_(indexAt(begin), indexAt(begin + 1))) return false;
        for (int position = begin + 1; position < end; ++position) forest_.link(begin, position);
        return true;
    }

    /// A flood fill, which compares an item no more once it has been reached.
    void builtLeaf(int node, const ReachTree::LeafReaches& reaches) override {
        ReachTree::Node& leaf = tree_[node];
        const int count = leaf.end - leaf.begin;
        const Reach* const reach = reaches.data();
        std::array<int, ReachTree::leafSize> order{};
        for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<int>(i);
        const auto touches = [&](int a, int b) {
            return read_.mayRelate(reach[a], reach[b]) &&
                   related_(indexAt(leaf.begin + a), indexAt(leaf.begin + b));
        };
        detail::floodFill<Vertices::few>(order.data(), count, touches,
                                         [&](const int* first, const int* last) {
                                             for (const int* member = first + 1; member != last; ++member) {
                                                 forest_.link(leaf.begin + *first, leaf.begin + *member);
                                             }
                                             leaf.settled = last - first == count;
                                         });
    }

    void builtBranch(int node) override {
        joinAcross(node + 1, tree_.secondChild(node));
        settleBranch(node);
    }

private:
    /// The items of a leaf that may relate to those of another.
    struct Border {
        ReachTree::LeafReaches reaches;
        std::array<int, ReachTree::leafSize> offsets;
        int count;
    };

    [[nodiscard]] int indexAt(int position) const { return tree_.items()[position].index; }

    [[nodiscard]] bool inOneSet(const ReachTree::Node& a, const ReachTree::Node& b) const {
        return a.settled && b.settled && forest_.root(a.begin) == forest_.root(b.begin);
    }

    void settleBranch(int node) {
        ReachTree::Node& branch = tree_[node];
        branch.settled = branch.settled || inOneSet(tree_[node + 1], tree_[tree_.secondChild(node)]);
    }

    void settleLeaf(ReachTree::Node& leaf) {
        if (leaf.settled) return;
        const int root = forest_.root(leaf.begin);
        int position = leaf.begin + 1;
        while (position < leaf.end && forest_.root(position) == root) ++position;
        leaf.settled = position == leaf.end;
    }

    /// `a` lies before `b`.
    void joinAcross(int a, int b) {
        ReachTree::Node& first = tree_[a];
        ReachTree::Node& second = tree_[b];
        if (!read_.mayRelate(first.hull, second.hull) || inOneSet(first, second)) return;
        // The children that face each other go first: they are the likeliest to unite the two nodes.
        if (!tree_.isLeaf(a) && (tree_.isLeaf(b) || first.end - first.begin >= second.end - second.begin)) {
            joinAcross(tree_.secondChild(a), b);
            joinAcross(a + 1, b);
            settleBranch(a);
        } else if (!tree_.isLeaf(b)) {
            joinAcross(a, b + 1);
            joinAcross(a, tree_.secondChild(b));
            settleBranch(b);
        } else {
            joinLeaves(first, second);
        }
    }

    bool findBorder(const ReachTree::Node& leaf, const Reach& other, Border& border) const {
        const int size = leaf.end - leaf.begin;
        read_(tree_.items() + leaf.begin, size, border.reaches.data());
        int count = 0;
        for (int i = 0; i < size; ++i) {
            border.offsets.data()[count] = i;
            count += read_.mayRelate(border.reaches.data()[i], other) ? 1 : 0;
        }
        border.count = count;
        return count > 0;
    }

    void joinLeaves(ReachTree::Node& a, ReachTree::Node& b) {
        settleLeaf(a);
        settleLeaf(b);
        if (inOneSet(a, b) || !findBorder(a, b.hull, first_) || !findBorder(b, a.hull, second_)) return;
        for (int i = 0; i < first_.count; ++i) {
            const int one = first_.offsets.data()[i];
            int root = forest_.root(a.begin + one);
            for (int j = 0; j < second_.count; ++j) {
                const int other = second_.offsets.data()[j];
                const int otherRoot = forest_.root(b.begin + other);
                if (otherRoot != root) {
                    if (!read_.mayRelate(first_.reaches.data()[one], second_.reaches.data()[other]) ||
                        !related_(indexAt(a.begin + one), indexAt(b.begin + other))) {
                        continue;
                    }
                    root = forest_.link(root, otherRoot);
                }
                if (a.settled && b.settled) return;
                if (b.settled) break;
            }
        }
    }

    ReachTree& tree_;
    Forest forest_;
    ReachReader read_;
    PairTest related_;
    PairTest twins_;
    Border first_;
    Border second_;
};

}  // namespace haarvest::detail
