#pragma once

#include <cmath>
#include <cstddef>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/suppressor.hpp>
#include <haarvest/grouping/pair_predicate.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace haarvest {

struct SuppressOptions {
    /// If set, only items that score more than this take part.
    std::optional<double> scoreThreshold{};

    /// If set, only so many of the kept items are returned, the best ones.
    std::optional<std::size_t> maxCount{};
};

/// Greedy non-maximum suppression. Takes the items from the highest score down, the earlier of two equals
/// first, and keeps each unless the predicate holds, in one order or the other, between it and one that was
/// kept. Returns the indices of the kept items in that order. For boxes, the usual predicate is
/// `OverlappingRects`; time is near-linear with any `ReachingPredicate`.
///
/// Throws `std::invalid_argument` unless there is one score for each item, or for a score or a score
/// threshold that is NaN, or a box with a coordinate that is not finite.
template <detail::Items Range, detail::Numbers Scores, PairPredicate<detail::ItemOf<Range>> Predicate>
[[nodiscard]] std::vector<int> suppressNonMaxima(const Range& items, const Scores& scores,
                                                 Predicate predicate, const SuppressOptions& options = {}) {
    using Item = detail::ItemOf<Range>;
    const int count = detail::countOf(items);
    detail::checkScores(scores, count);
    if constexpr (RectLike<Item>) detail::checkRects(items);
    if (detail::isNaN(options.scoreThreshold.value_or(0)))
        detail::fail<std::invalid_argument>("scoreThreshold is not a number");

    std::vector<detail::Contender> candidates;
    candidates.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const auto score = static_cast<double>(std::ranges::begin(scores)[i]);
        if (!options.scoreThreshold || score > *options.scoreThreshold) candidates.push_back({score, i});
    }

    const auto item = std::ranges::begin(items);
    const auto findRivals = [&](int index, const detail::Contender* others, int size, int* offsets) {
        const Item& one = item[index];
        int found = 0;
        for (int i = 0; i < size; ++i) {
            const int other = others[i].index;
            if (other == index || detail::related<Item>(predicate, one, item[other])) offsets[found++] = i;
        }
        return found;
    };
    detail::Suppressor suppressor(std::move(candidates), findRivals);
    const std::size_t wanted = options.maxCount.value_or(static_cast<std::size_t>(count));
    if constexpr (ReachingPredicate<Predicate, Item>) {
        const detail::ReachSource source{item, detail::reachFunction<Item>(predicate)};
        return suppressor.run(wanted, detail::ReachReader(&source));
    } else {
        return suppressor.run(wanted, std::nullopt);
    }
}

}  // namespace haarvest
