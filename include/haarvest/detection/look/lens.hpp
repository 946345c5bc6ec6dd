#pragma once

// Windows cut around boxes. Here a box is in eighths of a pixel.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <haarvest/features/channels/cells.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/imaging/octaves.hpp>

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

/// Cuts `size` pixels in which `object` lies as nearly on `box` as whole pixels allow, and returns where it
/// lies.
inline Rect cutAround(const Octaves& picture, Rect box, Rect object, Size size, Planes& out) {
    const auto axis = [](std::int64_t from, std::int64_t length, std::int64_t pixels, std::int64_t wanted) {
        const std::int64_t fine = pixels * finePerPixel;
        const std::int64_t layer = std::clamp<std::int64_t>((2 * fine * wanted / length + 1) / 2, 1, 1 << 30);
        const std::int64_t twice = (2 * from + length) * layer / fine - wanted + 1;
        return std::pair(static_cast<int>(layer), static_cast<int>(twice >> 1));
    };
    const auto [width, x] = axis(box.x, box.width, picture.size().width, object.width);
    const auto [height, y] = axis(box.y, box.height, picture.size().height, object.height);
    picture.cut({width, height}, {x - object.x, y - object.y, size.width, size.height}, out);
    return detail::boxInPicture({x, y, object.width, object.height}, {width, height}, picture.size());
}

/// One thread's memory for the channels of one window at a time.
class Lens {
public:
    /// Cuts the pixels, and returns where the window's `object` lies.
    Rect aim(const Octaves& picture, Rect box, Size window, Rect object) {
        window_ = window;
        const Size all = needs.around(window);
        // Rows of whole vectors are the quickest to make.
        return detail::cutAround(
            picture, box, {object.x + needs.margin, object.y + needs.margin, object.width, object.height},
            {detail::roundUp(all.width, maxVectorBytes / 2), all.height}, pixels);
    }

    /// The channels of the pixels as they are now.
    [[nodiscard]] ChannelWindow focus() {
        const Size all = needs.around(window_);
        channels_.assign({pixels.view().crop({0, 0, all.width, all.height})});
        return channels_.window({needs.margin, needs.margin, window_.width, window_.height});
    }

    Planes pixels;

private:
    static constexpr PixelNeeds needs = detail::needsOf<Channels>();

    Size window_;
    Channels channels_;
};

}  // namespace haarvest::detail
