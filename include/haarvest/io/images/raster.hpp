#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <haarvest/io/detail/files.hpp>
#include <memory>
#include <string_view>
#include <utility>

namespace haarvest::io::detail {

/// What a decoder is asked for. It may give grey for `color` and colour for `gray`.
enum class Decode {
    size,  ///< no pixels are needed
    gray,
    color,
    openCv  ///< the grey of OpenCV's `imread`
};

/// What a decoder throws for a picture that the rest of its file might have mended.
class DamagedImage : public Error {
public:
    using Error::Error;
};

[[noreturn]] inline void failDamaged(std::string_view format, std::string_view cause) {
    fail<DamagedImage>("is a damaged ", format, " file (", cause, "); replace or remove it");
}

/// The unsigned number in at most four bytes.
inline std::uint32_t bigEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes) value = value << 8U | static_cast<std::uint8_t>(byte);
    return value;
}

inline std::uint32_t littleEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;) value = value << 8U | static_cast<std::uint8_t>(bytes[at]);
    return value;
}

/// The size that a header states. Refuses one past the limit.
inline Size checkedSize(std::int64_t width, std::int64_t height) {
    if (width <= 0 || height <= 0 || width > maxImagePixels / height) {
        fail("has ", width, "x", height, " pixels, but an image must have 1 to ", maxImagePixels,
             "; shrink or remove it");
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

/// Writes the pixels as grey if they are grey, and otherwise as RGB, row after row.
inline void copyWithoutAlpha(ImageView image, std::uint8_t* to) {
    const int step = haarvest::detail::bytesPerPixel(image.format());
    const int red = image.format() == PixelFormat::bgr || image.format() == PixelFormat::bgra ? 2 : 0;
    const std::ptrdiff_t rowBytes = std::ptrdiff_t{image.size().width} * step;
    for (int y = 0; y < image.size().height; ++y) {
        const std::uint8_t* from = image.row(y);
        if (step < 4 && red == 0) {
            to = std::copy_n(from, rowBytes, to);
            continue;
        }
        for (const std::uint8_t* end = from + rowBytes; from < end; to += 3, from += step) {
            to[0] = from[red];
            to[1] = from[1];
            to[2] = from[2 - red];
        }
    }
}

/// Decoded pixels, row after row, in 1 to 4 channels: grey, grey and alpha, RGB or RGBA.
class Raster {
public:
    /// The pixels are unset, so a header that lies costs no memory.
    Raster(std::int64_t width, std::int64_t height, int channels, Decode wanted = Decode::color)
        : size_(checkedSize(width, height)), channels_(channels) {
        if (wanted == Decode::size) return;
        bytes_ =
            std::make_unique_for_overwrite<std::uint8_t[]>(rowBytes() * static_cast<std::size_t>(height));
    }

    /// Alpha is dropped.
    explicit Raster(ImageView image)
        : Raster(image.size().width, image.size().height, image.format() == PixelFormat::gray ? 1 : 3) {
        detail::copyWithoutAlpha(image, at(0, 0));
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int channels() const { return channels_; }
    [[nodiscard]] bool hasAlpha() const { return channels_ % 2 == 0; }
    /// The EXIF orientation by which it was turned; 1 if it is as it was stored.
    [[nodiscard]] int orientation() const { return orientation_; }
    [[nodiscard]] std::size_t rowBytes() const {
        return static_cast<std::size_t>(std::int64_t{size_.width} * channels_);
    }
    [[nodiscard]] std::string_view bytes() const {
        return {reinterpret_cast<const char*>(at(0, 0)), rowBytes() * static_cast<std::size_t>(size_.height)};
    }
    [[nodiscard]] std::uint8_t* at(int x, int y) const {
        return bytes_.get() + (std::ptrdiff_t{y} * size_.width + x) * channels_;
    }

    /// Turns the picture as an EXIF orientation from 1 to 8 asks. Any other value changes nothing.
    void orient(int orientation) {
        if (orientation < 2 || orientation > 8) return;
        const bool transposed = orientation > 4;
        const bool flipX = orientation == 2 || orientation == 3 || orientation >= 7;
        const bool flipY = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
        Raster turned(transposed ? size_.height : size_.width, transposed ? size_.width : size_.height,
                      channels_, bytes_ ? Decode::color : Decode::size);
        if (bytes_) {
            const std::ptrdiff_t across = flipX ? -channels_ : channels_;
            const std::ptrdiff_t down = (flipY ? -channels_ : channels_) * std::ptrdiff_t{size_.width};
            const std::uint8_t* first = at(flipX ? size_.width - 1 : 0, flipY ? size_.height - 1 : 0);
            for (int channel = 0; channel < channels_; ++channel)
                turned.gather(channel, first + channel, transposed ? down : across,
                              transposed ? across : down);
        }
        turned.orientation_ = orientation;
        *this = std::move(turned);
    }

    /// It must not be grey with alpha.
    [[nodiscard]] ImageView view() const {
        const PixelFormat color = channels_ == 3 ? PixelFormat::rgb : PixelFormat::rgba;
        return {at(0, 0), size_, channels_ == 1 ? PixelFormat::gray : color};
    }

    /// Alpha is ignored, here and in `color`.
    [[nodiscard]] GrayImage gray() const {
        if (channels_ != 2) return haarvest::toGray(view());
        GrayImage image(size_);
        std::uint8_t* to = image.row(0);
        for (const std::uint8_t *from = at(0, 0), *end = at(0, size_.height); from < end; from += 2)
            *to++ = *from;
        return image;
    }

    /// RGB, or grey if it is grey.
    [[nodiscard]] Image color() const {
        if (channels_ == 2) return Image(gray());
        Image image(size_, channels_ == 1 ? PixelFormat::gray : PixelFormat::rgb);
        detail::copyWithoutAlpha(view(), image.row(0));
        return image;
    }

private:
    /// Sets a channel of pixel (x, y) to `from[x * stepX + y * stepY]`, in squares that stay in the cache.
    void gather(int channel, const std::uint8_t* from, std::ptrdiff_t stepX, std::ptrdiff_t stepY) const {
        constexpr int side = 32;
        const std::ptrdiff_t channels = channels_;
        for (int top = 0; top < size_.height; top += side) {
            for (int left = 0; left < size_.width; left += side) {
                const std::ptrdiff_t right = (std::min)(left + side, size_.width);
                for (int y = top; y < (std::min)(top + side, size_.height); ++y) {
                    std::uint8_t* row = at(0, y) + channel;
                    for (std::ptrdiff_t x = left; x < right; ++x)
                        row[x * channels] = from[x * stepX + y * stepY];
                }
            }
        }
    }

    Size size_;
    int channels_;
    int orientation_ = 1;
    std::unique_ptr<std::uint8_t[]> bytes_;
};

/// OpenCV's BMP, PNM and TIFF readers weigh the colours with one bit less than its `cvtColor`.
inline Raster grayAsOpenCvReaders(Raster raster) {
    if (raster.channels() < 3) return raster;
    Raster gray(raster.size().width, raster.size().height, 1);
    const std::uint8_t* from = raster.at(0, 0);
    const int step = raster.channels();
    for (std::uint8_t *to = gray.at(0, 0), *end = gray.at(0, gray.size().height); to < end; from += step)
        *to++ = static_cast<std::uint8_t>((4899 * from[0] + 9617 * from[1] + 1868 * from[2] + 8192) >> 14);
    return gray;
}

/// Rows of 8-bit pixels that lie in a file just as an `ImageView` takes them, and so need no decoding.
struct PlainRows {
    Size size;
    PixelFormat format = PixelFormat::gray;
    std::size_t offset = 0;
    std::size_t stride = 0;
    bool bottomUp = false;

    /// The bytes of so many rows, without the padding of the last.
    [[nodiscard]] std::size_t bytesOf(int rows) const {
        return stride * static_cast<std::size_t>(rows - 1) +
               static_cast<std::size_t>(size.width * haarvest::detail::bytesPerPixel(format));
    }

    /// The rows that start at `first`, from the top down.
    [[nodiscard]] ImageView view(const char* first, int rows) const {
        const auto step = static_cast<std::ptrdiff_t>(stride);
        return {reinterpret_cast<const std::uint8_t*>(first) + (bottomUp ? (rows - 1) * step : 0),
                {size.width, rows},
                format,
                bottomUp ? -step : step};
    }
};

}  // namespace haarvest::io::detail
