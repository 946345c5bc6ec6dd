#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/error.hpp>
#include <haarvest/imaging/detail/plane_rules.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/simd/lane_ops.hpp>
#include <utility>

namespace haarvest::detail::order {

/// Spreads pixels of `Channels` bytes over lanes of four.
template <std::size_t Channels>
constexpr std::size_t spread(std::size_t i, std::size_t /*count*/) {
    return i / 4 * Channels + i % 4 % Channels;
}

}  // namespace haarvest::detail::order

#define HAARVEST_KERNEL "haarvest/imaging/detail/gray_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest {

/// The order of a pixel's bytes. Alpha is ignored. `gray16` has a `std::uint16_t` for each pixel, and is for
/// features that ask for a `DepthView`.
enum class PixelFormat { gray, rgb, bgr, rgba, bgra, gray16 };

namespace detail {

[[nodiscard]] constexpr int bytesPerPixel(PixelFormat format) {
    if (format == PixelFormat::gray) return 1;
    if (format == PixelFormat::gray16) return 2;
    return format == PixelFormat::rgb || format == PixelFormat::bgr ? 3 : 4;
}

/// `cv::Mat`, recognised without OpenCV's headers.
template <class M>
concept OpenCvMatrix = requires(const M& matrix) {
    { matrix.data } -> std::convertible_to<const std::uint8_t*>;
    { matrix.step[0] } -> std::convertible_to<std::size_t>;
    matrix.dims + matrix.rows + matrix.cols + matrix.depth() + matrix.channels();
};

}  // namespace detail

/// Borrowed 8-bit pixels, grey or in colour. A `GrayView`, a `GrayImage` and a `cv::Mat` convert to it.
/// The constructors throw `std::invalid_argument` for what cannot be such an image.
class ImageView {
public:
    ImageView() = default;

    /// `stride` is the distance between rows in bytes, and may be negative; 0 means rows without padding.
    ImageView(const std::uint8_t* data, Size size, PixelFormat format, std::ptrdiff_t stride = 0)
        : data_(data), size_(size), format_(format), stride_(stride) {
        detail::requireImageSize(size);
        const std::ptrdiff_t rowBytes = std::ptrdiff_t{size.width} * detail::bytesPerPixel(format);
        if (stride == 0) stride_ = rowBytes;
        if (size.empty()) return;
        detail::require(data != nullptr, "an image of ", size.width, "x", size.height, " has no pixels");
        detail::require(stride_ >= rowBytes || stride_ <= -rowBytes, "the stride is ", stride,
                        " bytes, but a row has ", rowBytes);
    }

    ImageView(GrayView gray) : ImageView(gray.data, gray.size(), PixelFormat::gray, gray.stride) {}
    ImageView(const GrayImage& gray HAARVEST_BORROWED) : ImageView(gray.view()) {}

    /// Three or four channels are taken as BGR or BGRA, as OpenCV does.
    template <detail::OpenCvMatrix Matrix>
    ImageView(const Matrix& matrix) {
        const int channels = matrix.channels();
        detail::require(matrix.dims <= 2 && matrix.depth() == 0 && channels != 2 && channels <= 4,
                        "the matrix must be CV_8UC1, CV_8UC3 or CV_8UC4, in two dimensions");
        const PixelFormat colour = channels == 3 ? PixelFormat::bgr : PixelFormat::bgra;
        *this = ImageView(matrix.data, {matrix.cols, matrix.rows}, channels == 1 ? PixelFormat::gray : colour,
                          static_cast<std::ptrdiff_t>(matrix.step[0]));
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] PixelFormat format() const { return format_; }
    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] const std::uint8_t* row(int y) const { return data_ + y * stride_; }

    /// `region` must lie inside the view.
    [[nodiscard]] ImageView crop(Rect region) const {
        return {row(region.y) + region.x * detail::bytesPerPixel(format_), region.size(), format_, stride_};
    }

private:
    const std::uint8_t* data_ = nullptr;
    Size size_;
    PixelFormat format_ = PixelFormat::gray;
    std::ptrdiff_t stride_ = 0;
};

namespace detail {

inline void requireBits(ImageView image, int wanted) {
    const int bits = image.format() == PixelFormat::gray16 ? 16 : 8;
    detail::require(bits == wanted, "the picture has ", bits, " bits a value, but the features read ",
                    wanted);
}

/// The image itself if it is grey, and otherwise its conversion, which is kept in `buffer`.
[[nodiscard]] inline GrayView grayOf(ImageView image, GrayImage& buffer) {
    detail::requireBits(image, 8);
    const PixelFormat format = image.format();
    const auto [width, height] = image.size();
    if (format == PixelFormat::gray) return {image.row(0), width, height, image.stride()};
    std::array<std::uint32_t, 3> weights = {ColorWeights::blue, ColorWeights::green, ColorWeights::red};
    if (format == PixelFormat::rgb || format == PixelFormat::rgba) std::swap(weights[0], weights[2]);
    buffer.reshape(image.size());
    for (int y = 0; y < height && width > 0; ++y) {
        if (detail::bytesPerPixel(format) == 3) {
            HAARVEST_DISPATCH(tiled::grayRow<3>(image.row(y), width, weights, buffer.row(y)));
        } else {
            HAARVEST_DISPATCH(tiled::grayRow<4>(image.row(y), width, weights, buffer.row(y)));
        }
    }
    return buffer;
}

}  // namespace detail

/// (9798 R + 19235 G + 3735 B) / 2^15, rounded: the values of OpenCV 4's `cvtColor`.
[[nodiscard]] inline GrayImage toGray(ImageView image) {
    GrayImage converted;
    const GrayView gray = detail::grayOf(image, converted);
    if (image.format() == PixelFormat::gray) return GrayImage(gray);
    return converted;
}

}  // namespace haarvest
