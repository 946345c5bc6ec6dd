#pragma once

// Which windows a search looks at: the layers of the pyramid, and the corners in each.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/scan/layer.hpp>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/simd/simd.hpp>
#include <limits>
#include <vector>

namespace haarvest::detail {

/// The picture shrunk by `scale`, with the corners of the windows that lie inside it.
[[nodiscard]] inline Layer layerAt(Size image, Size window, float scale, int step) {
    const auto shrunk = [&](int length) {
        return detail::nearestEven(detail::rounded(static_cast<float>(length) / scale));
    };
    const Size size{shrunk(image.width), shrunk(image.height)};
    return {scale, size, {0, 0, size.width - window.width + 1, size.height - window.height + 1}, step};
}

/// Lets the object cross each border by a twelfth of its size, and at most four pixels of the layer, so that
/// one at the border has windows on both sides of it. The windows inside the image stay where they were.
inline void reachOverBorder(Layer& layer, Size window, Rect object) {
    const auto overhang = [](int length) { return (std::min)((length + 6) / 12, 4); };
    const int left = detail::roundUp(object.x + overhang(object.width), layer.step);
    const int top = detail::roundUp(object.y + overhang(object.height), layer.step);
    const int right = window.width - object.x - object.width + overhang(object.width);
    const int bottom = window.height - object.y - object.height + overhang(object.height);
    layer.corners = {-left, -top, left + layer.corners.width + right, top + layer.corners.height + bottom};
}

inline void checkOptions(const DetectOptions& options) {
    detail::require(options.scaleFactor > 1 && detail::isFinite(options.scaleFactor),
                    "the scale factor must be a finite number above 1, not ", options.scaleFactor);
    detail::require(options.minNeighbors >= 0, "the least number of neighbours must not be negative, but is ",
                    options.minNeighbors);
    detail::require(!detail::isNaN(options.minScore), "the least score is not a number");
    const Size least = options.minSize;
    const Size most = options.maxSize;
    for (const Size limit : {least, most}) {
        detail::require(limit.width >= 0 && limit.height >= 0, "a size limit must not be negative, but is ",
                        limit.width, "x", limit.height);
    }
    detail::require(options.openCv || ((most.width == 0 || least.width <= most.width) &&
                                       (most.height == 0 || least.height <= most.height)),
                    "the minimum size ", least.width, "x", least.height, " exceeds the maximum size ",
                    most.width, "x", most.height);
    detail::require(options.region == Rect{} || !options.region.empty(),
                    "the region to search is empty: ", options.region.width, "x", options.region.height);
    detail::require(options.step >= 0 && options.step <= DetectOptions::maxStep,
                    "the step must be 0 (automatic) to ", DetectOptions::maxStep, ", not ", options.step);
    detail::require(options.stageLimit >= 0, "the stage limit must be 0 (none) or more, not ",
                    options.stageLimit);
    detail::require(std::ssize(options.scales) <= DetectOptions::maxScales, options.scales.size(),
                    " scales are over the limit of ", DetectOptions::maxScales);
    for (const double scale : options.scales) {
        detail::require(scale >= DetectOptions::minScale && detail::isFinite(scale),
                        "a scale must be a finite number of at least ", DetectOptions::minScale, ", not ",
                        scale);
    }
}

/// The part of an image that is searched.
[[nodiscard]] inline Rect regionOf(Size image, const DetectOptions& options) {
    const Rect whole{0, 0, image.width, image.height};
    return options.region == Rect{} ? whole : haarvest::intersection(options.region, whole);
}

/// Plans the layers of one search.
class Pyramid {
public:
    /// `object` is the part of the window that is reported. The options have been checked.
    Pyramid(Size image, Size window, Rect object, const DetectOptions& options, int cell = 1)
        : image_(image),
          window_(window),
          object_(object),
          options_(options),
          most_(options.maxSize),
          cell_(cell) {
        if (options.openCv && most_.empty()) most_ = image;
        if (options.openCv) return;
        most_.width = most_.width == 0 ? image.width : (std::min)(most_.width, image.width);
        most_.height = most_.height == 0 ? image.height : (std::min)(most_.height, image.height);
    }

    /// Leaves out layers that have no windows.
    void plan(std::vector<Layer>& layers) const {
        layers.clear();
        if (options_.scales.empty()) {
            listSeries(options_.openCv ? 1 : firstScale(), layers);
        } else {
            for (const double scale : options_.scales) {
                if (fitsImage(scale)) layers.push_back({static_cast<float>(scale)});
            }
            std::ranges::sort(layers, {}, &Layer::scale);
            layers.erase(std::ranges::unique(layers, {}, &Layer::scale).begin(), layers.end());
        }
        keepWithinLimits(layers);
        for (Layer& layer : layers) {
            // With no other scale to lend it neighbours, an object needs the finer step to gather enough.
            const bool fine = layer.scale >= 2 || (!options_.openCv && layers.size() == 1);
            const int step = options_.step != 0 ? options_.step : fine || cell_ > 1 ? 1 : 2;
            layer = detail::layerAt(image_, window_, layer.scale, detail::roundUp(step, cell_));
            if (options_.openCv) {
                loseLastRow(layer, layers[0].corners.width);
            } else {
                detail::reachOverBorder(layer, window_, object_);
            }
        }
        std::erase_if(layers, [](const Layer& layer) { return layer.corners.empty() || layer.size.empty(); });
    }

private:
    /// Whether the object, at this scale and once rounded, is no larger than the image.
    [[nodiscard]] bool fitsImage(double scale) const {
        const auto fits = [&](int length, int room) {
            return length * scale < 1e9 && detail::nearestEven(length * scale) <= room;
        };
        return fits(object_.width, image_.width) && fits(object_.height, image_.height);
    }

    [[nodiscard]] bool withinLimits(float scale) const {
        const Size size = detail::scaled(object_.size(), scale);
        return size.width >= options_.minSize.width && size.height >= options_.minSize.height &&
               size.width <= most_.width && size.height <= most_.height;
    }

    /// The scale of the minimum size, but below 1 only if the maximum size demands it.
    [[nodiscard]] double firstScale() const {
        const auto ratio = [&](Size size, double offset) {
            const double across = (size.width + offset) / object_.width;
            const double down = (size.height + offset) / object_.height;
            return std::array{(std::min)(across, down), (std::max)(across, down)};
        };
        constexpr int unlimited = (std::numeric_limits<int>::max)();
        const Size most{options_.maxSize.width == 0 ? unlimited : options_.maxSize.width,
                        options_.maxSize.height == 0 ? unlimited : options_.maxSize.height};
        // Between these two, a box rounds to a size within the limits.
        const double lowest = ratio(options_.minSize, -0.5)[1];
        const double highest = ratio(most, 0.5)[0];
        double scale = (std::max)(1.0, ratio(options_.minSize, 0)[1]);
        if (scale >= highest) scale = ratio(most, 0)[0];
        if (scale <= lowest) scale = (lowest + highest) / 2;
        return (std::max)(scale, DetectOptions::minScale);
    }

    void listSeries(double scale, std::vector<Layer>& layers) const {
        for (; fitsImage(scale); scale *= options_.scaleFactor) {
            const Size size = detail::scaled(object_.size(), static_cast<float>(scale));
            if (!options_.openCv && (size.width > most_.width || size.height > most_.height)) return;
            detail::require(std::ssize(layers) < DetectOptions::maxScales, "the scale factor gives over ",
                            DetectOptions::maxScales, " scales for an image of ", image_.width, "x",
                            image_.height, "; use a larger one");
            layers.push_back({static_cast<float>(scale)});
        }
    }

    /// If no scale is within the limits, OpenCV takes the one that is nearest to the minimum size.
    void keepWithinLimits(std::vector<Layer>& layers) const {
        if (layers.empty()) return;
        const Layer nearest = *std::ranges::min_element(layers, {}, [&](const Layer& layer) {
            const Size size = detail::scaled(object_.size(), layer.scale);
            const std::int64_t across = std::int64_t{size.width} - options_.minSize.width;
            const std::int64_t down = std::int64_t{size.height} - options_.minSize.height;
            return across * across + down * down;
        });
        std::erase_if(layers, [&](const Layer& layer) { return !withinLimits(layer.scale); });
        if (layers.empty() && options_.openCv) layers.push_back(nearest);
    }

    /// OpenCV cuts each layer into a number of bands that depends on the first layer's width, and the bands
    /// can fall one row short.
    static void loseLastRow(Layer& layer, int firstWidth) {
        const int bands = (std::max)(1, detail::ceilDiv(firstWidth, 32));
        const int band =
            layer.step * (std::max)(1, detail::ceilDiv(layer.corners.height / layer.step, bands));
        layer.corners.height =
            static_cast<int>((std::min)(std::int64_t{layer.corners.height}, std::int64_t{bands} * band));
    }

    Size image_;
    Size window_;
    Rect object_;
    const DetectOptions& options_;
    Size most_;
    int cell_;
};

}  // namespace haarvest::detail
