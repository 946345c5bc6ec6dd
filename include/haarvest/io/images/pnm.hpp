#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <haarvest/io/images/deep_pixels.hpp>
#include <haarvest/io/images/raster.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace haarvest::io::detail {

inline constexpr std::string_view pnmBlanks = " \t\r\n\v\f";

/// PBM, PGM and PPM, as text or binary.
class PnmDecoder {
public:
    /// Reads the header. `start` begins with P1 to P6, and is the start of a file of `length` bytes.
    PnmDecoder(std::string_view start, std::size_t length) : kind_(start[1] - '0'), rest_(start.substr(2)) {
        const int width = number();
        const int height = number();
        if (!isBitmap()) maximum_ = number();
        if (maximum_ < 1 || maximum_ > 65535) failDamaged("PNM", "the maximum value is not 1 to 65535");
        size_ = checkedSize(width, height);
        offset_ = start.size() - rest_.size();
        if (isText()) return;
        // One blank ends the header; a program that wrote in text mode on Windows left two.
        offset_ += take(rest_.starts_with("\r\n") && length == offset_ + 2 + pixelBytes() ? 2 : 1).size();
    }

    [[nodiscard]] bool isText() const { return kind_ <= 3; }
    [[nodiscard]] std::size_t samples() const { return static_cast<std::size_t>(size_.area() * channels()); }
    /// Of a binary file.
    [[nodiscard]] std::size_t pixelBytes() const {
        return rowBytes() * static_cast<std::size_t>(size_.height);
    }
    [[nodiscard]] std::size_t end() const { return offset_ + pixelBytes(); }

    [[nodiscard]] std::optional<PlainRows> plainRows() const {
        if (isText() || maximum_ != 255) return {};
        return PlainRows{size_, channels() == 1 ? PixelFormat::gray : PixelFormat::rgb, offset_, rowBytes()};
    }

    /// Call once, and only if the constructor was given the whole file.
    Raster decode(Decode wanted) {
        if (rest_.size() < (isText() ? samples() : pixelBytes())) failDamaged("PNM", "it is cut short");
        if (wanted == Decode::size && !isText()) return {size_.width, size_.height, channels(), wanted};
        if (maximum_ > 255 && wanted != Decode::openCv) {
            const DeepPixels deep(size_, channels(), maximum_ + 1);
            readSamples(deep.row(0), [](int value) { return value; });
            return deep.narrowed();
        }
        Raster raster(size_.width, size_.height, channels());
        if (plainRows()) {
            std::copy_n(reinterpret_cast<const std::uint8_t*>(rest_.data()), samples(), raster.at(0, 0));
        } else if (wanted != Decode::openCv) {
            readSamples(raster.at(0, 0), [&](int value) { return (value * 255 + maximum_ / 2) / maximum_; });
        } else if (maximum_ > 255) {
            readSamples(raster.at(0, 0), [](int value) { return value >> 8; });
        } else {
            // OpenCV heeds the maximum only in text.
            readSamples(raster.at(0, 0),
                        [&](int value) { return kind_ > 4 ? value : value * 255 / maximum_; });
        }
        return raster;
    }

private:
    [[nodiscard]] bool isBitmap() const { return kind_ % 3 == 1; }
    [[nodiscard]] int channels() const { return kind_ % 3 == 0 ? 3 : 1; }
    [[nodiscard]] std::size_t rowBytes() const {
        const auto count = static_cast<std::size_t>(std::int64_t{size_.width} * channels());
        return isBitmap() ? (count + 7) / 8 : count * (maximum_ > 255 ? 2 : 1);
    }

    template <class Sample, class Map>
    void readSamples(Sample* to, Map map) {
        const auto count = static_cast<std::size_t>(std::int64_t{size_.width} * channels());
        for (int y = 0; y < size_.height; ++y) {
            const std::string_view row = isText() ? "" : take(rowBytes());
            for (std::size_t at = 0; at < count; ++at)
                *to++ = static_cast<Sample>(map((std::min)(sample(row, at), maximum_)));
        }
    }

    int sample(std::string_view row, std::size_t at) {
        const auto byte = [&](std::size_t index) -> int { return static_cast<std::uint8_t>(row[index]); };
        if (kind_ > 4) return maximum_ > 255 ? byte(2 * at) * 256 + byte(2 * at + 1) : byte(at);
        if (kind_ == 4) return ~byte(at / 8) >> (7 - at % 8) & 1;
        if (kind_ > 1) return number();
        skipBlanks();
        return take(1) == "0" ? 1 : 0;
    }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) failDamaged("PNM", "it is cut short");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    void skipBlanks() {
        take(rest_.find_first_not_of(pnmBlanks));
        while (rest_.starts_with('#')) {
            take(rest_.find_first_of("\r\n"));
            take(rest_.find_first_not_of(pnmBlanks));
        }
    }

    int number() {
        skipBlanks();
        int value = 0;
        const auto [last, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc() || value < 0) failDamaged("PNM", "a number is malformed");
        take(static_cast<std::size_t>(last - rest_.data()));
        return value;
    }

    int kind_;
    std::string_view rest_;
    int maximum_ = 1;
    Size size_;
    std::size_t offset_ = 0;
};

inline std::string encodePnm(const Raster& raster) {
    return concat(raster.channels() == 1 ? "P5\n" : "P6\n", raster.size().width, ' ', raster.size().height,
                  "\n255\n", raster.bytes());
}

}  // namespace haarvest::io::detail
