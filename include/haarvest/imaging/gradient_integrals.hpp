#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/integrals.hpp>
#include <haarvest/simd/lane_ops.hpp>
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

}  // namespace haarvest

#define HAARVEST_KERNEL "haarvest/imaging/detail/gradient_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest {

/// An `ImagePreparation`: integral images of the gradient magnitude. Edge pixels are repeated.
class GradientIntegrals {
public:
    static constexpr std::size_t bytesPerPixel = 4 * (GradientWindow::bins + 1);

    void assign(GrayView image) {
        const std::ptrdiff_t width = image.width;
        stride_ = width + 1;
        planeSize_ = stride_ * (image.height + 1) + slack;
        sums_.resize(static_cast<std::size_t>(planeSize_ * planes + slack));
        rows_.resize(static_cast<std::size_t>(3 * (width + 2) + 2 * slack));
        const std::array rows = {rows_.data() + 1, rows_.data() + width + 3, rows_.data() + 2 * width + 5};
        for (int plane = 0; plane < planes; ++plane)
            std::fill_n(sums_.data() + plane * planeSize_, stride_, 0U);
        for (int y = 0; y < image.height && width > 0; ++y) {
            int from = y - 1;
            for (std::uint8_t* row : rows) {
                std::copy_n(image.row(std::clamp(from++, 0, image.height - 1)), width, row);
                row[-1] = row[0];
                row[width] = row[width - 1];
            }
            HAARVEST_DISPATCH(
                tiled::gradientRow(rows, stride_, planeSize_, sums_.data() + (y + 1) * stride_));
        }
    }

    [[nodiscard]] GradientWindow window(Rect r) const {
        return {{sums_.data() + r.y * stride_ + r.x, stride_, r.size()}, planeSize_};
    }

private:
    static constexpr int planes = GradientWindow::bins + 1;
    /// A vector of entries follows each plane, and one more the last, which a scan at step 2 may read.
    static constexpr std::ptrdiff_t slack = detail::maxVectorBytes / sizeof(std::uint32_t);

    std::vector<std::uint8_t> rows_;
    std::vector<std::uint32_t> sums_;
    std::ptrdiff_t stride_ = 0;
    std::ptrdiff_t planeSize_ = 0;
};

}  // namespace haarvest
