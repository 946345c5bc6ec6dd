#pragma once

#include <algorithm>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/core/geometry.hpp>

namespace haarvest::detail {

/// A length in the image, for one in a layer. OpenCV multiplies in single precision.
[[nodiscard]] inline int scaled(int length, float scale) {
    return detail::nearestEven(detail::rounded(static_cast<float>(length) * scale));
}

[[nodiscard]] inline Size scaled(Size size, float scale) {
    return {detail::scaled(size.width, scale), detail::scaled(size.height, scale)};
}

struct Layer {
    float scale = 1;
    Size size{};
    Rect corners{};  ///< of the windows; it may reach outside the layer
    int step = 1;
};

/// Moves a box that sticks out of a picture, so that it keeps its size.
[[nodiscard]] inline Rect movedInside(Rect box, Size picture) {
    return {(std::max)(0, (std::min)(box.x, picture.width - box.width)),
            (std::max)(0, (std::min)(box.y, picture.height - box.height)), box.width, box.height};
}

}  // namespace haarvest::detail
