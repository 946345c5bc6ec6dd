#pragma once

#include <array>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/grouping/detail/reach_tree.hpp>
#include <haarvest/grouping/detail/unite_related.hpp>
#include <haarvest/grouping/pair_predicate.hpp>

namespace haarvest::detail {

/// Unites the related items of a tree while it is built: first within each leaf, then across the two children
/// of each branch. Two nodes are skipped when their hulls do not meet, which makes sparse inputs cheap, or
/// when all their items are in one set already, which makes dense inputs cheap.
///
/// The sets' elements are positions in the tree. A node is settled once its items are in one set.
class TreeJoiner final : public ReachTree::Observer {
public:
    using PairTest = FunctionRef<bool(int, int)>;

    /// Both tests take indices of items. `twins` may hold only for items that every other relates to alike.
    TreeJoiner(ReachTree& tree, DisjointSets& sets, ReachReader read, PairTest related, PairTest twins)
        : tree_(tree), sets_(sets), read_(read), related_(related), twins_(twins) {}

    /// Without this, two piles of copies that narrowly fail to match would be compared pair by pair.
    bool collapse(int begin, int end) override {
        for (int position = begin + 1; position < end; ++position) {
            if (!twins_(indexAt(begin), indexAt(position))) return false;
        }
        if (!related_(indexAt(begin), indexAt(begin + 1))) return false;
        for (int position = begin + 1; position < end; ++position) sets_.unite(begin, position);
        return true;
    }

    void builtLeaf(int node, const ReachTree::LeafReaches& reaches) override {
        ReachTree::Node& leaf = tree_[node];
        const auto touches = [this, reach = reaches.data(), begin = leaf.begin](int a, int b) {
            return read_.mayRelate(reach[a - begin], reach[b - begin]) && related_(indexAt(a), indexAt(b));
        };
        std::array<int, std::size_t{2} * ReachTree::leafSize> scratch;
        const int apart = sets_.count();
        detail::uniteRelated(sets_, leaf.begin, leaf.end, touches, scratch.data());
        leaf.settled = apart - sets_.count() == leaf.end - leaf.begin - 1;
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
        return a.settled && b.settled && sets_.find(a.begin) == sets_.find(b.begin);
    }

    void settleBranch(int node) {
        ReachTree::Node& branch = tree_[node];
        branch.settled = branch.settled || inOneSet(tree_[node + 1], tree_[tree_.secondChild(node)]);
    }

    void settleLeaf(ReachTree::Node& leaf) {
        if (leaf.settled) return;
        const int root = sets_.find(leaf.begin);
        int position = leaf.begin + 1;
        while (position < leaf.end && sets_.find(position) == root) ++position;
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
            int root = sets_.find(a.begin + one);
            for (int j = 0; j < second_.count; ++j) {
                const int other = second_.offsets.data()[j];
                const int otherRoot = sets_.find(b.begin + other);
                if (otherRoot != root) {
                    if (!read_.mayRelate(first_.reaches.data()[one], second_.reaches.data()[other]) ||
                        !related_(indexAt(a.begin + one), indexAt(b.begin + other))) {
                        continue;
                    }
                    sets_.unite(root, otherRoot);
                    root = sets_.find(root);
                }
                if (a.settled && b.settled) return;
                if (b.settled) break;
            }
        }
    }

    ReachTree& tree_;
    DisjointSets& sets_;
    ReachReader read_;
    PairTest related_;
    PairTest twins_;
    Border first_;
    Border second_;
};

/// Gives the items of each class one number below `sets.size()`.
template <Items Range, ReachingPredicate<ItemOf<Range>> Predicate>
void findRootsByReach(const Range& items, Predicate& predicate, ReachTree& tree, DisjointSets& sets,
                      int* roots) {
    using Item = ItemOf<Range>;
    const int count = detail::countOf(items);
    const auto item = std::ranges::begin(items);
    const auto related = [&](int a, int b) { return detail::related<Item>(predicate, item[a], item[b]); };
    const auto twins = [&]([[maybe_unused]] int a, [[maybe_unused]] int b) {
        if constexpr (readsOnlyGeometry<Predicate>) {
            return detail::rectCast<CoordinateOf<Item>, Item>(item[a]) ==
                   detail::rectCast<CoordinateOf<Item>, Item>(item[b]);
        }
        return false;
    };
    // A copy of the item before it takes that item's root, and no room in the tree.
    tree.reset(count);
    for (int i = 0; i < count; ++i) {
        roots[i] = -1;
        if (i == 0 || !twins(i - 1, i) || !related(i - 1, i)) tree.add(i);
    }
    sets.reset(static_cast<std::size_t>(tree.itemCount()));
    const ReachSource source{item, detail::reachFunction<Item>(predicate)};
    tree.build(ReachReader(&source), TreeJoiner(tree, sets, ReachReader(&source), related, twins));
    for (int i = 0; i < sets.size(); ++i) roots[tree.items()[i].index] = sets.find(i);
    for (int i = 0, root = 0; sets.size() < count && i < count; ++i)
        root = roots[i] = roots[i] < 0 ? root : roots[i];
}

}  // namespace haarvest::detail
