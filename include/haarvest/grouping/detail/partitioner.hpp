#pragma once

#include <cstddef>
#include <haarvest/grouping/detail/buffer.hpp>
#include <haarvest/grouping/detail/flood_fill.hpp>
#include <haarvest/grouping/detail/forest.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/reach_tree.hpp>
#include <haarvest/grouping/detail/tree_joiner.hpp>
#include <haarvest/grouping/pair_predicate.hpp>

namespace haarvest::detail {

/// Finds connected components, in borrowed scratch space.
class Partitioner {
public:
    Partitioner(ReachTree& tree, Buffer<int, 128>& integers) : tree_(tree), integers_(integers) {}

    /// Writes one label for each item and returns the number of classes.
    template <Items Range, class Predicate>
    int run(const Range& items, Predicate& predicate, int* labels) {
        using Item = ItemOf<Range>;
        const int count = detail::countOf(items);
        const auto item = std::ranges::begin(items);
        const auto related = [item, &predicate](int a, int b) {
            return detail::related<Item>(predicate, item[a], item[b]);
        };
        if constexpr (ReachingPredicate<Predicate, Item>) {
            if (count > mostWithoutTree) {
                const auto twins = [&](int a, int b) {
                    if constexpr (readsOnlyGeometry<Predicate>) {
                        return detail::rectCast<CoordinateOf<Item>, Item>(item[a]) ==
                               detail::rectCast<CoordinateOf<Item>, Item>(item[b]);
                    }
                    return false;
                };
                // A copy of the item before it takes that item's label, and no room in the tree.
                tree_.reset(count);
                for (int i = 0; i < count; ++i) {
                    labels[i] = i - 1;
                    if (i == 0 || !twins(i - 1, i) || !related(i - 1, i)) tree_.add(i);
                }
                const ReachSource source{item, detail::reachFunction<Item>(predicate)};
                joinInTree(ReachReader(&source), related, twins, labels);
                return numberClasses(labels, count);
            }
        }
        int* const order = integers_.reserve(static_cast<std::size_t>(count));
        for (int i = 0; i < count; ++i) order[i] = i;
        constexpr Vertices expected = ReachingPredicate<Predicate, Item> ? Vertices::few : Vertices::many;
        detail::floodFill<expected>(order, count, related, [labels](const int* first, const int* last) {
            int lowest = *first;
            for (const int* member = first; member != last; ++member)
                lowest = detail::lesser(lowest, *member);
            for (const int* member = first; member != last; ++member) labels[*member] = lowest;
        });
        return numberClasses(labels, count);
    }

private:
    static constexpr int mostWithoutTree = 32;

    /// Gives each item of the tree the lowest index in its class.
    void joinInTree(ReachReader read, TreeJoiner::PairTest related, TreeJoiner::PairTest twins, int* lowest) {
        const int count = tree_.itemCount();
        const Forest forest{integers_.reserve(static_cast<std::size_t>(count))};
        for (int i = 0; i < count; ++i) forest.links[i] = -1;
        tree_.build(read, TreeJoiner(tree_, forest, read, related, twins));

        // A root's size is no longer needed, so its place holds the complement of the lowest index.
        const KeyedItem* const items = tree_.items();
        for (int i = 0; i < count; ++i)
            forest.links[i] = forest.links[i] < 0 ? ~items[i].index : forest.links[i];
        for (int i = 0; i < count; ++i) {
            int& complement = forest.links[forest.root(i)];
            if (~items[i].index > complement) complement = ~items[i].index;
        }
        for (int i = 0; i < count; ++i) lowest[items[i].index] = ~forest.links[forest.root(i)];
    }

    /// On entry the first item of each class holds its own index, and every other that of an earlier member.
    static int numberClasses(int* labels, int count) {
        int classes = 0;
        for (int i = 0; i < count; ++i) {
            const int earlier = labels[i];
            labels[i] = classes;
            labels[i] = labels[earlier];
            classes += earlier == i ? 1 : 0;
        }
        return classes;
    }

    ReachTree& tree_;
    Buffer<int, 128>& integers_;
};

}  // namespace haarvest::detail
