#pragma once

// From marked objects to windows: the pixels kept of each object, and its random variants.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/training/objects/window_layout.hpp>
#include <iterator>
#include <vector>

namespace haarvest::detail {

/// One object, in as much of its surroundings as variants need.
struct ObjectSample {
    GrayImage pixels;
    Affine place;  ///< of the window in them
    Rect box;
    std::size_t picture = 0;
    bool surrounded = false;
    int source = 0;
};

[[nodiscard]] inline std::vector<const ObjectSample*> addressesOf(const std::vector<ObjectSample>& objects) {
    std::vector<const ObjectSample*> addresses(objects.size());
    std::ranges::transform(objects, addresses.begin(), [](const ObjectSample& object) { return &object; });
    return addresses;
}

/// The scan shrinks without smoothing, so up to `mostZoom` an object keeps its very pixels, for variants to
/// pick up their noise as the scan would.
[[nodiscard]] inline ObjectSample cutObject(GrayView image, Rect box, const WindowLayout& layout,
                                            double mostZoom) {
    const double scale =
        std::sqrt(static_cast<double>(box.area()) / static_cast<double>(layout.object.area()));
    if (box.size() == image.size()) {
        // The scan cannot stretch, so only a box with nothing around it is stretched to the window.
        const double zoom = std::floor(std::clamp(scale + 0.5, 1.0, mostZoom));
        const double width = 1.0 * layout.window.width * box.width / layout.object.width;
        const double height = 1.0 * layout.window.height * box.height / layout.object.height;
        const Size size{layout.window.width * static_cast<int>(zoom),
                        layout.window.height * static_cast<int>(zoom)};
        return {detail::resample(
                    image,
                    Region{box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height},
                    size),
                {size.width / 2.0, size.height / 2.0, zoom, 0, 0, zoom},
                box};
    }
    // Nor does it enlarge, so an object below the window's size keeps its own.
    const double zoom = std::clamp(scale, 1.0, mostZoom);
    const double step = (std::max)(scale / zoom, 1.0);
    const double rim = 4 + (std::max)(layout.window.width, layout.window.height) / 2.0;
    const Size size{static_cast<int>((layout.window.width + rim) * zoom),
                    static_cast<int>((layout.window.height + rim) * zoom)};
    const double x = box.x + box.width / 2.0;
    const double y = box.y + box.height / 2.0;
    const Region region{std::round(x - size.width * step / 2), std::round(y - size.height * step / 2),
                        size.width * step, size.height * step};
    return {detail::resample(image, region, size),
            {(x - region.x) / step, (y - region.y) / step, zoom, 0, 0, zoom},
            box,
            0,
            true};
}

/// Leaves out those that are too small to be found.
[[nodiscard]] inline std::vector<ObjectSample> cutObjects(const PictureList& pictures,
                                                          const WindowLayout& layout,
                                                          const WindowRecipe& recipe, Workers& workers) {
    constexpr double withRim = 2.5;
    const double each = recipe.keptPixels / static_cast<double>(pictures.objects() + 1) / withRim;
    const double mostZoom =
        std::clamp(std::sqrt(each / static_cast<double>(layout.window.area())), 1.0, recipe.mostZoom);
    std::vector<std::vector<ObjectSample>> cut(pictures.all().size());
    workers.forEach(cut.size(), [&](std::size_t index, std::size_t /*worker*/) {
        const Picture& picture = pictures.all()[index];
        if (picture.labels.boxes.empty()) return;
        GrayImage loaded;
        const GrayView image = pictures.view(picture, loaded);
        for (const Rect box : picture.labels.boxes) {
            if (!layout.isTooSmall(picture, box, recipe))
                cut[index].emplace_back(detail::cutObject(image, box, layout, mostZoom)).picture = index;
        }
    });
    std::vector<ObjectSample> objects;
    for (std::vector<ObjectSample>& some : cut) std::ranges::move(some, std::back_inserter(objects));
    return objects;
}

/// The object as it was marked.
[[nodiscard]] inline GrayImage plainWindow(const ObjectSample& object, Size window) {
    return detail::warp(object.pixels, object.place, window);
}

/// The object as the scan may meet it: between two steps and two scales, and a little turned.
[[nodiscard]] inline GrayImage movedWindow(const ObjectSample& object, Size window, bool mirrored,
                                           const Augmentation& limits, Random& random) {
    const double zoom = object.place.rightX;
    const double shift =
        (std::max)(limits.leastShift, limits.shift * std::sqrt(static_cast<double>(window.area())));
    const double scale = zoom * (1 + random.uniform(-limits.scale, limits.scale));
    const double stretch = 1 + random.uniform(-limits.stretch, limits.stretch);
    // The same turn moves the ends of a long window further.
    const double turn = random.uniform(-limits.turn, limits.turn) * (std::min)(window.width, window.height) /
                        (std::max)(window.width, window.height);
    const double across = scale * stretch * (mirrored ? -1 : 1);
    const double down = scale / stretch;
    const double x = object.place.centreX + zoom * random.uniform(-shift, shift);
    const double y = object.place.centreY + zoom * random.uniform(-shift, shift);
    return detail::warp(object.pixels, {x, y, across, across * turn, -down * turn, down}, window);
}

/// The window through another camera: softer or sharper, with another tone curve, side light and grain.
[[nodiscard]] inline GrayImage relit(GrayView window, const Augmentation& limits, Random& random) {
    const auto softness = static_cast<float>(random.uniform(-limits.softness, limits.softness));
    const auto tone = static_cast<float>(random.uniform(-limits.tone, limits.tone) / 255);
    const auto lightX =
        static_cast<float>(random.uniform(-limits.sideLight, limits.sideLight) * 2 / window.width);
    const auto lightY =
        static_cast<float>(random.uniform(-limits.sideLight, limits.sideLight) * 2 / window.height);
    const double rarely = std::pow(random.unit(), 3);
    constexpr double deviationOfByte = 74;
    const auto grain =
        static_cast<float>(rarely * limits.grain * detail::deviationOf(window) / deviationOfByte);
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
