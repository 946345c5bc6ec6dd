#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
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

template <class Range>
concept Numbers = Items<Range> && Number<ItemOf<Range>>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// Unlike std::min and std::max, these take values and compile to one instruction. A NaN in `b` is ignored.
[[nodiscard]] constexpr double lesser(double a, double b) {
    return b < a ? b : a;
}

[[nodiscard]] constexpr double greater(double a, double b) {
    return b > a ? b : a;
}

[[noreturn]] inline void refuse(const char* before, double value, const char* after = "") {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(15);
    text << before << value << after;
    throw std::invalid_argument(text.str());
}

/// Labels are `int`, as OpenCV's are, which limits the number of items.
template <Items Range>
[[nodiscard]] int countOf(const Range& items) {
    const auto count = static_cast<std::size_t>(std::ranges::distance(items));
    if (count > static_cast<std::size_t>((std::numeric_limits<int>::max)())) {
        detail::refuse("cannot group ", static_cast<double>(count), " items: the limit is 2147483647");
    }
    return static_cast<int>(count);
}

/// Refuses coordinates that are not finite, and integers that need more than 32 bits.
template <Rects Range>
void checkRects(const Range& rects) {
    using Coordinate = CoordinateOf<ItemOf<Range>>;
    constexpr bool integral = std::integral<Coordinate>;
    if constexpr (!integral || sizeof(Coordinate) > 4) {
        constexpr double limit = integral ? 0x1p32 : (std::numeric_limits<double>::max)();
        double index = 0;
        for (const ItemOf<Range>& rect : rects) {
            const auto [x, y, width, height] = detail::rectCast<double>(rect);
            if (!(std::abs(x) <= limit && std::abs(y) <= limit && std::abs(width) <= limit &&
                  std::abs(height) <= limit)) {
                detail::refuse("box ", index,
                               integral ? " has an integer coordinate beyond 32 bits"
                                        : " has a coordinate that is not finite");
            }
            ++index;
        }
    }
}

/// Refuses scores that are not one number for each of `count` items.
template <Numbers Range>
void checkScores(const Range& scores, int count) {
    if (detail::countOf(scores) != count) detail::refuse("expected ", count, " scores, one for each box");
    const auto score = std::ranges::begin(scores);
    for (int i = 0; i < count; ++i) {
        if (std::isnan(static_cast<double>(score[i]))) detail::refuse("score ", i, " is not a number");
    }
}

}  // namespace haarvest::detail
