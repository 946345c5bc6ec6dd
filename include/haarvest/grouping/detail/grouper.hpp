#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/core/detail/scratch_array.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/nested_filter.hpp>
#include <haarvest/grouping/group_options.hpp>
#include <haarvest/grouping/partition.hpp>
#include <haarvest/grouping/rect_traits.hpp>
#include <span>

namespace haarvest::detail {

/// OpenCV's single-precision mean while a float holds the sum exactly; beyond that, the exact mean with
/// halves going to the even neighbour.
[[nodiscard]] inline double integerMean(std::int64_t sum, int count) {
    constexpr std::int64_t floatLimit = std::int64_t{1} << 24;
    if (sum > -floatLimit && sum < floatLimit) {
        return std::rint(static_cast<float>(sum) * (1.0F / static_cast<float>(count)));
    }
    const std::int64_t magnitude = sum < 0 ? -sum : sum;
    std::int64_t mean = magnitude / count;
    if (2 * (magnitude % count) + mean % 2 > count) ++mean;
    return static_cast<double>(sum < 0 ? -mean : mean);
}

/// Stands for the scores of boxes that have none.
struct NoScores {};

/// The work of `groupBoxes` and `groupRectangles`. It keeps its memory, so a call allocates nothing once an
/// input as demanding has been seen. Results last until the next call; a copy starts empty.
class Grouper {
public:
    /// `scores` is a range with a number for each box, or `NoScores`.
    template <Rects Range, class Scores, class Predicate>
    void run(const Range& boxes, const Scores& scores, Predicate predicate, const GroupOptions& options) {
        constexpr bool scored = Numbers<Scores>;
        checkOptions(options, scored);
        detail::checkRects(boxes);
        boxCount_ = detail::countOf(boxes);
        if constexpr (scored) detail::checkScores(scores, boxCount_);

        int* const labels = labels_.require(static_cast<std::size_t>(boxCount_));
        keepLargeClasses(partitioner_.run(boxes, predicate, labels), options.minMembers);
        const auto box = std::ranges::begin(boxes);
        if constexpr (scored) {
            const auto score = std::ranges::begin(scores);
            forEachMember([&](int i, int group) {
                int& best = groups_.data()[group].best;
                if (score[i] > score[best]) best = i;
            });
            if (options.merge == Merge::weightedMean) mergeWeighted<ItemOf<Range>>(box, score);
            if (options.merge == Merge::best) {
                for (GroupSummary& group : summaries())
                    setBox(group, detail::rectCast<double>(box[group.best]));
            }
        }
        if (options.merge == Merge::mean) mergeMean<ItemOf<Range>>(box);
        if (options.merge == Merge::enclosing) mergeEnclosing<ItemOf<Range>>(box);
        if (options.nestedMargin)
            dropNested(*options.nestedMargin, std::integral<CoordinateOf<ItemOf<Range>>>);
    }

    /// In the order of their first members. Each is `RectLike`, with values that the boxes' type can hold.
    [[nodiscard]] std::span<const GroupSummary> groups() const { return summaries(); }

    /// For each box, its place in `groups()`, or -1 if its group was dropped.
    [[nodiscard]] std::span<const int> labels() const {
        return {labels_.data(), static_cast<std::size_t>(boxCount_)};
    }

    Grouper() = default;
    Grouper(const Grouper& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing
    Grouper& operator=(const Grouper& /*other*/) noexcept { return *this; }

private:
    [[nodiscard]] std::span<GroupSummary> summaries() const {
        return {groups_.data(), static_cast<std::size_t>(groupCount_)};
    }

    static void checkOptions(const GroupOptions& options, bool scored) {
        if (options.minMembers < 1)
            detail::refuse("minMembers is ", options.minMembers, ": it must be at least 1");
        if (options.nestedMargin && !detail::isFinite(*options.nestedMargin)) {
            detail::refuse("nestedMargin is ", *options.nestedMargin, ": it must be finite");
        }
        if (!scored && (options.merge == Merge::weightedMean || options.merge == Merge::best)) {
            detail::fail<std::invalid_argument>("Merge::weightedMean and Merge::best need scores");
        }
    }

    template <class Visit>
    void forEachMember(Visit visit) const {
        if (groupCount_ == 0) return;
        const int* const labels = labels_.data();
        for (int i = 0, count = boxCount_; i < count; ++i) {
            if (labels[i] >= 0) visit(i, labels[i]);
        }
    }

    /// Makes a group of each class that is large enough, and turns class labels into group labels.
    void keepLargeClasses(int classes, int minMembers) {
        int* const labels = labels_.data();
        int* const slots = partitioner_.integers.require(static_cast<std::size_t>(classes));
        for (int i = 0; i < classes; ++i) slots[i] = 0;
        for (int i = 0, count = boxCount_; i < count; ++i) ++slots[labels[i]];
        std::size_t large = 0;
        for (int i = 0; i < classes; ++i) large += slots[i] >= minMembers ? 1 : 0;

        GroupSummary* const groups = groups_.require(large);
        int kept = 0;
        for (int i = 0, seen = 0, count = boxCount_; i < count; ++i) {
            int& slot = slots[labels[i]];
            if (labels[i] == seen) {
                ++seen;
                if (slot >= minMembers) groups[kept] = {0, 0, 0, 0, slot, i};
                slot = slot >= minMembers ? kept++ : -1;
            }
            labels[i] = slot;
        }
        groupCount_ = kept;
    }

    static void setBox(GroupSummary& group, const RealRect& box) {
        group = {box.x, box.y, box.width, box.height, group.size, group.best};
    }

    template <class Item>
    static void setNearestBox(GroupSummary& group, const RealRect& box) {
        setBox(group, detail::nearestRect<CoordinateOf<Item>>(box, group.best));
    }

    template <class Item, class Boxes>
    void mergeMean(const Boxes& boxes) {
        if constexpr (std::integral<CoordinateOf<Item>>) {
            auto* const sums = sums_.require(summaries().size());
            for (int i = 0; i < groupCount_; ++i) sums[i] = {};
            forEachMember([&](int i, int group) {
                const auto [x, y, width, height] = detail::rectCast<std::int64_t, Item>(boxes[i]);
                auto& sum = sums[group];
                sum = {sum[0] + x, sum[1] + y, sum[2] + width, sum[3] + height};
            });
            for (int i = 0; i < groupCount_; ++i) {
                GroupSummary& group = groups_.data()[i];
                const auto mean = [&](std::size_t field) {
                    return detail::integerMean(sums[i][field], group.size);
                };
                setBox(group, {mean(0), mean(1), mean(2), mean(3)});
            }
        } else {
            mergeRealMean<Item>(boxes, [](int /*box*/, int /*best*/) { return 1.0; });
        }
    }

    template <class Item, class Boxes, class Scores>
    void mergeWeighted(const Boxes& boxes, const Scores& scores) {
        for (int i = 0; i < boxCount_; ++i) {
            const auto score = static_cast<double>(scores[i]);
            if (score < 0 || !detail::isFinite(score)) {
                detail::refuse("score ", i, " is negative or infinite, so it cannot weight a mean");
            }
        }
        mergeRealMean<Item>(boxes, [&](int box, int best) {
            const auto highest = static_cast<double>(scores[best]);
            return highest > 0 ? static_cast<double>(scores[box]) / highest : 1.0;
        });
    }

    /// Averages offsets from the best member, so that equal boxes give exactly that box.
    template <class Item, class Boxes, class Weigh>
    void mergeRealMean(const Boxes& boxes, Weigh weigh) {
        double* const totals = totals_.require(summaries().size());
        for (int i = 0; i < groupCount_; ++i) totals[i] = 0;
        forEachMember([&](int i, int label) {
            GroupSummary& group = groups_.data()[label];
            const auto box = detail::rectCast<double, Item>(boxes[i]);
            const auto base = detail::rectCast<double, Item>(boxes[group.best]);
            const double weight = weigh(i, group.best);
            totals[label] += weight;
            group.x += detail::rounded(weight * (box.x - base.x));
            group.y += detail::rounded(weight * (box.y - base.y));
            group.width += detail::rounded(weight * (box.width - base.width));
            group.height += detail::rounded(weight * (box.height - base.height));
        });
        for (int i = 0; i < groupCount_; ++i) {
            GroupSummary& group = groups_.data()[i];
            const auto base = detail::rectCast<double, Item>(boxes[group.best]);
            setNearestBox<Item>(
                group, {base.x + group.x / totals[i], base.y + group.y / totals[i],
                        base.width + group.width / totals[i], base.height + group.height / totals[i]});
        }
    }

    template <class Item, class Boxes>
    void mergeEnclosing(const Boxes& boxes) {
        // Until the last loop, width and height hold the far edges.
        for (GroupSummary& group : summaries()) setBox(group, {infinity, infinity, -infinity, -infinity});
        forEachMember([&](int i, int label) {
            GroupSummary& group = groups_.data()[label];
            const auto [x, y, width, height] = detail::rectCast<double, Item>(boxes[i]);
            setBox(group,
                   {detail::lesser(group.x, x), detail::lesser(group.y, y),
                    detail::greater(group.width, x + width), detail::greater(group.height, y + height)});
        });
        for (GroupSummary& group : summaries()) {
            setNearestBox<Item>(group, {group.x, group.y, group.width - group.x, group.height - group.y});
        }
    }

    void dropNested(double margin, bool integral) {
        if (groupCount_ < 2) return;
        GroupSummary* const groups = groups_.data();
        int* const slots = partitioner_.integers.data();
        NestedFilter(groups, margin, integral).run(groupCount_, partitioner_.tree, slots);
        int kept = 0;
        for (int i = 0; i < groupCount_; ++i) {
            groups[kept] = groups[i];
            slots[i] = slots[i] != 0 ? -1 : kept++;
        }
        if (kept == groupCount_) return;
        forEachMember([&](int i, int group) { labels_.data()[i] = slots[group]; });
        groupCount_ = kept;
    }

    Partitioner partitioner_;  ///< Afterwards its integers hold for each class its size, and then its group
    ScratchArray<int, 128> labels_;
    ScratchArray<GroupSummary, 32> groups_;
    ScratchArray<std::array<std::int64_t, 4>, 32> sums_;
    ScratchArray<double, 32> totals_;
    int boxCount_ = 0;
    int groupCount_ = 0;
};

/// The group's box in the type of the input: a copy of its best member, moved and resized.
template <Rects Range>
[[nodiscard]] ItemOf<Range> mergedBox(const Range& boxes, const GroupSummary& group) {
    ItemOf<Range> box = std::ranges::begin(boxes)[group.best];
    detail::assignRect(box, detail::rectCast<double>(group));
    return box;
}

}  // namespace haarvest::detail
