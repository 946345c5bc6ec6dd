#pragma once

#include <cstddef>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/partitioner.hpp>
#include <haarvest/grouping/pair_predicate.hpp>
#include <utility>
#include <vector>

namespace haarvest {

struct Partition {
    std::vector<int> labels;  ///< The class of each item
    int count = 0;            ///< The number of classes
};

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
    detail::ReachTree tree;
    detail::Buffer<int, 128> integers;
    result.count = detail::Partitioner(tree, integers).run(items, predicate, result.labels.data());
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
