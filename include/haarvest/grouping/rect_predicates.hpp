#pragma once

#include <array>
#include <cmath>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/pair_predicate.hpp>
#include <haarvest/grouping/rect_traits.hpp>
#include <haarvest/grouping/similar_rects.hpp>

namespace haarvest {
namespace detail {

/// The area common to two rectangles, and their own areas, all from the same rounded edges.
struct Areas {
    double common;
    double first;
    double second;
};

[[nodiscard]] inline Areas areasOf(const RealRect& a, const RealRect& b) {
    const double aRight = a.x + a.width;
    const double bRight = b.x + b.width;
    const double aBottom = a.y + a.height;
    const double bBottom = b.y + b.height;
    const double width = detail::lesser(aRight, bRight) - detail::greater(a.x, b.x);
    const double height = detail::lesser(aBottom, bBottom) - detail::greater(a.y, b.y);
    if (!(detail::lesser(width, height) > 0)) return {0, 1, 1};
    return {detail::rounded(width * height), detail::rounded((aRight - a.x) * (aBottom - a.y)),
            detail::rounded((bRight - b.x) * (bBottom - b.y))};
}

}  // namespace detail

/// The area in both rectangles over the area in either, from 0 to 1. It is 0 if one is empty.
template <RectLike A, RectLike B>
[[nodiscard]] double intersectionOverUnion(const A& a, const B& b) {
    const auto [common, first, second] = detail::areasOf(detail::opaqueRect(a), detail::rectCast<double>(b));
    return common > 0 ? common / (first + second - common) : 0;
}

/// The intersection over union exceeds a threshold. With 0, any common area will do.
class OverlappingRects {
public:
    using Geometric = OverlappingRects;
    static constexpr bool symmetric = true;

    /// Throws `std::invalid_argument` unless `threshold` is from 0 to 1.
    explicit OverlappingRects(double threshold)
        : threshold_(threshold), spread_((1 - threshold) / (1 + threshold) / 2) {
        if (!detail::isWithin(threshold, 0, 1)) {
            detail::refuse("the overlap threshold is ", threshold, ": it must be from 0 to 1");
        }
    }

    template <RectLike A, RectLike B>
    [[nodiscard]] bool operator()(const A& a, const B& b) const {
        return haarvest::intersectionOverUnion(a, b) > threshold_;
    }

    /// The overlap along each axis alone exceeds the threshold too, which bounds the distance between the
    /// centres and the ratio of the sides.
    template <RectLike R>
    [[nodiscard]] std::array<Interval, 4> reach(const R& rect) const {
        const auto [x, y, width, height] = detail::rectCast<double>(rect);
        if (!(detail::lesser(width, height) > 0) || threshold_ == 1)
            return {{{detail::infinity, -detail::infinity}}};
        return {middle(x, width), middle(y, height), side(x, width), side(y, height)};
    }

private:
    [[nodiscard]] Interval middle(double start, double length) const {
        const double centre = start + length / 2;
        const double radius = spread_ * length + (std::abs(start) + length) * detail::reachSlack;
        return {centre - radius, centre + radius};
    }

    [[nodiscard]] Interval side(double start, double length) const {
        const double rounded = (start + length) - start;
        return {rounded * (threshold_ - detail::reachSlack), rounded};
    }

    double threshold_;
    double spread_;
};

/// At least a share of the smaller rectangle's area lies in the other one. Empty rectangles match nothing.
class ContainedRects {
public:
    using Geometric = ContainedRects;
    static constexpr bool symmetric = true;

    /// Throws `std::invalid_argument` unless `share` is above 0 and at most 1.
    explicit ContainedRects(double share = 1) : share_(share) {
        if (!detail::isWithin(share, 0, 1) || share == 0) {
            detail::refuse("the contained share is ", share, ": it must be above 0 and at most 1");
        }
    }

    template <RectLike A, RectLike B>
    [[nodiscard]] bool operator()(const A& a, const B& b) const {
        const auto [common, first, second] =
            detail::areasOf(detail::opaqueRect(a), detail::rectCast<double>(b));
        return common / detail::lesser(first, second) >= share_;
    }

    /// No edge of the smaller rectangle can stick out by more than the share that may be missing.
    template <RectLike R>
    [[nodiscard]] detail::NestingReach reach(const R& rect) const {
        const auto [x, y, width, height] = detail::rectCast<double>(rect);
        const double right = x + width;
        const double bottom = y + height;
        if (!(right > x && bottom > y)) return {detail::emptyReach};
        const double dx = (right - x) * (1 - share_ + detail::reachSlack);
        const double dy = (bottom - y) * (1 - share_ + detail::reachSlack);
        return {{{x, y, right - dx, bottom - dy}, {x + dx, y + dy, right, bottom}}};
    }

private:
    double share_;
};

}  // namespace haarvest
