#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/scratch_array.hpp>
#include <haarvest/features/channels/layout.hpp>
#include <haarvest/imaging/planes.hpp>
#include <haarvest/simd/byte_ops.hpp>

#define HAARVEST_KERNEL "haarvest/features/channels/cells_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest {

/// The preparation of `ChannelFeature`: aggregated channels after Dollár, Appel, Belongie and Perona, "Fast
/// feature pyramids for object detection" (2014), in integers.
class Channels {
public:
    using View = ColorView;
    static constexpr int cell = detail::CellGrid::cell;
    static constexpr int margin = detail::CellGrid::margin;
    static constexpr std::size_t bytesPerPixel = CellSquare::planes / (cell * cell);

    /// The distance between the lines of a picture of this width.
    [[nodiscard]] static constexpr std::ptrdiff_t strideFor(int width) {
        return detail::roundUp((width - 2) / cell, detail::maxVectorBytes / 2);
    }

    /// `image` is the library's own, with its `slack`.
    void assign(ColorView image) {
        const Size cells{(image.size().width - 2) / cell, (image.size().height - 2) / cell};
        stride_ = strideFor(image.size().width);
        bytes_.require(
            static_cast<std::size_t>(stride_ * CellSquare::planes * cells.height + PlanesView::slack));
        HAARVEST_DISPATCH(tiled::makeChannels(image, {bytes_.data(), cells, stride_}));
    }

    [[nodiscard]] ChannelWindow window(Rect region) const {
        const std::ptrdiff_t y = (region.y - 1) / cell;
        return {bytes_.data() + y * CellSquare::planes * stride_ + (region.x - 1) / cell,
                {region.width / cell, region.height / cell},
                stride_};
    }

private:
    detail::ScratchArray<std::uint8_t> bytes_;
    std::ptrdiff_t stride_ = 0;
};

}  // namespace haarvest
