#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <haarvest/io/images/deep_pixels.hpp>
#include <haarvest/io/images/raster.hpp>
#include <haarvest/io/images/tiff_file.hpp>
#include <limits>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace haarvest::io::detail {

/// Reads the first page. Grey and RGB samples of 8 bits or more are taken as they are stored; libtiff renders
/// all else, such as palettes, fax pages, YCbCr and inks.
class TiffDecoder {
public:
    explicit TiffDecoder(std::string_view bytes)
        : file_(bytes),
          size_(checkedSize(file_.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                            file_.field<std::uint32_t>(TIFFTAG_IMAGELENGTH))),
          bits_(file_.field(TIFFTAG_BITSPERSAMPLE)),
          samples_(file_.field(TIFFTAG_SAMPLESPERPIXEL)),
          type_(file_.field(TIFFTAG_SAMPLEFORMAT)),
          meaning_(file_.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)),
          colors_(meaning_ <= PHOTOMETRIC_MINISBLACK ? 1 : 3) {
        std::uint16_t count = 0;
        const std::uint16_t* extras = nullptr;
        TIFFGetFieldDefaulted(file_.get(), TIFFTAG_EXTRASAMPLES, &count, &extras);
        const int extra = count > 0 && samples_ > colors_ ? extras[0] : EXTRASAMPLE_UNSPECIFIED;
        isPremultiplied_ = extra == EXTRASAMPLE_ASSOCALPHA;
        channels_ = colors_ + (isPremultiplied_ || extra == EXTRASAMPLE_UNASSALPHA ? 1 : 0);
    }

    [[nodiscard]] Raster decode(Decode wanted) const {
        Raster raster = pixels(wanted);
        if (wanted == Decode::openCv) raster = detail::grayAsOpenCvReaders(std::move(raster));
        raster.orient(file_.field(TIFFTAG_ORIENTATION));
        return raster;
    }

private:
    [[nodiscard]] Raster pixels(Decode wanted) const {
        const bool isReal = type_ == SAMPLEFORMAT_IEEEFP;
        const bool isSigned = type_ == SAMPLEFORMAT_INT;
        const bool isPlain = meaning_ <= PHOTOMETRIC_RGB && samples_ >= colors_ &&
                             (bits_ == 32 || (isReal ? bits_ == 64 : bits_ >= 8 && bits_ <= 16));
        std::array<char, 1024> obstacle{};
        const bool renders = TIFFRGBAImageOK(file_.get(), obstacle.data()) != 0;
        if (!isPlain && !renders)
            fail("is a kind of TIFF file that is not read (", obstacle.data(), "); save it again as PNG");
        if (wanted == Decode::size) return {size_.width, size_.height, channels_, wanted};
        if (!isPlain || (wanted == Decode::openCv && renders)) return rendered(wanted);
        Raster raster = bits_ == 8    ? shallow()
                        : bits_ <= 16 ? deep()
                        : bits_ == 64 ? wide<double>()
                        : isReal      ? wide<float>()
                        : isSigned    ? wide<std::int32_t>()
                                      : wide<std::uint32_t>();
        if (meaning_ == PHOTOMETRIC_MINISWHITE) {
            for (std::uint8_t *at = raster.at(0, 0), *end = raster.at(0, size_.height); at < end;
                 at += channels_)
                *at = static_cast<std::uint8_t>(255 - *at);
        }
        if (isPremultiplied_) divideByAlpha(raster);
        return raster;
    }

    template <class Stored>
    static Stored load(const std::uint8_t* row, std::size_t at) {
        Stored value;
        std::memcpy(&value, row + at * sizeof value, sizeof value);
        return value;
    }

    [[nodiscard]] Raster shallow() const {
        Raster raster(size_.width, size_.height, channels_);
        const int sign = type_ == SAMPLEFORMAT_INT ? 0x80 : 0;
        readSamples(raster.at(0, 0), [=](const std::uint8_t* row, std::size_t at) { return row[at] ^ sign; });
        return raster;
    }

    [[nodiscard]] Raster deep() const {
        const DeepPixels pixels(size_, channels_, 1 << bits_);
        const int sign = type_ == SAMPLEFORMAT_INT ? 1 << (bits_ - 1) : 0;
        const auto bits = static_cast<std::size_t>(bits_);
        readSamples(pixels.row(0), [=](const std::uint8_t* row, std::size_t at) {
            if (bits == 16) return load<std::uint16_t>(row, at) ^ sign;
            const std::uint8_t* bytes = row + at * bits / 8;
            const int packed = bytes[0] << 16 | bytes[1] << 8 | ((at * bits % 8 + bits > 16) ? bytes[2] : 0);
            return (packed >> (24 - bits - at * bits % 8) & ((1 << bits) - 1)) ^ sign;
        });
        return pixels.narrowed();
    }

    /// Real numbers from 0 to 1 and whole ones that fit 16 bits keep their scale. Others, such as
    /// temperatures, have none, and are stretched.
    template <class Stored>
    [[nodiscard]] Raster wide() const {
        double low = (std::numeric_limits<double>::max)();
        double high = -low;
        const DeepPixels pixels(size_, channels_);
        readSamples(pixels.row(0), [&](const std::uint8_t* row, std::size_t at) {
            if (const double value = load<Stored>(row, at); std::abs(value) < noData) {
                low = (std::min)(low, value);
                high = (std::max)(high, value);
            }
            return 0;
        });
        const double usual = std::is_integral_v<Stored> ? 65535 : 1;
        const bool fits = low >= 0 && high <= usual;
        const double zero = fits ? 0 : low;
        const double gain = 65535 / (fits ? usual : high - low);
        readSamples(pixels.row(0), [=](const std::uint8_t* row, std::size_t at) {
            const double level = (load<Stored>(row, at) - zero) * gain + 0.5;
            return level > 0 ? (std::min)(level, 65535.0) : 0;
        });
        return pixels.narrowed();
    }

    /// Fills a picture of `channels_` from the strips or tiles, with `sample(row, index)` for each value.
    template <class Value, class Sample>
    void readSamples(Value* picture, Sample sample) const {
        TIFF* tiff = file_.get();
        const bool tiled = TIFFIsTiled(tiff) != 0;
        const bool planar = file_.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        const auto width = static_cast<std::size_t>(size_.width);
        const auto height = static_cast<std::size_t>(size_.height);
        const std::size_t across = tiled ? file_.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
        const std::size_t down =
            file_.field<std::uint32_t>(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
        const auto step = static_cast<std::size_t>(planar ? 1 : samples_);
        const std::size_t rowBytes = (across * step * static_cast<std::size_t>(bits_) + 7) / 8;
        // A tile may reach far below the picture, and is unpacked no further than that.
        const std::size_t mostRows = (std::min)(down, height);
        if (across == 0 || down == 0 || rowBytes > TiffFile::maxBlockBytes / mostRows) file_.refuse();
        const auto blockBytes = static_cast<tmsize_t>(rowBytes * mostRows);
        const auto block = std::make_unique_for_overwrite<std::uint8_t[]>(rowBytes * mostRows);
        const auto channels = static_cast<std::size_t>(channels_);
        for (std::size_t top = 0; top < height; top += down) {
            for (std::size_t left = 0; left < width; left += across) {
                const std::size_t rows = (std::min)(down, height - top);
                const std::size_t columns = (std::min)(across, width - left);
                for (std::size_t channel = 0; channel < channels; ++channel) {
                    if (planar || channel == 0) {
                        const tmsize_t length = readBlock(left, top, channel, block.get(), blockBytes);
                        if (length < 0 || static_cast<std::size_t>(length) / rows < rowBytes) file_.refuse();
                    }
                    for (std::size_t y = 0; y < rows; ++y) {
                        Value* to = picture + ((top + y) * width + left) * channels + channel;
                        const std::uint8_t* row = block.get() + y * rowBytes;
                        for (std::size_t x = 0, at = planar ? 0 : channel; x < columns; ++x, at += step)
                            to[x * channels] = static_cast<Value>(sample(row, at));
                    }
                }
            }
        }
    }

    tmsize_t readBlock(std::size_t left, std::size_t top, std::size_t channel, void* to,
                       tmsize_t room) const {
        TIFF* tiff = file_.get();
        const auto x = static_cast<std::uint32_t>(left);
        const auto y = static_cast<std::uint32_t>(top);
        const auto plane = static_cast<std::uint16_t>(channel);
        return TIFFIsTiled(tiff) != 0
                   ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane), to, room)
                   : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), to, room);
    }

    [[nodiscard]] Raster rendered(Decode wanted) const {
        const auto count = static_cast<std::size_t>(size_.area());
        const auto packed = std::make_unique_for_overwrite<std::uint32_t[]>(count);
        // Asking for the file's own orientation leaves the rows as they are stored.
        if (TIFFReadRGBAImageOriented(file_.get(), static_cast<std::uint32_t>(size_.width),
                                      static_cast<std::uint32_t>(size_.height), packed.get(),
                                      file_.field(TIFFTAG_ORIENTATION), 1) == 0) {
            file_.refuse();
        }
        Raster raster(size_.width, size_.height, channels_);
        std::uint8_t* to = raster.at(0, 0);
        for (std::size_t at = 0; at < count; ++at) {
            for (int color = 0; color < colors_; ++color)
                *to++ = static_cast<std::uint8_t>(packed[at] >> (8 * color));
            if (channels_ > colors_) *to++ = static_cast<std::uint8_t>(packed[at] >> 24U);
        }
        if (raster.hasAlpha() && wanted != Decode::openCv) divideByAlpha(raster);
        return raster;
    }

    void divideByAlpha(Raster& raster) const {
        for (std::uint8_t *at = raster.at(0, 0), *end = raster.at(0, size_.height); at < end;
             at += channels_) {
            const int alpha = at[colors_];
            for (int color = 0; color < colors_ && alpha % 255 != 0; ++color)
                at[color] = static_cast<std::uint8_t>((std::min)((at[color] * 255 + alpha / 2) / alpha, 255));
        }
    }

    /// Maps and scans mark missing values with NaN, or with numbers beyond this.
    static constexpr double noData = 1e30;

    TiffFile file_;
    Size size_;
    int bits_;
    int samples_;
    int type_;
    int meaning_;
    int colors_;
    int channels_ = 0;
    bool isPremultiplied_ = false;
};

}  // namespace haarvest::io::detail
