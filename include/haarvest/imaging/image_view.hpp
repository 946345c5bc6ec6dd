#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/error.hpp>
#include <haarvest/imaging/image.hpp>

namespace haarvest {

/// The order of a pixel's bytes. Alpha is ignored.
enum class PixelFormat { gray, rgb, bgr, rgba, bgra };

[[nodiscard]] constexpr int bytesPerPixel(PixelFormat format) {
    if (format == PixelFormat::gray) return 1;
    return format == PixelFormat::rgb || format == PixelFormat::bgr ? 3 : 4;
}

/// Borrowed 8-bit pixels, grey or in colour. A `GrayView`, a `GrayImage` and a `cv::Mat` convert to it.
class ImageView {
public:
    ImageView() = default;

    /// `stride` is the distance between rows in bytes, and may be negative; 0 means rows without padding.
    ImageView(const std::uint8_t* data, Size size, PixelFormat format, std::ptrdiff_t stride = 0)
        : data_(data), size_(size), format_(format), stride_(stride) {
        if (stride == 0) stride_ = std::ptrdiff_t{size.width} * haarvest::bytesPerPixel(format);
    }

    ImageView(GrayView gray) : ImageView(gray.data, gray.size(), PixelFormat::gray, gray.stride) {}
    ImageView(const GrayImage& gray) : ImageView(gray.view()) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] GrayView gray() const { return {data_, size_.width, size_.height, stride_}; }

private:
    const std::uint8_t* data_ = nullptr;
    Size size_;
    PixelFormat format_ = PixelFormat::gray;
    std::ptrdiff_t stride_ = 0;
};

}  // namespace haarvest
