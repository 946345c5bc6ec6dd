#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/grouping/rect_traits.hpp>
#include <iterator>
#include <limits>

namespace haarvest::detail {

template <class Range>
using IteratorOf = decltype(std::ranges::begin(std::declval<const Range&>()));

/// A random-access range, spelt without <ranges>, which is slow to compile.
template <class Range>
concept Items = std::random_access_iterator<IteratorOf<Range>> &&
                requires(const Range& range) { std::ranges::end(range); };

template <Items Range>
using ItemOf = std::iter_value_t<IteratorOf<Range>>;

template <class Range>
concept Rects = Items<Range> && RectLike<ItemOf<Range>>;

/// A container such as `std::vector` or `std::deque`, whose rectangles can be replaced by fewer.
template <class List>
concept RectList = Rects<List> && WritableRect<ItemOf<List>> &&
                   requires(List& list) { list.erase(list.begin(), list.end()); };

template <class Range>
concept Numbers = Items<Range> && Number<ItemOf<Range>>;

#if __FINITE_MATH_ONLY__
inline constexpr double infinity = (std::numeric_limits<double>::max)();
#else
inline constexpr double infinity = std::numeric_limits<double>::infinity();
#endif

// Unlike std::min and std::max, these compile to one instruction, on vectors too. A NaN in `b` is ignored.
template <class T>
[[nodiscard]] constexpr T lesser(T a, std::type_identity_t<T> b) {
    return b < a ? b : a;
}

template <class T>
[[nodiscard]] constexpr T greater(T a, std::type_identity_t<T> b) {
    return b > a ? b : a;
}

/// Narrows the types of its parts, so that the formatting is compiled twice and not for each message.
template <Number Value>
[[noreturn]] void refuse(const char* before, Value value, const char* after = "") {
    using Printed = std::conditional_t<std::integral<Value>, long long, double>;
    detail::fail<std::invalid_argument>(before, static_cast<Printed>(value), after);
}

/// Labels are `int`, as OpenCV's are, which limits the number of items.
inline int checkedCount(std::size_t count) {
    if (count > static_cast<std::size_t>((std::numeric_limits<int>::max)())) {
        detail::refuse("cannot group ", count, " items: the limit is 2147483647");
    }
    return static_cast<int>(count);
}

template <Items Range>
[[nodiscard]] int countOf(const Range& items) {
    return detail::checkedCount(static_cast<std::size_t>(std::ranges::distance(items)));
}

/// Refuses coordinates that are not finite, and integers that need more than 32 bits.
template <Rects Range>
void checkRects(const Range& rects) {
    using Coordinate = CoordinateOf<ItemOf<Range>>;
    constexpr bool integral = std::integral<Coordinate>;
    if constexpr (!integral || sizeof(Coordinate) > 4) {
        constexpr double limit = integral ? 0x1p32 : (std::numeric_limits<double>::max)();
        std::size_t index = 0;
        for (const ItemOf<Range>& rect : rects) {
            const auto [x, y, width, height] = detail::rectCast<double>(rect);
            const auto fits = [](double value) {
                return detail::magnitudeBits(value) <= detail::magnitudeBits(limit);
            };
            if (!(fits(x) && fits(y) && fits(width) && fits(height))) {
                detail::refuse("box ", index,
                               integral ? " has an integer coordinate beyond 32 bits"
                                        : " has a coordinate that is not finite");
            }
            ++index;
        }
    }
}

/// The nearest box that `Coordinate` can hold. A refusal names `member`, one of the boxes that it came from.
template <class Coordinate>
[[nodiscard]] RealRect nearestRect(const RealRect& box, int member) {
    using Limits = std::numeric_limits<Coordinate>;
    const auto nearest = [member](double value) {
        if constexpr (std::integral<Coordinate>) value = std::rint(value);
        if (!detail::isWithin(value, static_cast<double>(Limits::lowest()),
                              static_cast<double>((Limits::max)()))) {
            detail::refuse("the merged box of the group of box ", member, " does not fit its type");
        }
        return static_cast<double>(static_cast<Coordinate>(value));
    };
    return {nearest(box.x), nearest(box.y), nearest(box.width), nearest(box.height)};
}

/// Refuses scores that are not one number for each of `count` items.
template <Numbers Range>
void checkScores(const Range& scores, int count) {
    if (detail::countOf(scores) != count) detail::refuse("expected ", count, " scores, one for each box");
    const auto score = std::ranges::begin(scores);
    for (int i = 0; i < count; ++i) {
        if (detail::isNaN(static_cast<double>(score[i]))) detail::refuse("score ", i, " is not a number");
    }
}

}  // namespace haarvest::detail
