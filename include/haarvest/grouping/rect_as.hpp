#pragma once

#include <cmath>
#include <concepts>
#include <haarvest/core/geometry.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/rect_traits.hpp>
#include <limits>
#include <vector>

namespace haarvest {

/// The same box as another type, as in `rectAs<cv::Rect>(detection)`. For an integer type each coordinate is
/// rounded to the nearest. Throws `std::invalid_argument` if one is not finite or does not fit.
template <detail::WritableRect To, RectLike From>
    requires std::default_initializable<To>
[[nodiscard]] To rectAs(const From& from) {
    using Coordinate = detail::CoordinateOf<To>;
    using Limits = std::numeric_limits<Coordinate>;
    const auto fitted = [](double value) {
        if constexpr (std::integral<Coordinate>) value = std::rint(value);
        // The largest 64-bit integer rounds up as a double, so integers are compared with the one after it.
        const auto most = static_cast<double>((Limits::max)());
        const bool low = std::integral<Coordinate> ? value < most + 1 : value <= most;
        if (!(detail::isFinite(value) && low && value >= static_cast<double>(Limits::lowest()))) {
            detail::refuse("the coordinate ", value, " does not fit the type of the box");
        }
        return value;
    };
    const auto [x, y, width, height] = detail::rectCast<double>(from);
    To to{};
    detail::assignRect(to, {fitted(x), fitted(y), fitted(width), fitted(height)});
    return to;
}

namespace detail {

template <Rects Range>
[[nodiscard]] std::vector<Rect> toRects(const Range& boxes) {
    std::vector<Rect> rects;
    rects.reserve(static_cast<std::size_t>(detail::countOf(boxes)));
    for (const ItemOf<Range>& box : boxes) rects.push_back(haarvest::rectAs<Rect>(box));
    return rects;
}

}  // namespace detail
}  // namespace haarvest
