#pragma once

// OpenCV's groupRectangles: the same overloads, results and order, for any rectangle type.

#include <cstddef>
#include <haarvest/grouping/detail/grouper.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/mean_shift.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <limits>
#include <vector>

namespace haarvest {
namespace detail {

/// Replaces the lists of levels and scores, either of which may be null, by those of the groups.
inline void reportGroups(const Grouper& grouper, std::vector<int>* levels, std::vector<double>* scores) {
    const auto groups = grouper.groups();
    const auto labels = grouper.labels();
    constexpr double startingScore = (std::numeric_limits<double>::min)();
    if (levels == nullptr || scores == nullptr || levels->empty() || scores->empty()) {
        if (scores != nullptr) scores->assign(groups.size(), startingScore);
        if (levels == nullptr) return;
        levels->resize(groups.size());
        for (std::size_t i = 0; i < groups.size(); ++i) (*levels)[i] = groups[i].size;
        return;
    }
    if (levels->size() < labels.size() || scores->size() < labels.size()) {
        detail::refuse("expected ", labels.size(),
                       " reject levels and level weights, one of each for each rectangle");
    }
    // A group's number never exceeds the index of a member, so its result overwrites only what has been read.
    std::size_t started = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (labels[i] < 0) continue;
        const auto group = static_cast<std::size_t>(labels[i]);
        const int level = (*levels)[i];
        const double score = (*scores)[i];
        int& bestLevel = (*levels)[group];
        double& bestScore = (*scores)[group];
        if (group == started) {
            ++started;
            bestLevel = 0;
            bestScore = startingScore;
        }
        if (level > bestLevel || (level == bestLevel && score > bestScore)) {
            bestLevel = level;
            bestScore = score;
        }
    }
    levels->resize(groups.size());
    scores->resize(groups.size());
}

/// Calls `report` just before it changes `rects`. Returns false if they pass through instead.
template <RectList List, class Report>
bool groupInPlace(List& rects, int threshold, double eps, Report report) {
    if (threshold <= 0 || rects.begin() == rects.end()) return false;
    const int minMembers = threshold + (threshold < (std::numeric_limits<int>::max)() ? 1 : 0);
    Grouper grouper;
    grouper.run(rects, NoScores{}, SimilarRects(eps), {.minMembers = minMembers, .nestedMargin = eps});
    report(grouper);
    auto end = rects.begin();
    for (const GroupSummary& group : grouper.groups()) *end++ = detail::mergedBox(rects, group);
    rects.erase(end, rects.end());
    return true;
}

}  // namespace detail

/// Replaces `rects` by the mean of each class of `SimilarRects(eps)` that has more than `groupThreshold`
/// members and is not nested in a stronger one (see `GroupOptions::nestedMargin`), in the order of their
/// first members. A threshold below 1 leaves the rectangles as they are; `groupBoxes` can group and keep lone
/// ones.
///
/// Either pointer may be null. If both lists are given and neither is empty, they hold a level and a score
/// for each rectangle, and receive each class's highest pair, which is at least (0, DBL_MIN). Otherwise
/// `weights` receives the class sizes, and `levelWeights` DBL_MIN for each class.
///
/// Throws `std::invalid_argument`, and changes nothing, if eps or a coordinate is not finite, an integer
/// coordinate is beyond 32 bits, or a list of levels or scores is too short.
template <detail::RectList List>
void groupRectangles(List& rects, int groupThreshold, double eps, std::vector<int>* weights,
                     std::vector<double>* levelWeights) {
    const auto report = [&](const detail::Grouper& grouper) {
        detail::reportGroups(grouper, weights, levelWeights);
    };
    if (!detail::groupInPlace(rects, groupThreshold, eps, report) && weights != nullptr &&
        levelWeights == nullptr) {
        weights->assign(static_cast<std::size_t>(detail::countOf(rects)), 1);
    }
}

template <detail::RectList List>
void groupRectangles(List& rects, int groupThreshold, double eps = 0.2) {
    detail::groupInPlace(rects, groupThreshold, eps, [](const detail::Grouper& /*grouper*/) {});
}

/// `weights` receives the size of each class.
template <detail::RectList List>
void groupRectangles(List& rects, std::vector<int>& weights, int groupThreshold, double eps = 0.2) {
    haarvest::groupRectangles(rects, groupThreshold, eps, &weights, nullptr);
}

/// The lists hold a level and a score for each rectangle, and receive the highest pair of each class.
template <detail::RectList List>
void groupRectangles(List& rects, std::vector<int>& rejectLevels, std::vector<double>& levelWeights,
                     int groupThreshold, double eps = 0.2) {
    haarvest::groupRectangles(rects, groupThreshold, eps, &rejectLevels, &levelWeights);
}

}  // namespace haarvest
