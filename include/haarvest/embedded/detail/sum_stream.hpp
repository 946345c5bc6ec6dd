#pragma once

// The twin of `HaarIntegrals` and of the Haar and LBP features, which holds little more than a window's rows.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/embedded/detail/row_resizer.hpp>
#include <haarvest/embedded/tables.hpp>
#include <haarvest/features/lbp/grid.hpp>
#include <span>
#include <utility>

namespace haarvest::embedded::detail {

/// Makes the integral images of a region of a layer, from the top down. Their entries lie as a `CellStream`'s
/// cells do.
class SumStream {
public:
    enum Plane : std::uint8_t { upright, squares, tilted };

    /// A window has one more row of entries than of pixels, and the window above it is still needed.
    [[nodiscard]] static constexpr int columnStride(Size window, int planes) {
        return (window.height + 2) * planes;
    }

    [[nodiscard]] static constexpr Corners cornersOf(Rect rect, Plane plane, Size window, int planes) {
        const int right = columnStride(window, planes);
        const int slant = plane == tilted ? 1 : 0;
        return {static_cast<std::int16_t>(rect.x * right + rect.y * planes + plane),
                static_cast<std::int16_t>(rect.width * (right + slant * planes)),
                static_cast<std::int16_t>(rect.height * (planes - slant * right))};
    }

    constexpr SumStream(Arena& arena, const Plan& plan, int planes)
        : planes_(planes),
          right_(columnStride(plan.window, planes)),
          resizer_(arena, plan.frame.width, plan.largestRegion().width),
          lines_{arena.take<std::uint8_t>(plan.largestRegion().width),
                 arena.take<std::uint8_t>(plan.largestRegion().width)},
          sums_(arena.take<std::uint32_t>(plan.largestRegion().width * right_ +
                                          (plan.largestRegion().height + 1) * planes)) {}

    void aim(const Frame& frame, Size layer, Rect region) {
        resizer_.aim({frame}, layer, region.x, region.width);
        region_ = region;
        made_ = 0;
        for (int x = 0; x <= region.width; ++x) {
            for (int plane = 0; plane < planes_; ++plane) sums_[x * right_ + plane] = 0;
        }
    }

    /// Sums the first `count` rows of pixels.
    void makeRows(int count) {
        for (; made_ < count; ++made_) {
            std::swap(lines_[0], lines_[1]);
            resizer_.write(region_.y + made_, lines_[1]);
            std::uint32_t* const row = sums_ + (made_ + 1) * planes_;
            addRow<false>(row + upright);
            if (planes_ > squares) addRow<true>(row + squares);
            if (planes_ > tilted) addTiltedRow(row + tilted);
        }
    }

    [[nodiscard]] const std::uint32_t* at(int x, int y) const { return sums_ + x * right_ + y * planes_; }

private:
    template <bool Squares>
    void addRow(std::uint32_t* out) const {
        const std::ptrdiff_t right = right_;
        const std::ptrdiff_t up = -planes_;
        std::uint32_t sum = *out = 0;
        for (const std::uint32_t pixel : std::span(lines_[1], lines_[1] + region_.width)) {
            sum += Squares ? pixel * pixel : pixel;
            out += right;
            *out = out[up] + sum;
        }
    }

    /// As `tiltedRows`.
    void addTiltedRow(std::uint32_t* out) const {
        const std::ptrdiff_t right = right_;
        const std::ptrdiff_t up = -planes_;
        const int width = region_.width;
        const auto [upper, lower] = lines_;
        *out = out[up + right];
        for (int x = 0; x < width; ++x) {
            out += right;
            std::uint32_t sum = lower[x];
            if (made_ > 0)
                sum += upper[x] + out[up - right] + (x + 1 < width ? out[up + right] - out[2 * up] : 0);
            *out = sum;
        }
    }

    int planes_;
    int right_;
    RowResizer<1> resizer_;
    std::array<std::uint8_t*, 2> lines_;
    std::uint32_t* sums_;
    Rect region_;
    int made_ = 0;
};

HAARVEST_INLINE std::uint32_t sumOf(Corners rect, const std::uint32_t* window) {
    const std::uint32_t* const top = window + rect.first;
    const std::uint32_t* const bottom = top + rect.down;
    return top[0] - top[rect.across] - bottom[0] + bottom[rect.across];
}

/// `HaarWindow::gain`, for a spread below 2^48. One step of Newton's method on exact products makes up for
/// the lack of double precision.
[[nodiscard]] inline float gainOf(std::int64_t spread) {
    if (spread <= 0) return 0;
    const float high = static_cast<float>(static_cast<std::int32_t>(spread >> 24)) * 0x1p24F;
    const auto low = static_cast<float>(static_cast<std::int32_t>(spread & 0xFFFFFF));
    const float whole = shared::rounded(high + low);
    const float rest = shared::rounded(high - whole) + low;
    const float guess = 1 / std::sqrt(whole);
    const float square = shared::rounded(guess * guess);
    const float error =
        std::fma(-whole, square, 1.0F) - whole * std::fma(guess, guess, -square) - rest * square;
    return std::fma(guess / 2, error, guess);
}

HAARVEST_INLINE bool goesLeft(const HaarNode& node, const std::uint32_t* window, float gain) {
    const auto product = [&](std::size_t term) {
        const auto sum = static_cast<std::int32_t>(detail::sumOf(node.rects[term], window));
        return shared::rounded(node.weights[term] * static_cast<float>(sum));
    };
    float raw = product(0) + product(1);
    if (node.rects[2].across != 0) raw += product(2);
    return raw * gain < node.threshold;
}

HAARVEST_INLINE bool goesLeft(const LbpNode& node, const std::uint32_t* window, float /*gain*/) {
    const auto sumAt = [&](shared::GridCell at) {
        return detail::sumOf(node.cell, window + at.column * node.cell.across + at.row * node.cell.down);
    };
    const std::uint32_t centre = sumAt({1, 1});
    unsigned code = 0;
    HAARVEST_UNROLL
    for (const shared::GridCell at : shared::lbpRing) code = 2 * code + (sumAt(at) >= centre ? 1 : 0);
    return (node.subset[code / 32] >> code % 32 & 1U) != 0;
}

}  // namespace haarvest::embedded::detail
