#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/simd/lane_ops.hpp>
#include <memory>
#include <vector>

#define HAARVEST_KERNEL "haarvest/imaging/detail/integral_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest {

namespace detail {

/// Whether a grid of `count` by `count` cells, of which `cell` is the top-left one, lies inside a window.
[[nodiscard]] constexpr bool gridFits(Rect cell, std::int64_t count, Size window) {
    return cell.x >= 0 && cell.y >= 0 && cell.width >= 0 && cell.height >= 0 &&
           cell.x + count * cell.width <= window.width && cell.y + count * cell.height <= window.height;
}

/// Leaves new values unset, for a vector that is about to be filled.
template <class T>
struct UnsetAllocator : std::allocator<T> {
    UnsetAllocator() = default;
    template <class U>
    UnsetAllocator(const UnsetAllocator<U>& /*other*/) {}

    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }
};

/// The entries of an integral image: one more row and column than the image has.
class SumTable {
public:
    /// Returns the first row, which is zeros. The others are left to be written.
    std::uint32_t* reset(Size image) {
        stride_ = image.width + 1;
        entries_.resize(static_cast<std::size_t>(stride_ * (image.height + 1)));
        std::fill_n(entries_.begin(), stride_, 0U);
        return entries_.data();
    }

    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] const std::uint32_t* at(int x, int y) const { return entries_.data() + y * stride_ + x; }

private:
    std::vector<std::uint32_t, UnsetAllocator<std::uint32_t>> entries_;
    std::ptrdiff_t stride_ = 0;
};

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
        HAARVEST_DISPATCH(tiled::integralRows<false>(image, sums_.reset(image.size())));
    }

    [[nodiscard]] SumWindow window(Rect r) const { return {sums_.at(r.x, r.y), sums_.stride(), r.size()}; }

private:
    detail::SumTable sums_;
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
        HAARVEST_DISPATCH(tiled::integralRows<true>(image, squares_.reset(image.size())));
        std::uint32_t* tilted = tilted_.reset(image.size().empty() ? Size{} : image.size());
        if (!image.size().empty()) HAARVEST_DISPATCH(tiled::tiltedRows(image, tilted));
    }

    [[nodiscard]] HaarWindow window(Rect r) const {
        const SumWindow upright = sums_.window(r);
        const Rect inner{1, 1, r.width - 2, r.height - 2};
        float gain = 0;
        if (!inner.empty()) {
            const std::int64_t sum = upright.sum(inner);
            const SumWindow squares{squares_.at(r.x, r.y), upright.stride, r.size()};
            const std::int64_t spread = inner.area() * squares.sum(inner) - sum * sum;
            if (spread > 0) gain = static_cast<float>(1 / std::sqrt(static_cast<double>(spread)));
        }
        return {upright, tilted_.at(r.x, r.y), gain};
    }

private:
    IntegralImage sums_;
    detail::SumTable squares_;
    detail::SumTable tilted_;
};

}  // namespace haarvest
