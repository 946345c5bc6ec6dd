#pragma once

// Boxes in eighths of a pixel. The embedded detector uses this too.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <utility>

namespace haarvest::detail {

inline constexpr int finePerPixel = 8;

[[nodiscard]] inline Rect toFine(Rect box) {
    return {box.x * finePerPixel, box.y * finePerPixel, box.width * finePerPixel, box.height * finePerPixel};
}

[[nodiscard]] inline Rect toPixels(Rect fine) {
    const auto nearest = [](std::int64_t at) {
        return static_cast<int>((at + finePerPixel / 2) / finePerPixel);
    };
    return {nearest(fine.x), nearest(fine.y), nearest(fine.right()) - nearest(fine.x),
            nearest(fine.bottom()) - nearest(fine.y)};
}

/// The root of the area, in pixels.
[[nodiscard]] inline double sizeOf(Rect fine) {
    return std::sqrt(static_cast<double>(fine.area())) / finePerPixel;
}

/// The part inside a picture, but at least two pixels each way.
[[nodiscard]] inline Rect clipped(Rect fine, Size picture) {
    const auto cut = [](std::int64_t from, std::int64_t to, int pixels) {
        const std::int64_t end = std::int64_t{pixels} * finePerPixel;
        const std::int64_t least = (std::min)(end, std::int64_t{2} * finePerPixel);
        const std::int64_t start = std::clamp<std::int64_t>(from, 0, end - least);
        return std::pair(static_cast<int>(start),
                         static_cast<int>(std::clamp(to, start + least, end) - start));
    };
    const auto [x, width] = cut(fine.x, fine.right(), picture.width);
    const auto [y, height] = cut(fine.y, fine.bottom(), picture.height);
    return {x, y, width, height};
}

/// A rectangle of a layer, as a box in the picture.
[[nodiscard]] inline Rect boxInPicture(Rect inLayer, Size layer, Size picture) {
    const auto across = [&](int at) {
        return static_cast<int>(std::int64_t{at} * finePerPixel * picture.width / layer.width);
    };
    const auto down = [&](int at) {
        return static_cast<int>(std::int64_t{at} * finePerPixel * picture.height / layer.height);
    };
    return {across(inLayer.x), down(inLayer.y), (std::max)(across(inLayer.width), 1),
            (std::max)(down(inLayer.height), 1)};
}

/// Whether a box in pixels is within limits, of which a side of 0 sets none.
[[nodiscard]] inline bool isListed(Rect box, Size least, Size most) {
    return !box.empty() && box.width >= least.width && box.height >= least.height &&
           (most.width == 0 || box.width <= most.width) && (most.height == 0 || box.height <= most.height);
}

/// Where to cut a window out of a resized picture.
struct Aim {
    Size layer;
    int x;  ///< of the window in the layer
    int y;
    Rect seen;  ///< where the window's object then lies in the picture
};

/// Lays a window's `object` as nearly on `box` as whole pixels allow.
[[nodiscard]] inline Aim aimAt(Rect box, Rect object, Size picture) {
    const auto axis = [](std::int64_t from, std::int64_t length, std::int64_t pixels, std::int64_t wanted) {
        const std::int64_t fine = pixels * finePerPixel;
        const std::int64_t layer = std::clamp<std::int64_t>((2 * fine * wanted / length + 1) / 2, 1, 1 << 30);
        const std::int64_t twice = (2 * from + length) * layer / fine - wanted + 1;
        return std::pair(static_cast<int>(layer), static_cast<int>(twice >> 1));
    };
    const auto [width, x] = axis(box.x, box.width, picture.width, object.width);
    const auto [height, y] = axis(box.y, box.height, picture.height, object.height);
    return {{width, height},
            x - object.x,
            y - object.y,
            detail::boxInPicture({x, y, object.width, object.height}, {width, height}, picture)};
}

}  // namespace haarvest::detail
