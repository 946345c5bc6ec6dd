#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/integrals.hpp>
#include <vector>

namespace haarvest {

/// One window of gradient magnitudes, summed by orientation.
struct GradientWindow {
    /// Bin b covers the directions from 20 b + 10 to 20 b + 30 degrees, modulo 180.
    static constexpr int bins = 9;
    /// Magnitudes are summed as whole multiples of 1 / resolution, so sums do not depend on the origin.
    static constexpr int resolution = 64;

    SumWindow first;  ///< bin 0; the other bins and then the total follow
    std::ptrdiff_t planeSize = 0;

    /// The summed magnitude in `r` of one bin or, by default, of all.
    [[nodiscard]] float magnitude(Rect r, int bin = bins) const {
        const SumWindow plane{first.sums + bin * planeSize, first.stride, first.size};
        return static_cast<float>(static_cast<std::int32_t>(plane.sum(r))) / resolution;
    }
};

namespace detail {

/// The orientation bin of a gradient, found by counting the bin edges that it lies beyond.
[[nodiscard]] constexpr int orientationBin(int dx, int dy) {
    // Cosine and sine of 10, 30, ..., 170 degrees, times 2^16.
    constexpr std::array<std::array<int, 2>, GradientWindow::bins> edges = {{{64540, 11380},
                                                                             {56756, 32768},
                                                                             {42126, 50203},
                                                                             {22415, 61584},
                                                                             {0, 65536},
                                                                             {-22415, 61584},
                                                                             {-42126, 50203},
                                                                             {-56756, 32768},
                                                                             {-64540, 11380}}};
    const int sign = dy < 0 ? -1 : 1;
    int passed = 0;
    for (const auto& edge : edges) passed += sign * (edge[0] * dy - edge[1] * dx) >= 0 ? 1 : 0;
    return (passed + GradientWindow::bins - 1) % GradientWindow::bins;
}

}  // namespace detail

/// An `ImagePreparation`: integral images of the gradient magnitude. Edge pixels are repeated.
class GradientIntegrals {
public:
    void assign(GrayView image) {
        stride_ = image.width + 1;
        planeSize_ = stride_ * (image.height + 1);
        sums_.assign(static_cast<std::size_t>(planeSize_ * planes), 0);
        for (int y = 0; y < image.height; ++y) {
            std::array<std::uint32_t, planes> running{};
            for (int x = 0; x < image.width; ++x) {
                const int dx = image((std::min)(x + 1, image.width - 1), y) - image((std::max)(x - 1, 0), y);
                const int dy = image(x, (std::min)(y + 1, image.height - 1)) - image(x, (std::max)(y - 1, 0));
                const float length = std::sqrt(static_cast<float>(dx * dx + dy * dy));
                const auto magnitude = static_cast<std::uint32_t>(length * GradientWindow::resolution);
                running[static_cast<std::size_t>(detail::orientationBin(dx, dy))] += magnitude;
                running.back() += magnitude;
                std::uint32_t* entry = sums_.data() + (y + 1) * stride_ + x + 1;
                for (const std::uint32_t rowSum : running) {
                    *entry = entry[-stride_] + rowSum;
                    entry += planeSize_;
                }
            }
        }
    }

    [[nodiscard]] GradientWindow window(Rect r) const {
        return {{sums_.data() + r.y * stride_ + r.x, stride_, r.size()}, planeSize_};
    }

private:
    static constexpr int planes = GradientWindow::bins + 1;

    std::vector<std::uint32_t> sums_;
    std::ptrdiff_t stride_ = 0;
    std::ptrdiff_t planeSize_ = 0;
};

}  // namespace haarvest
