#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/warp.hpp>

namespace haarvest::detail {

/// Where red, green and blue lie in a pixel.
[[nodiscard]] constexpr std::array<int, 3> rgbOffsets(PixelFormat format) {
    if (format == PixelFormat::gray) return {0, 0, 0};
    if (format == PixelFormat::bgr || format == PixelFormat::bgra) return {2, 1, 0};
    return {0, 1, 2};
}

/// All 255 for a picture without alpha.
[[nodiscard]] inline GrayImage alphaOf(ImageView image) {
    GrayImage alpha(image.size(), 255);
    for (int y = 0; y < alpha.height() && detail::bytesPerPixel(image.format()) == 4; ++y) {
        for (int x = 0; x < alpha.width(); ++x) alpha(x, y) = image.row(y)[4 * x + 3];
    }
    return alpha;
}

/// A cut-out, ready to be pasted at any size. Its colours are multiplied by its alpha, so that hidden ones
/// leave no fringe.
class Sprite {
public:
    Sprite() = default;

    Sprite(ImageView image, int longestSide) {
        detail::require(!image.size().empty(), "a sprite is empty");
        const GrayImage alpha = detail::alphaOf(image);
        const Rect box = boxOf(alpha);
        const double scale = (std::min)(1.0, 1.0 * longestSide / (std::max)(box.width, box.height));
        isShrunk_ = scale < 1;
        alpha_ = haarvest::resample(alpha, box, scaled(box.size(), scale));
        const int step = detail::bytesPerPixel(image.format());
        GrayImage plane(image.size());
        for (std::size_t color = 0; color < 3; ++color) {
            const int offset = detail::rgbOffsets(image.format())[color];
            for (int y = 0; y < plane.height(); ++y) {
                for (int x = 0; x < plane.width(); ++x)
                    plane(x, y) = static_cast<std::uint8_t>(
                        (image.row(y)[step * x + offset] * alpha(x, y) + 127) / 255);
            }
            colors_[color] = haarvest::resample(plane, box, alpha_.size());
        }
    }

    /// A small sprite is mostly seen pixel for pixel, and a detector must have room below that size. A large
    /// one tells nothing of the size that it will have.
    [[nodiscard]] Size randomSize(Random& random) const {
        if (isShrunk_) return scaled(alpha_.size(), random.uniform(0.3, 1));
        return random.below(3) == 0 ? alpha_.size() : scaled(alpha_.size(), random.uniform(0.8, 1.4));
    }

    /// `box` must lie inside `rgb`.
    void paste(Image& rgb, Rect box) const {
        const Rect whole{0, 0, alpha_.width(), alpha_.height()};
        const GrayImage alpha = haarvest::resample(alpha_, whole, box.size());
        for (std::size_t color = 0; color < 3; ++color) {
            const GrayImage plane = haarvest::resample(colors_[color], whole, box.size());
            for (int y = 0; y < box.height; ++y) {
                std::uint8_t* to = rgb.row(box.y + y) + 3 * box.x + color;
                for (int x = 0; x < box.width; ++x) {
                    const int under = (to[3 * x] * (255 - alpha(x, y)) + 127) / 255;
                    to[3 * x] = static_cast<std::uint8_t>((std::min)(plane(x, y) + under, 255));
                }
            }
        }
    }

private:
    static Size scaled(Size size, double scale) {
        const auto side = [&](int length) {
            return (std::max)(static_cast<int>(std::lround(length * scale)), 1);
        };
        return {side(size.width), side(size.height)};
    }

    /// The whole picture, as for any crop; but just the visible part if that is less than a quarter of it.
    static Rect boxOf(GrayView alpha) {
        int left = alpha.width;
        int top = alpha.height;
        int right = 0;
        int bottom = 0;
        for (int y = 0; y < alpha.height; ++y) {
            for (int x = 0; x < alpha.width; ++x) {
                if (alpha(x, y) < 32) continue;
                left = (std::min)(left, x);
                top = (std::min)(top, y);
                right = (std::max)(right, x + 1);
                bottom = y + 1;
            }
        }
        const Rect visible{left, top, right - left, bottom - top};
        const bool isPadded = !visible.empty() && 4 * visible.area() < alpha.size().area();
        return isPadded ? visible : Rect{0, 0, alpha.width, alpha.height};
    }

    std::array<GrayImage, 3> colors_;
    GrayImage alpha_;
    bool isShrunk_ = false;
};

}  // namespace haarvest::detail
