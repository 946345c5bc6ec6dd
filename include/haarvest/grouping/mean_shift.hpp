#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/mean_shift.hpp>
#include <haarvest/grouping/rect_traits.hpp>
#include <utility>
#include <vector>

namespace haarvest {
namespace detail {

template <class T>
concept SizeLike = Number<decltype(T::width)> && Number<decltype(T::height)>;

/// The window at a mode's centre and scale, truncated in OpenCV's manner if `integral`.
[[nodiscard]] inline RealRect windowAt(const ScalePoint& point, double width, double height, bool integral) {
    const auto cut = [integral](double value) {
        return integral ? std::trunc(value) : detail::rounded(value);
    };
    const double scale = std::exp(point[2]);
    width = cut(width * scale);
    height = cut(height * scale);
    return {cut(point[0] - cut(width / 2)), cut(point[1] - cut(height / 2)), width, height};
}

}  // namespace detail

/// OpenCV's mean-shift grouping, meant for detections of one window size at many scales. Each rectangle's
/// centre and scale climb to a mode of their weighted density. `rects` is replaced by the window at each mode
/// whose density exceeds `detectThreshold`, and `foundWeights` by those densities. Time is proportional to
/// the number of pairs of detections that lie near each other.
///
/// Throws `std::invalid_argument`, and changes nothing, unless each rectangle has a finite weight and a
/// finite scale above 0, the window's sides are above 0, and the results fit the rectangles' type.
template <detail::RectList List, detail::SizeLike WindowSize = Size>
void groupRectangles_meanshift(List& rects, std::vector<double>& foundWeights,
                               const std::vector<double>& foundScales, double detectThreshold = 0,
                               WindowSize winDetSize = {64, 128}) {
    using Box = detail::ItemOf<List>;
    constexpr bool integral = std::integral<detail::CoordinateOf<Box>>;
    const int count = detail::countOf(rects);
    if (detail::countOf(foundWeights) < count || detail::countOf(foundScales) < count) {
        detail::refuse("expected ", count, " weights and scales, one of each for each rectangle");
    }
    const auto windowWidth = static_cast<double>(winDetSize.width);
    const auto windowHeight = static_cast<double>(winDetSize.height);
    if (!(windowWidth > 0 && windowHeight > 0))
        detail::fail<std::invalid_argument>("the window's sides must be above 0");
    if (detail::isNaN(detectThreshold))
        detail::fail<std::invalid_argument>("detectThreshold is not a number");
    detail::checkRects(rects);

    detail::MeanShift density;
    for (int i = 0; i < count; ++i) {
        const double weight = foundWeights.data()[i];
        const double scale = foundScales.data()[i];
        if (!detail::isFinite(weight)) detail::refuse("weight ", i, " is not finite");
        if (!(scale > 0 && detail::isFinite(scale)))
            detail::refuse("scale ", i, " must be finite and above 0");
        const auto [x, y, width, height] = detail::rectCast<double, Box>(rects.begin()[i]);
        const auto snap = [](double value) { return integral ? std::rint(value) : value; };
        density.add({snap(x + width / 2), snap(y + height / 2), std::log(scale)}, weight);
    }

    std::vector<Box> boxes;
    std::vector<double> weights;
    for (const detail::Mode& mode : density.findModes()) {
        if (!(mode.weight > detectThreshold)) continue;
        const detail::RealRect window = detail::windowAt(mode.point, windowWidth, windowHeight, integral);
        boxes.push_back(rects.begin()[mode.origin]);
        detail::assignRect(boxes.back(), detail::nearestRect<detail::CoordinateOf<Box>>(window, mode.origin));
        weights.push_back(mode.weight);
    }
    rects.erase(std::move(boxes.begin(), boxes.end(), rects.begin()), rects.end());
    foundWeights = std::move(weights);
}

}  // namespace haarvest
