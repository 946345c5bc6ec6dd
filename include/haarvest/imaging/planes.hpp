#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/image_view.hpp>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/simd/byte_ops.hpp>
#include <vector>

#define HAARVEST_KERNEL "haarvest/imaging/detail/planes_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest {

/// Borrowed planes of bytes, all of one size. A grey picture is one.
struct PlanesView {
    /// The library's own planes may be read this many bytes past the end of a row, where values mean nothing.
    static constexpr int slack = 128;

    GrayView first;
    int count = 1;
    std::ptrdiff_t planeStride = 0;  ///< the distance between planes in bytes

    [[nodiscard]] constexpr Size size() const { return first.size(); }
    [[nodiscard]] constexpr GrayView plane(int index) const {
        return {first.data + index * planeStride, first.width, first.height, first.stride};
    }
    /// `region` must lie inside the view.
    [[nodiscard]] constexpr PlanesView crop(Rect region) const {
        return {first.crop(region), count, planeStride};
    }
};

/// What a colour feature sees: Y, Cr and Cb as in JPEG, where grey has a Cr and Cb of 128.
struct ColorView : PlanesView {
    static constexpr int planes = 3;

    [[nodiscard]] constexpr GrayView luma() const { return plane(0); }
    [[nodiscard]] constexpr GrayView red() const { return plane(1); }
    [[nodiscard]] constexpr GrayView blue() const { return plane(2); }
};

/// What a feature of 16-bit pictures sees. Its pixels are never blended, as a depth between those of two
/// surfaces would be of neither.
struct DepthView : PlanesView {
    static constexpr int planes = 2;

    [[nodiscard]] constexpr std::uint16_t operator()(int x, int y) const {
        return static_cast<std::uint16_t>(plane(0)(x, y) << 8U | plane(1)(x, y));
    }
};

/// Owned planes.
class Planes {
public:
    Planes() = default;
    /// The `count` planes of a grey, depth or colour feature: 1, `DepthView::planes` or `ColorView::planes`.
    Planes(ImageView image, int count) { assign(image, count); }
    explicit Planes(PlanesView view) {
        reshape(view.size(), view.count);
        forEachRow(
            [&](int plane, int y) { std::copy_n(view.plane(plane).row(y), size_.width, row(plane, y)); });
    }

    /// Changes the size and leaves the pixels unspecified. Allocates only to grow.
    void reshape(Size size, int count) {
        detail::requireImageSize(size);
        size_ = size;
        count_ = count;
        const auto bytes = static_cast<std::size_t>(size.area() * count + PlanesView::slack);
        if (bytes_.size() < bytes) bytes_.resize(bytes);
    }

    /// Throws `std::invalid_argument` unless the picture has 16 bits just if depth is asked for.
    void assign(ImageView image, int count) {
        detail::requireBits(image, count == DepthView::planes ? 16 : 8);
        reshape(image.size(), count);
        if (count == 1) {
            GrayImage converted;
            const GrayView gray = detail::grayOf(image, converted);
            for (int y = 0; y < size_.height; ++y) std::copy_n(gray.row(y), size_.width, row(0, y));
            return;
        }
        for (int y = 0; y < size_.height; ++y) split(image, y);
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }
    [[nodiscard]] std::uint8_t* row(int plane, int y) {
        return bytes_.data() + plane * size_.area() + std::ptrdiff_t{y} * size_.width;
    }
    [[nodiscard]] PlanesView view() const& {
        return {
            {bytes_.data(), size_.width, size_.height}, count_, static_cast<std::ptrdiff_t>(size_.area())};
    }
    [[nodiscard]] PlanesView view() const&& = delete;

    template <class Visit>
    void forEachRow(Visit visit) const {
        for (int plane = 0; plane < count_; ++plane) {
            for (int y = 0; y < size_.height; ++y) visit(plane, y);
        }
    }

private:
    void split(ImageView image, int y) {
        const std::uint8_t* const from = image.row(y);
        const PixelFormat format = image.format();
        if (format == PixelFormat::gray16) {
            constexpr int high = std::endian::native == std::endian::little ? 1 : 0;
            for (int x = 0; x < size_.width; ++x) {
                row(0, y)[x] = from[2 * x + high];
                row(1, y)[x] = from[2 * x + 1 - high];
            }
        } else if (format == PixelFormat::gray) {
            std::copy_n(from, size_.width, row(0, y));
            for (const int plane : {1, 2}) std::fill_n(row(plane, y), size_.width, std::uint8_t{128});
        } else {
            const bool redFirst = format == PixelFormat::rgb || format == PixelFormat::rgba;
            const std::array out = {row(0, y), row(1, y), row(2, y)};
            detail::bytesPerPixel(format) == 3
                ? HAARVEST_DISPATCH(tiled::colorRow<3>(from, size_.width, redFirst, out))
                : HAARVEST_DISPATCH(tiled::colorRow<4>(from, size_.width, redFirst, out));
        }
    }

    Size size_;
    int count_ = 1;
    std::vector<std::uint8_t> bytes_;
};

namespace detail {

/// Writes that region of each plane at the size `layer`, row after row and plane after plane with no padding.
/// Outside the layer, its edge pixels repeat.
inline void resizePlanes(PlanesView source, Size layer, Rect region, std::uint8_t* out) {
    const auto nearest = [](int at, int length, int sourceLength) {
        return static_cast<int>((2 * std::int64_t{std::clamp(at, 0, length - 1)} + 1) * sourceLength /
                                length / 2);
    };
    for (int index = 0; index < source.count; ++index) {
        const GrayView plane = source.plane(index);
        if (source.count != DepthView::planes) {
            HAARVEST_DISPATCH(tiled::resize(plane, layer, region, out + index * region.area()));
            continue;
        }
        for (int y = 0; y < region.height; ++y) {
            const std::uint8_t* const row = plane.row(nearest(region.y + y, layer.height, plane.height));
            for (int x = 0; x < region.width; ++x)
                *out++ = row[nearest(region.x + x, layer.width, plane.width)];
        }
    }
}

}  // namespace detail
}  // namespace haarvest
