#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/simd/lane_ops.hpp>

namespace haarvest::detail {

/// Writes that region row after row. Outside the source, its edge pixels repeat.
inline void copyRegion(GrayView source, Rect region, std::uint8_t* out) {
    const int before = std::clamp(-region.x, 0, region.width);
    const int first = std::clamp(region.x, 0, source.width);
    const int inside = (std::min)(region.width - before, source.width - first);
    for (int y = 0; y < region.height; ++y) {
        const std::uint8_t* row = source.row(std::clamp(region.y + y, 0, source.height - 1));
        out = std::fill_n(out, before, row[0]);
        out = std::copy_n(row + first, inside, out);
        out = std::fill_n(out, region.width - before - inside, row[source.width - 1]);
    }
}

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/imaging/detail/resize_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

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
