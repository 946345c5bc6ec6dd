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

}  // namespace detail

/// OpenCV's predicate: each of the four edges differs by at most
/// `eps * (min(width1, width2) + min(height1, height2)) / 2`.
struct SimilarRects {
    using Geometric = SimilarRects;
    static constexpr bool symmetric = true;
    double eps;

    /// Throws `std::invalid_argument` unless `tolerance` is finite.
    SimilarRects(double tolerance) : eps(tolerance) {
        if (!detail::isFinite(eps)) detail::refuse("eps is ", eps, ": it must be finite");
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

}  // namespace haarvest
