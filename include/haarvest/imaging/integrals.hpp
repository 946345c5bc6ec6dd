#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image.hpp>
#include <vector>

namespace haarvest {

namespace detail {

/// Whether a grid of `count` by `count` cells, of which `cell` is the top-left one, lies inside a window.
[[nodiscard]] constexpr bool gridFits(Rect cell, std::int64_t count, Size window) {
    return cell.x >= 0 && cell.y >= 0 && cell.width >= 0 && cell.height >= 0 &&
           cell.x + count * cell.width <= window.width && cell.y + count * cell.height <= window.height;
}

}  // namespace detail

/// One window of an integral image. Coordinates are relative to the window.
struct SumWindow {
    const std::uint32_t* sums = nullptr;  ///< at the top-left corner; entries wrap modulo 2^32
    std::ptrdiff_t stride = 0;
    Size size;

    /// The sum of the pixels in `r`.
    [[nodiscard]] std::uint32_t sum(Rect r) const {
        const std::uint32_t* top = sums + r.y * stride + r.x;
        const std::uint32_t* bottom = top + r.height * stride;
        return top[0] - top[r.width] - bottom[0] + bottom[r.width];
    }
};

/// An `ImagePreparation`: the sums of all upright rectangles.
class IntegralImage {
public:
    static constexpr std::size_t bytesPerPixel = 4;

    void assign(GrayView image) {
        assign(image, [](std::uint32_t pixel) { return pixel; });
    }

    /// Sums `term(pixel)` instead of the pixels.
    template <std::invocable<std::uint32_t> Term>
    void assign(GrayView image, Term term) {
        stride_ = image.width + 1;
        sums_.resize(static_cast<std::size_t>(stride_ * (image.height + 1)));
        std::fill_n(sums_.begin(), stride_, 0U);
        for (int y = 0; y < image.height; ++y) {
            const std::uint8_t* pixels = image.row(y);
            std::uint32_t* row = sums_.data() + (y + 1) * stride_;
            std::uint32_t running = row[0] = 0;
            for (int x = 0; x < image.width; ++x) {
                running += term(pixels[x]);
                row[x + 1] = row[x + 1 - stride_] + running;
            }
        }
    }

    [[nodiscard]] SumWindow window(Rect r) const {
        return {sums_.data() + r.y * stride_ + r.x, stride_, r.size()};
    }

private:
    std::vector<std::uint32_t> sums_;
    std::ptrdiff_t stride_ = 0;
};

/// A window with upright and tilted sums, and its contrast.
struct HaarWindow : SumWindow {
    const std::uint32_t* tiltedSums = nullptr;
    /// 1 / (area * standard deviation) of the window without its one-pixel border; 0 if that is flat.
    float gain = 0;

    /// The sum of the rectangle whose top corner is (x, y), whose width runs down to the right and whose
    /// height runs down to the left.
    [[nodiscard]] std::uint32_t tiltedSum(Rect r) const {
        const std::uint32_t* top = tiltedSums + r.y * stride + r.x;
        const std::ptrdiff_t right = r.width * (stride + 1);
        const std::ptrdiff_t left = r.height * (stride - 1);
        return top[0] - top[left] - top[right] + top[left + right];
    }

    [[nodiscard]] bool hasContrast(double deviation) const {
        const auto area = static_cast<double>(Size{size.width - 2, size.height - 2}.area());
        return gain > 0 && area * gain < 1 / (deviation > 0 ? deviation : 0.0);
    }
};

/// An `ImagePreparation`: upright sums, tilted sums and sums of squares.
class HaarIntegrals {
public:
    static constexpr std::size_t bytesPerPixel = 12;

    void assign(GrayView image) {
        sums_.assign(image);
        squares_.assign(image, [](std::uint32_t pixel) { return pixel * pixel; });
        assignTilted(image);
    }

    [[nodiscard]] HaarWindow window(Rect r) const {
        const SumWindow upright = sums_.window(r);
        const Rect inner{1, 1, r.width - 2, r.height - 2};
        float gain = 0;
        if (!inner.empty()) {
            const std::int64_t sum = upright.sum(inner);
            const std::int64_t spread = inner.area() * squares_.window(r).sum(inner) - sum * sum;
            if (spread > 0) gain = static_cast<float>(1 / std::sqrt(static_cast<double>(spread)));
        }
        return {upright, tilted_.data() + r.y * upright.stride + r.x, gain};
    }

private:
    /// Entry (X, Y) sums the triangle that opens upwards from pixel (X - 1, Y - 1). It is the two triangles
    /// diagonally above it, less their overlap, plus two pixels. At either edge the outer one is the overlap.
    void assignTilted(GrayView image) {
        const int width = image.width;
        const std::ptrdiff_t stride = width + 1;
        tilted_.assign(static_cast<std::size_t>(stride * (image.height + 1)), 0);
        for (int y = 0; y < image.height && width > 0; ++y) {
            std::uint32_t* row = tilted_.data() + (y + 1) * stride;
            const std::uint32_t* above = row - stride;
            const std::uint8_t* pixels = image.row(y);
            row[0] = above[1];
            if (y == 0) {
                std::copy_n(pixels, width, row + 1);
                continue;
            }
            const std::uint8_t* pixelsAbove = image.row(y - 1);
            for (int x = 1; x < width; ++x) {
                row[x] = above[x - 1] + above[x + 1] - above[x - stride] + pixels[x - 1] + pixelsAbove[x - 1];
            }
            row[width] = above[width - 1] + pixels[width - 1] + pixelsAbove[width - 1];
        }
    }

    IntegralImage sums_;
    IntegralImage squares_;
    std::vector<std::uint32_t> tilted_;
};

}  // namespace haarvest
