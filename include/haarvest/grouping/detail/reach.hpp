#pragma once

#include <array>
#include <cstddef>
#include <haarvest/grouping/detail/items.hpp>

namespace haarvest::detail {

inline constexpr std::size_t reachAxes = 4;

/// Every kind of reach in one form: an interval on each axis. Unused axes are [0, 0].
struct Reach {
    std::array<double, reachAxes> low;
    std::array<double, reachAxes> high;
};

inline constexpr Reach emptyReach{{infinity, infinity, infinity, infinity},
                                  {-infinity, -infinity, -infinity, -infinity}};

[[nodiscard]] inline bool meet(const Reach& a, const Reach& b) {
    const auto on = [&](std::size_t axis) {
        return static_cast<unsigned>(a.low[axis] <= b.high[axis]) &
               static_cast<unsigned>(b.low[axis] <= a.high[axis]);
    };
    return (on(0) & on(1)) != 0 && (on(2) & on(3)) != 0;
}

/// Intervals for the left, top, right and bottom edges of a rectangle, each running inwards from the edge.
/// Two of these are compared by `nest`, not by `meet`.
struct NestingReach : Reach {};

/// Whether one rectangle's edges lie outside the inner ends of the other's intervals.
[[nodiscard]] inline bool nest(const Reach& a, const Reach& b) {
    const auto encloses = [](const Reach& outer, const Reach& inner) {
        return outer.low[0] <= inner.high[0] && inner.low[2] <= outer.high[2] &&
               outer.low[1] <= inner.high[1] && inner.low[3] <= outer.high[3];
    };
    return encloses(a, b) || encloses(b, a);
}

/// A reach that meets whatever either does. A NaN in `b` is ignored.
[[nodiscard]] inline Reach hullOf(const Reach& a, const Reach& b) {
    const auto low = [&](std::size_t axis) { return detail::lesser(a.low[axis], b.low[axis]); };
    const auto high = [&](std::size_t axis) { return detail::greater(a.high[axis], b.high[axis]); };
    return {{low(0), low(1), low(2), low(3)}, {high(0), high(1), high(2), high(3)}};
}

}  // namespace haarvest::detail
