#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <haarvest/io/detail/files.hpp>
#include <memory>
#include <string_view>

namespace haarvest::io::detail {

/// What a decoder is asked for. It may give grey for `color` and colour for `gray`.
enum class Decode {
    size,  ///< no pixels are needed
    gray,
    color
};

/// What a decoder throws for a picture that the rest of its file might have mended.
class DamagedImage : public Error {
public:
    using Error::Error;
};

[[noreturn]] inline void failDamaged(std::string_view format, std::string_view cause) {
    fail<DamagedImage>("is a damaged ", format, " file (", cause, "); replace or remove it");
}

/// The size that a header states. Refuses one past the limit.
inline Size checkedSize(std::int64_t width, std::int64_t height) {
    if (width <= 0 || height <= 0 || width > maxImagePixels / height) {
        fail("has ", width, "x", height, " pixels, but an image must have 1 to ", maxImagePixels,
             "; shrink or remove it");
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

/// Decoded grey or RGB pixels, row after row.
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
        const int step = haarvest::detail::bytesPerPixel(image.format());
        const int red = image.format() == PixelFormat::bgr || image.format() == PixelFormat::bgra ? 2 : 0;
        for (int y = 0; y < size_.height; ++y) {
            const std::uint8_t* from = image.row(y);
            if (step == channels_ && red == 0) {
                std::copy_n(from, rowBytes(), at(0, y));
                continue;
            }
            for (std::uint8_t *to = at(0, y), *end = to + rowBytes(); to < end; to += 3, from += step) {
                to[0] = from[red];
                to[1] = from[1];
                to[2] = from[2 - red];
            }
        }
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int channels() const { return channels_; }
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
        *this = std::move(turned);
    }

    [[nodiscard]] ImageView view() const {
        return {at(0, 0), size_, channels_ == 1 ? PixelFormat::gray : PixelFormat::rgb};
    }

    [[nodiscard]] GrayImage gray() const { return toGray(view()); }

    [[nodiscard]] Raster color() const {
        Raster rgb(size_.width, size_.height, 3);
        std::uint8_t* to = rgb.at(0, 0);
        if (channels_ == 3) {
            std::copy_n(at(0, 0), bytes().size(), to);
        } else {
            for (const char gray : bytes()) to = std::fill_n(to, 3, static_cast<std::uint8_t>(gray));
        }
        return rgb;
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
    std::unique_ptr<std::uint8_t[]> bytes_;
};

}  // namespace haarvest::io::detail
