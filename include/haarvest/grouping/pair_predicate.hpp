#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <haarvest/grouping/detail/inheritance.hpp>
#include <haarvest/grouping/detail/reach.hpp>
#include <haarvest/grouping/rect_traits.hpp>

namespace haarvest {

/// The numbers from `low` to `high`, both included. Two intervals meet when neither's `low` exceeds the
/// other's `high`. An end may be infinite; an interval with a NaN meets nothing.
struct Interval {
    double low = 0;
    double high = 0;
};

/// Tells whether two items belong together. It is never called concurrently, nor on an item and itself.
/// Which pairs are asked about, and in what order, is unspecified.
template <class Predicate, class Item>
concept PairPredicate = requires(Predicate& predicate, const Item& item) { predicate(item, item) ? 1 : 0; };

/// Declares `static constexpr bool symmetric = true`: the order of the two items never matters, so each pair
/// is asked about at most once. An inherited declaration does not count.
template <class Predicate, class Item>
concept SymmetricPredicate = PairPredicate<Predicate, Item> && requires {
    requires bool { Predicate::symmetric };
} && !detail::Inherits<Predicate, detail::SymmetricMember>;

namespace detail {

template <std::size_t Axes>
    requires(Axes <= reachAxes)
[[nodiscard]] constexpr Reach toReach(const std::array<Interval, Axes>& intervals) {
    const auto axis = [&](std::size_t index) { return index < Axes ? intervals[index] : Interval{}; };
    return {{axis(0).low, axis(1).low, axis(2).low, axis(3).low},
            {axis(0).high, axis(1).high, axis(2).high, axis(3).high}};
}

[[nodiscard]] constexpr Reach toReach(std::same_as<Interval> auto interval) {
    return {{interval.low}, {interval.high}};
}

[[nodiscard]] constexpr NestingReach toReach(std::same_as<NestingReach> auto reach) {
    return reach;
}

[[nodiscard]] constexpr Reach toReach(Number auto key) {
    return {{static_cast<double>(key)}, {static_cast<double>(key)}};
}

[[nodiscard]] constexpr Reach toReach(const RectLike auto& rect) {
    const auto [x, y, width, height] = detail::rectCast<double>(rect);
    return {{x, y}, {x + width, y + height}};
}

}  // namespace detail

/// Has `reach(item)`, and promises to be false, in both orders, for two items whose reaches do not meet. Only
/// items that are close are then compared. A reach is one of:
///
/// - a number: a key, which meets only an equal key;
/// - an `Interval`, such as `{time, time + longestGap}`;
/// - a rectangle, which meets those that it overlaps or touches;
/// - a `std::array` of up to four `Interval`s, which must meet on every axis.
///
/// `reach` is called several times for an item, so it should be cheap, and must give the same answer. An
/// inherited `reach` does not count.
template <class Predicate, class Item>
concept ReachingPredicate =
    PairPredicate<Predicate, Item> && requires(Predicate& predicate, const Item& item) {
        detail::toReach(predicate.reach(item));
    } && !detail::Inherits<Predicate, detail::ReachMember<Item>>;

/// Declares a lambda or a function symmetric: `Symmetric{[](auto& a, auto& b) { ... }}`.
template <class Predicate>
struct Symmetric {
    static constexpr bool symmetric = true;
    Predicate predicate;

    template <class Item>
        requires PairPredicate<Predicate, Item>
    constexpr bool operator()(const Item& a, const Item& b) {
        return static_cast<bool>(predicate(a, b));
    }
};

template <class Predicate>
Symmetric(Predicate) -> Symmetric<Predicate>;

namespace detail {

/// Whether the predicate treats all items with the same rectangle alike. The library's own say so by naming
/// themselves `Geometric`, which a derived one, that may well look at more, does not.
template <class Predicate>
inline constexpr bool readsOnlyGeometry =
    requires { requires std::same_as<typename Predicate::Geometric, Predicate>; };

/// A function from an item to its `Reach`. It borrows the predicate.
template <class Item, ReachingPredicate<Item> Predicate>
[[nodiscard]] constexpr auto reachFunction(Predicate& predicate) {
    return [&predicate](const Item& item) { return detail::toReach(predicate.reach(item)); };
}

/// Whether the predicate holds in either order.
template <class Item, PairPredicate<Item> Predicate>
[[nodiscard]] constexpr bool related(Predicate& predicate, const Item& a, const Item& b) {
    static_assert(
        requires { detail::toReach(predicate.reach(a)); } || !requires { predicate.reach(a); },
        "reach() must return a number, an Interval, a rectangle or an array of up to four Intervals");
    if constexpr (SymmetricPredicate<Predicate, Item>) {
        return static_cast<bool>(predicate(a, b));
    } else {
        return predicate(a, b) || predicate(b, a);
    }
}

}  // namespace detail
}  // namespace haarvest
