#pragma once

#include <array>
#include <cmath>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/pair_predicate.hpp>
#include <haarvest/grouping/rect_traits.hpp>

namespace haarvest {
namespace detail {

/// Widens a reach by more than the rounding errors of the predicate that it bounds.
inline constexpr double reachSlack = 0x1p-40;

/// The rectangle in doubles whose origin the optimiser cannot see. Otherwise g++ compares the integers behind
/// them with an unpredictable branch, where one instruction would take the lesser double.
template <RectLike R>
[[nodiscard]] RealRect opaqueRect(const R& rect) {
    const auto [x, y, width, height] = detail::rectCast<double>(rect);
    return {detail::rounded(x), detail::rounded(y), detail::rounded(width), detail::rounded(height)};
}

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

/// OpenCV's predicate: each of the four edges differs by at most
/// `eps * (min(width1, width2) + min(height1, height2)) / 2`.
struct SimilarRects {
    static constexpr bool symmetric = true;
    double eps;

    /// Throws `std::invalid_argument` unless `tolerance` is finite.
    SimilarRects(double tolerance) : eps(tolerance) {
        if (!std::isfinite(eps)) detail::refuse("eps is ", eps, ": it must be finite");
    }

    template <RectLike A, RectLike B>
    [[nodiscard]] bool operator()(const A& first, const B& second) const {
        const auto a = detail::opaqueRect(first);
        const auto b = detail::rectCast<double>(second);
        const double limit =
            eps * (detail::lesser(a.width, b.width) + detail::lesser(a.height, b.height)) * 0.5;
        const double across =
            detail::greater(std::abs((a.x + a.width) - (b.x + b.width)), std::abs(a.x - b.x));
        const double down =
            detail::greater(std::abs((a.y + a.height) - (b.y + b.height)), std::abs(a.y - b.y));
        // Among neighbours, a branch on each edge would be unpredictable. The second test only catches a NaN.
        return detail::greater(across, down) <= limit && down <= limit;
    }

    /// A margin outside each edge. Of two edges it is the inner one's margin that must span the gap, so a
    /// large rectangle does not reach the small ones inside it.
    template <RectLike R>
    [[nodiscard]] std::array<Interval, 4> reach(const R& rect) const {
        const auto [x, y, width, height] = detail::rectCast<double>(rect);
        const double margin = eps * (width + height) * (0.5 + detail::reachSlack);
        // A negative eps times a negative size is a tolerance that the other rectangle does not bound.
        if (eps < 0 && detail::lesser(width, height) < 0) {
            constexpr Interval all{-detail::infinity, detail::infinity};
            return {all, all, all, all};
        }
        const double right = x + width;
        const double bottom = y + height;
        return {{{x - margin, x}, {y - margin, y}, {right, right + margin}, {bottom, bottom + margin}}};
    }
};

/// The intersection over union exceeds a threshold. With 0, any common area will do.
class OverlappingRects {
public:
    static constexpr bool symmetric = true;

    /// Throws `std::invalid_argument` unless `threshold` is from 0 to 1.
    explicit OverlappingRects(double threshold)
        : threshold_(threshold), spread_((1 - threshold) / (1 + threshold) / 2) {
        if (!(threshold >= 0 && threshold <= 1)) {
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
    static constexpr bool symmetric = true;

    /// Throws `std::invalid_argument` unless `share` is above 0 and at most 1.
    explicit ContainedRects(double share = 1) : share_(share) {
        if (!(share > 0 && share <= 1)) {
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

namespace detail {

template <>
inline constexpr bool readsOnlyGeometry<SimilarRects> = true;
template <>
inline constexpr bool readsOnlyGeometry<OverlappingRects> = true;
template <>
inline constexpr bool readsOnlyGeometry<ContainedRects> = true;

}  // namespace detail
}  // namespace haarvest
