#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/imaging/detail/lane_ops.hpp>
#include <haarvest/imaging/image.hpp>

namespace haarvest::detail {

/// The nearest integer, with halves going to the even one. `value` must fit an int.
[[nodiscard]] inline int nearestEven(double value) {
    constexpr double fractionless = 0x1.8p52;
    return static_cast<int>(detail::rounded(detail::rounded(value) + fractionless) - fractionless);
}

/// One direction of a bilinear resize.
class ResizeAxis {
public:
    /// A target pixel takes `weight` parts in 256 from source pixel `second`, and the rest from `first`.
    /// Neither share is 0, so both fit a byte.
    struct Tap {
        int first;
        int second;
        int weight;
    };

    ResizeAxis(int sourceLength, int targetLength)
        : ratio_(1 / (static_cast<double>(targetLength) / sourceLength)),
          lastSource_(sourceLength - 1),
          lastTarget_(targetLength - 1) {}

    /// Beyond either end of the target, its edge pixel repeats.
    [[nodiscard]] Tap at(int target) const {
        const double position = detail::rounded(ratio_ * (std::clamp(target, 0, lastTarget_) + 0.5)) - 0.5;
        if (position < 0) return whole(0);
        const int index = static_cast<int>(position);
        if (index >= lastSource_) return whole(lastSource_);
        const int weight = detail::nearestEven(256 * (position - index));
        return weight % 256 == 0 ? whole(index + weight / 256) : Tap{index, index + 1, weight};
    }

private:
    [[nodiscard]] static Tap whole(int index) { return {index, index, 128}; }

    double ratio_;
    int lastSource_;
    int lastTarget_;
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/imaging/detail/resize_kernel.inl"
#include <haarvest/core/detail/for_each_isa.inl>

namespace haarvest {
namespace detail {

/// Makes `out` that region of `resize(source, layer)`. Outside the layer, its edge pixels repeat.
inline void resizeRegion(GrayView source, Size layer, Rect region, GrayImage& out) {
    out.reshape(region.size());
    if (!region.empty()) HAARVEST_DISPATCH(tiled::resize(source, layer, region, out.row(0)));
}

}  // namespace detail

/// Bilinear resampling without smoothing, equal to OpenCV's `INTER_LINEAR_EXACT`. To shrink a picture by
/// much more than half without aliasing, use `resample`.
[[nodiscard]] inline GrayImage resize(GrayView source, Size size) {
    detail::require(!source.size().empty() || size.empty(), "an empty image cannot be resized");
    GrayImage resized;
    detail::resizeRegion(source, size, {0, 0, size.width, size.height}, resized);
    return resized;
}

}  // namespace haarvest
