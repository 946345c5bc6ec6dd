#pragma once

// The layers in which a soft cascade looks for objects of a range of sizes, in detection and in mining.

#include <algorithm>
#include <cmath>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/scan/pyramid.hpp>
#include <limits>
#include <vector>

namespace haarvest::detail {

/// The root of a limit's area. If it gives one side only, the other follows the shape of `object`.
[[nodiscard]] inline double sizeOfLimit(Size limit, Size object) {
    if (!limit.empty()) return std::sqrt(static_cast<double>(limit.area()));
    return std::sqrt(static_cast<double>(object.area())) *
           (std::max)(1.0 * limit.width / object.width, 1.0 * limit.height / object.height);
}

/// Sizes are roots of boxes' areas, in pixels.
struct SizeSeries {
    Size window;
    Rect object;
    int step = 1;
    double least = 0;
    double most = 0;
    /// The first layer's steps above `least`. It is the dearest, and finds smaller objects too.
    double phase = 0.85;

    /// Puts the user's limits in place of the model's, be they wider or narrower.
    void limitBy(const DetectOptions& options) {
        const double smallest = DetectOptions::minScale * std::sqrt(static_cast<double>(object.area()));
        const bool hasLeast = options.minSize != Size{};
        const bool hasMost = options.maxSize != Size{};
        if (hasLeast) least = (std::max)(sizeOfLimit(options.minSize, object.size()), smallest);
        if (hasMost) most = (std::max)(sizeOfLimit(options.maxSize, object.size()), smallest);
        if (least > most && hasLeast && !hasMost) most = std::numeric_limits<double>::infinity();
        if (least > most) least = (std::max)(most / 2, smallest);
    }

    /// The object's centre may lie anywhere in the picture, since a box is cut off at the border.
    void plan(Size picture, std::vector<Layer>& layers) const {
        layers.clear();
        const double side = std::sqrt(static_cast<double>(object.area()));
        const int left = object.x + object.width / 2;
        const int top = object.y + object.height / 2;
        for (double size = sizeAt(phase), index = 1; layers.empty() || size <= most;
             size = sizeAt(phase + index++)) {
            Layer layer =
                detail::layerAt(picture, window, static_cast<float>((std::min)(size, most) / side), step);
            if (2 * layer.size.width < object.width || 2 * layer.size.height < object.height ||
                layer.size.empty())
                return;
            layer.corners = {-left, -top, layer.size.width + 1, layer.size.height + 1};
            layers.push_back(layer);
        }
    }

    [[nodiscard]] double sizeAt(double index) const {
        return least * std::exp2(index / ChannelModel::sizesPerOctave);
    }
};

}  // namespace haarvest::detail
