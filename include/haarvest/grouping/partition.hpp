#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/detail/scratch_array.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/tree_joiner.hpp>
#include <haarvest/grouping/detail/unite_related.hpp>
#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/grouping/pair_predicate.hpp>
#include <utility>
#include <vector>

namespace haarvest {

struct Partition {
    std::vector<int> labels;  ///< The class of each item
    int count = 0;            ///< The number of classes
};

namespace detail {

/// `partition`, in memory that can be kept from one call to the next.
struct Partitioner {
    static constexpr int mostWithoutTree = 32;

    DisjointSets sets;
    ReachTree tree;
    ScratchArray<int, 128> integers;

    /// Writes one label for each item and returns the number of classes.
    template <Items Range, class Predicate>
    int run(const Range& items, Predicate& predicate, int* labels) {
        const int count = detail::countOf(items);
        if constexpr (ReachingPredicate<Predicate, ItemOf<Range>>) {
            // The fast path asks only about items that are close.
            if (count > mostWithoutTree) {
                detail::findRootsByReach(items, predicate, tree, sets, labels);
                return numberClasses(labels, count);
            }
        }
        sets.reset(static_cast<std::size_t>(count));
        const auto related = [item = std::ranges::begin(items), &predicate](int a, int b) {
            return detail::related<ItemOf<Range>>(predicate, item[a], item[b]);
        };
        detail::uniteRelated(sets, 0, count, related, integers.require(2 * static_cast<std::size_t>(count)));
        for (int i = 0; i < count; ++i) labels[i] = sets.find(i);
        return numberClasses(labels, count);
    }

private:
    /// Turns roots into numbers from 0, in the order in which they first occur.
    int numberClasses(int* labels, int count) {
        int* const numbers = integers.require(static_cast<std::size_t>(count));
        std::fill_n(numbers, sets.size(), -1);
        int classes = 0;
        for (int i = 0; i < count; ++i) {
            int& number = numbers[labels[i]];
            const int unseen = number >> 31;  // all ones or none: a branch would be taken at random
            labels[i] = number += unseen & (classes + 1);
            classes -= unseen;
        }
        return classes;
    }
};

}  // namespace detail

/// Splits a random-access range into classes: two items share one if a chain of pairs joins them, the
/// predicate holding for each pair in one order or the other. Classes are numbered from 0 in the order of
/// their first items.
///
/// Memory is linear. Time is at most quadratic, and near-linear with a `ReachingPredicate`. With the
/// library's own predicates, throws `std::invalid_argument` for a coordinate that is not finite or is an
/// integer beyond 32 bits.
template <detail::Items Range, PairPredicate<detail::ItemOf<Range>> Predicate>
[[nodiscard]] Partition partition(const Range& items, Predicate predicate) {
    if constexpr (detail::readsOnlyGeometry<Predicate>) detail::checkRects(items);
    Partition result{std::vector<int>(static_cast<std::size_t>(detail::countOf(items)))};
    detail::Partitioner partitioner;
    result.count = partitioner.run(items, predicate, result.labels.data());
    return result;
}

/// The same in OpenCV's shape: replaces `labels` and returns the number of classes.
template <detail::Items Range, PairPredicate<detail::ItemOf<Range>> Predicate>
int partition(const Range& items, std::vector<int>& labels, Predicate predicate) {
    Partition result = haarvest::partition(items, std::move(predicate));
    labels = std::move(result.labels);
    return result.count;
}

/// For calls that name the types, as in `partition<Item, Predicate>(items, labels)`.
template <class Item, PairPredicate<Item> Predicate>
int partition(const std::vector<std::type_identity_t<Item>>& items, std::vector<int>& labels,
              Predicate predicate = Predicate()) {
    return haarvest::partition(items, labels, std::move(predicate));
}

}  // namespace haarvest
