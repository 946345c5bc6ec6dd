#pragma once

#include <algorithm>
#include <cmath>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/imaging/image.hpp>

namespace haarvest {
namespace detail {

/// A target pixel takes `256 - weight` parts of source pixel `index` and `weight` parts of the next.
struct Tap {
    int index = 0;
    int weight = 0;
};

[[nodiscard]] inline Tap tapAt(int target, int sourceLength, int targetLength) {
    const double ratio = 1 / (static_cast<double>(targetLength) / sourceLength);
    const double position = detail::rounded(ratio * (target + 0.5)) - 0.5;
    if (position < 0) return {};
    if (position >= sourceLength - 1) return {sourceLength - 1, 0};
    const int index = static_cast<int>(position);
    return {index, static_cast<int>(std::lrint(256 * (position - index)))};
}

/// Makes `out` that region of `resize(source, layer)`.
inline void resizeRegion(GrayView source, Size layer, Rect region, GrayImage& out) {
    out.reshape(region.size());
    for (int x = 0; x < region.width; ++x) {
        const Tap column = detail::tapAt(region.x + x, source.width, layer.width);
        const int next = (std::min)(column.index + 1, source.width - 1);
        for (int y = 0; y < region.height; ++y) {
            const Tap row = detail::tapAt(region.y + y, source.height, layer.height);
            const auto blend = [&](int at) {
                return source(column.index, at) * (256 - column.weight) + source(next, at) * column.weight;
            };
            const int sum = blend(row.index) * (256 - row.weight) +
                            blend((std::min)(row.index + 1, source.height - 1)) * row.weight;
            out(x, y) = static_cast<std::uint8_t>((sum + 32768) >> 16);
        }
    }
}

}  // namespace detail

/// Bilinear resampling without smoothing, equal to OpenCV's `INTER_LINEAR_EXACT`.
[[nodiscard]] inline GrayImage resize(GrayView source, Size size) {
    detail::require(!source.size().empty() || size.empty(), "an empty image cannot be resized");
    GrayImage resized;
    detail::resizeRegion(source, size, {0, 0, size.width, size.height}, resized);
    return resized;
}

}  // namespace haarvest
