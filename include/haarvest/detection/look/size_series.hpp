#pragma once

// The layers in which a soft cascade looks for objects of a range of sizes, in detection and in mining.

#include <algorithm>
#include <cmath>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/detection/scan/pyramid.hpp>
#include <vector>

namespace haarvest::detail {

/// Sizes are roots of boxes' areas, in pixels.
struct SizeSeries {
    Size window;
    Rect object;
    int step = 1;
    double least = 0;
    double most = 0;
    double phase =
        0.85;  ///< the first layer's steps above `least`; it is the dearest, and finds smaller objects too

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
