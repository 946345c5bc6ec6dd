#pragma once

// From marked objects to windows: the window's shape, the pixels kept of each object, and its random
// variants.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/training/training_set.hpp>
#include <vector>

namespace haarvest::detail {

struct WindowLayout {
    Size window;
    Rect object;  ///< where the object's box lies in the window
};

/// `values` must not be empty.
[[nodiscard]] inline double quantile(std::vector<double> values, double share) {
    const auto at =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

/// A window of the boxes' usual shape: large enough to show detail, and small enough to find most of them,
/// since nothing smaller than the window is found. If all have surroundings it takes in a margin, so that
/// features can see the outline.
[[nodiscard]] inline WindowLayout chooseWindow(const PictureList& pictures) {
    constexpr double usualSide = 25;
    constexpr double leastSide = 12;
    std::vector<double> aspects;
    std::vector<double> sides;
    bool surrounded = true;
    for (const Picture& picture : pictures.all()) {
        for (const Rect box : picture.labels.boxes) {
            aspects.push_back(static_cast<double>(box.width) / box.height);
            sides.push_back(std::sqrt(static_cast<double>(box.area())));
            surrounded = surrounded && box.size() != picture.size;
        }
    }
    const double stretch = std::sqrt(std::clamp(detail::quantile(aspects, 0.5), 1.0 / 8, 8.0));
    const double elongation = (std::max)(stretch, 1 / stretch);
    const double side = (std::max)(
        (std::min)(usualSide * std::sqrt(elongation), detail::quantile(sides, 0.05)), leastSide * elongation);
    const Size object{static_cast<int>(std::lround(side * stretch)),
                      static_cast<int>(std::lround(side / stretch))};
    const int margin = surrounded ? (std::min)(object.width, object.height) / 10 : 0;
    return {{object.width + 2 * margin, object.height + 2 * margin},
            {margin, margin, object.width, object.height}};
}

/// One object, centred in as much of its surroundings as variants need.
struct ObjectSample {
    GrayImage pixels;
    double zoom = 1;  ///< its pixels to one of the window
    std::size_t picture = 0;
    bool surrounded = false;
};

[[nodiscard]] inline std::vector<ObjectSample> cutObjects(const PictureList& pictures, WindowLayout layout,
                                                          Workers& workers) {
    const std::vector<Picture>& all = pictures.all();
    std::vector<std::size_t> first{0};
    for (const Picture& picture : all) first.push_back(first.back() + picture.labels.boxes.size());
    std::vector<ObjectSample> objects(first.back());

    // The scan shrinks without smoothing, so keep some finer detail for variants to pick up as it would.
    constexpr double keptPixels = 64e6;
    const double mostZoom =
        std::clamp(std::floor(std::sqrt(keptPixels / static_cast<double>(objects.size() + 1) /
                                        static_cast<double>(layout.window.area()))),
                   1.0, 3.0);
    workers.forEach(all.size(), [&](std::size_t index, std::size_t /*worker*/) {
        const Picture& picture = all[index];
        if (picture.labels.boxes.empty()) return;
        GrayImage loaded;
        const GrayView image = pictures.view(picture, loaded);
        ObjectSample* object = &objects[first[index]];
        for (const Rect box : picture.labels.boxes) {
            const double scale =
                std::sqrt(static_cast<double>(box.area()) / static_cast<double>(layout.object.area()));
            object->picture = index;
            object->surrounded = box.size() != picture.size;
            object->zoom = std::clamp(std::round(scale), 1.0, mostZoom);
            const int rim =
                object->surrounded ? 2 + (std::max)(layout.window.width, layout.window.height) / 10 : 0;
            const Size size{layout.window.width + 2 * rim, layout.window.height + 2 * rim};
            // The scan cannot stretch, so only a box with nothing around it is stretched to the window.
            const double width =
                size.width * (object->surrounded ? scale : 1.0 * box.width / layout.object.width);
            const double height =
                size.height * (object->surrounded ? scale : 1.0 * box.height / layout.object.height);
            const auto zoom = static_cast<int>(object->zoom);
            (object++)->pixels = detail::resample(
                image,
                Region{box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height},
                {size.width * zoom, size.height * zoom});
        }
    });
    return objects;
}

/// The object as it was marked.
[[nodiscard]] inline GrayImage plainWindow(const ObjectSample& object, Size window) {
    const Affine map{
        object.pixels.width() / 2.0, object.pixels.height() / 2.0, object.zoom, 0, 0, object.zoom};
    return detail::warp(object.pixels, map, window);
}

/// The object as the scan may meet it: between two steps and two scales, and a little turned.
[[nodiscard]] inline GrayImage movedWindow(const ObjectSample& object, Size window, bool mirrored,
                                           Random& random) {
    const double shift = (std::max)(0.8, 0.035 * std::sqrt(static_cast<double>(window.area())));
    const double scale = object.zoom * (1 + random.uniform(-0.04, 0.04));
    const double stretch = 1 + random.uniform(-0.03, 0.03);
    // The same turn moves the ends of a long window further.
    const double turn = random.uniform(-0.08, 0.08) * (std::min)(window.width, window.height) /
                        (std::max)(window.width, window.height);
    const double across = scale * stretch * (mirrored ? -1 : 1);
    const double down = scale / stretch;
    const double x = object.pixels.width() / 2.0 + object.zoom * random.uniform(-shift, shift);
    const double y = object.pixels.height() / 2.0 + object.zoom * random.uniform(-shift, shift);
    return detail::warp(object.pixels, {x, y, across, across * turn, -down * turn, down}, window);
}

/// The 27 windows nearest to the object, in a scan whose steps and scales lie anywhere.
[[nodiscard]] inline std::vector<GrayImage> scannedWindows(const ObjectSample& object, Size window,
                                                           std::uint64_t seed) {
    Random random(seed);
    std::vector<GrayImage> windows;
    const double nearest = object.zoom * random.uniform(0.955, 1.05);
    for (const double scale : {nearest / 1.1, nearest, nearest * 1.1}) {
        const double x = object.pixels.width() / 2.0 + scale * random.uniform(-0.5, 0.5);
        const double y = object.pixels.height() / 2.0 + scale * random.uniform(-0.5, 0.5);
        for (const double down : {-1, 0, 1}) {
            for (const double across : {-1, 0, 1}) {
                windows.push_back(detail::warp(
                    object.pixels, {x + across * scale, y + down * scale, scale, 0, 0, scale}, window));
            }
        }
    }
    return windows;
}

[[nodiscard]] inline double deviationOf(GrayView image) {
    std::int64_t sum = 0;
    std::int64_t squares = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            sum += image(x, y);
            squares += image(x, y) * image(x, y);
        }
    }
    const std::int64_t area = image.size().area();
    return std::sqrt(static_cast<double>(area * squares - sum * sum)) / static_cast<double>(area);
}

/// The window through another camera: softer or sharper, with another tone curve, side light and grain.
[[nodiscard]] inline GrayImage relit(GrayView window, Random& random) {
    const auto softness = static_cast<float>(random.uniform(-0.6, 0.6));
    const auto tone = static_cast<float>(random.uniform(-0.45, 0.45) / 255);
    const auto lightX = static_cast<float>(random.uniform(-0.2, 0.2) * 2 / window.width);
    const auto lightY = static_cast<float>(random.uniform(-0.2, 0.2) * 2 / window.height);
    const double rarely = std::pow(random.unit(), 3);
    constexpr double deviationOfByte = 74;
    const auto grain = static_cast<float>(rarely * 0.25 * detail::deviationOf(window) / deviationOfByte);
    GrayImage result(window.size());
    for (int y = 0; y < window.height; ++y) {
        const std::uint8_t* above = window.row((std::max)(y - 1, 0));
        const std::uint8_t* below = window.row((std::min)(y + 1, window.height - 1));
        const std::uint8_t* row = window.row(y);
        for (int x = 0; x < window.width; ++x) {
            const int around =
                above[x] + below[x] + row[(std::max)(x - 1, 0)] + row[(std::min)(x + 1, window.width - 1)];
            float value = static_cast<float>(row[x]) + softness * static_cast<float>(around - 4 * row[x]) / 4;
            value += tone * value * (255 - value);
            value *= 0.9F + lightX * static_cast<float>(2 * x - window.width) / 2 +
                     lightY * static_cast<float>(2 * y - window.height) / 2;
            value += grain * (static_cast<float>(random.next() >> 56U) - 127.5F);
            result(x, y) = static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
        }
    }
    return result;
}

/// A contrast gate that lets nearly all of these windows through: OpenCV's, unless some are flatter.
[[nodiscard]] inline double contrastGate(const std::vector<GrayImage>& windows) {
    std::vector<double> deviations;
    for (const GrayImage& window : windows) {
        if (window.width() < 3 || window.height() < 3) continue;
        deviations.push_back(
            detail::deviationOf(window.view().crop({1, 1, window.width() - 2, window.height() - 2})));
    }
    if (deviations.empty()) return 10;
    return std::clamp(std::floor(8 * detail::quantile(deviations, 0.005)) / 10, 0.5, 10.0);
}

}  // namespace haarvest::detail
