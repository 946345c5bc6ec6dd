#pragma once

#include <cstddef>
#include <haarvest/grouping/detail/grouper.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/group_options.hpp>
#include <haarvest/grouping/pair_predicate.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <utility>
#include <vector>

namespace haarvest {

template <class Box>
struct Group {
    Box box;       ///< A copy of input `best` with the merged position and size, so its other fields survive
    int size = 0;  ///< The number of members
    int best = 0;  ///< The index of the first member with the highest score; without scores, of the first
};

template <class Box>
struct Grouping {
    std::vector<Group<Box>> groups;  ///< In the order of their first members
    std::vector<int> labels;  ///< For each input, its place in `groups`, or -1 if its group was dropped

    /// For each group, the indices of its members in ascending order.
    [[nodiscard]] std::vector<std::vector<int>> members() const {
        std::vector<std::vector<int>> lists(groups.size());
        for (std::size_t i = 0; i < groups.size(); ++i)
            lists[i].reserve(static_cast<std::size_t>(groups[i].size));
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (labels[i] >= 0) lists[static_cast<std::size_t>(labels[i])].push_back(static_cast<int>(i));
        }
        return lists;
    }
};

namespace detail {

template <Rects Range, class Scores, class Predicate>
[[nodiscard]] Grouping<ItemOf<Range>> collectGroups(const Range& boxes, const Scores& scores,
                                                    Predicate predicate, const GroupOptions& options) {
    Grouper grouper;
    grouper.run(boxes, scores, std::move(predicate), options);
    Grouping<ItemOf<Range>> result{{}, {grouper.labels().begin(), grouper.labels().end()}};
    result.groups.reserve(grouper.groups().size());
    for (const GroupSummary& group : grouper.groups()) {
        result.groups.push_back({detail::mergedBox(boxes, group), group.size, group.best});
    }
    return result;
}

}  // namespace detail

/// Partitions a random-access range of boxes by the predicate, and merges each class into one box.
/// Throws `std::invalid_argument` for a bad option, a coordinate that is not finite or is an integer beyond
/// 32 bits, or a merged box that does not fit the type.
template <detail::Rects Range, PairPredicate<detail::ItemOf<Range>> Predicate>
    requires detail::WritableRect<detail::ItemOf<Range>>
[[nodiscard]] Grouping<detail::ItemOf<Range>> groupBoxes(const Range& boxes, Predicate predicate,
                                                         const GroupOptions& options = {}) {
    return detail::collectGroups(boxes, detail::NoScores{}, std::move(predicate), options);
}

/// The same with a score for each box, of which none may be NaN. Higher is better.
template <detail::Rects Range, detail::Numbers Scores, PairPredicate<detail::ItemOf<Range>> Predicate>
    requires detail::WritableRect<detail::ItemOf<Range>>
[[nodiscard]] Grouping<detail::ItemOf<Range>> groupBoxes(const Range& boxes, const Scores& scores,
                                                         Predicate predicate,
                                                         const GroupOptions& options = {}) {
    return detail::collectGroups(boxes, scores, std::move(predicate), options);
}

}  // namespace haarvest
