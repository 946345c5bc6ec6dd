#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/scratch_array.hpp>
#include <haarvest/imaging/planes.hpp>
#include <haarvest/simd/byte_ops.hpp>

namespace haarvest {

/// The mean of one channel over a square of cells, which have 2 x 2 pixels.
struct CellSquare {
    /// Y, Cr, Cb, the size of the gradient over its local mean, and the part of that in each of four
    /// directions.
    static constexpr int channels = 8;
    static constexpr int firstDirection = 4;
    /// A square's side is 1, 2 or 4 cells.
    static constexpr int levels = 3;
    static constexpr int planes = channels * levels;

    std::uint8_t plane = 0;  ///< channels * level + channel
    std::uint8_t x = 0;      ///< of its top-left cell
    std::uint8_t y = 0;

    [[nodiscard]] constexpr int side() const { return 1 << plane / channels; }
    /// Each row of cells has all its planes, one after the other.
    [[nodiscard]] constexpr std::ptrdiff_t line() const { return y * planes + plane; }

    friend constexpr bool operator==(CellSquare, CellSquare) = default;
};

/// The channels of one window.
struct ChannelWindow {
    const std::uint8_t* first = nullptr;
    Size cells;
    std::ptrdiff_t lineStride = 0;
    std::ptrdiff_t cellStride = 1;

    [[nodiscard]] constexpr const std::uint8_t* at(CellSquare square) const {
        return first + square.line() * lineStride + square.x * cellStride;
    }
};

namespace detail {

/// Where the kernels write a picture's channels.
struct CellGrid {
    /// A gradient is divided by the sum of those that lie up to this many cells away.
    static constexpr int reach = 2;
    /// Is added to that sum, so that noise in flat parts stays small.
    static constexpr std::uint16_t damping = 200;

    std::uint8_t* bytes;
    Size cells;
    std::ptrdiff_t stride;

    [[nodiscard]] std::uint8_t* line(int y, int plane) const {
        return bytes + (std::ptrdiff_t{y} * CellSquare::planes + plane) * stride;
    }
};

}  // namespace detail
}  // namespace haarvest

#define HAARVEST_KERNEL "haarvest/features/channels/cells_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest {

/// The preparation of `ChannelFeature`: aggregated channels after Dollár, Appel, Belongie and Perona, "Fast
/// feature pyramids for object detection" (2014), in integers.
class Channels {
public:
    using View = ColorView;
    static constexpr int cell = 2;
    static constexpr int margin = detail::CellGrid::reach * cell + 1;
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
