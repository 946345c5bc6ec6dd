#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/io/images/deep_pixels.hpp>
#include <haarvest/io/images/raster.hpp>
#include <string_view>

namespace haarvest::io::detail {

inline constexpr std::string_view y4mSignature = "YUV4MPEG2";

/// The frames of a YUV4MPEG2 stream, as its first line describes them. They are planes of Y, Cb and Cr. The
/// format has no word for the matrix, so that of BT.601 is taken.
class Y4mFormat {
public:
    explicit Y4mFormat(std::string_view line) {
        const auto tag = [&](std::string_view name) {
            const std::size_t at = line.find(name);
            const std::string_view rest = at == line.npos ? "" : line.substr(at + name.size());
            return rest.substr(0, rest.find(' '));
        };
        size_ = checkedSize(numberIn(tag(" W")), numberIn(tag(" H")));
        const std::string_view space = tag(" C").empty() ? "420" : tag(" C");
        const bool mono = space.starts_with("mono");
        const std::string_view sampling = space.substr(0, 3);
        if (mono || space.substr(sampling.size()).starts_with('p'))
            bits_ = (std::max)(numberIn(space.substr(4)), 8);
        if (bits_ > 16 ||
            (!mono && sampling != "420" && sampling != "422" && sampling != "444" && sampling != "411"))
            failDamaged("Y4M", "its colour space is of no known kind");
        shiftX_ = sampling == "444" ? 0 : sampling == "411" ? 2 : 1;
        shiftY_ = sampling == "420" ? 1 : 0;
        if (!mono) chroma_ = {((size_.width - 1) >> shiftX_) + 1, ((size_.height - 1) >> shiftY_) + 1};
        hasAlpha_ = space == "444alpha";
        const std::string_view range = tag(" XCOLORRANGE=");
        isLimited_ = range.empty() ? !mono : range == "LIMITED";
    }

    [[nodiscard]] std::size_t frameBytes() const {
        return static_cast<std::size_t>((size_.area() * (hasAlpha_ ? 2 : 1) + 2 * chroma_.area()) *
                                        (bits_ > 8 ? 2 : 1));
    }

    [[nodiscard]] bool hasColor() const { return !chroma_.empty(); }

    /// The Y plane, from 0 to 255. It lies in `frame` or in `buffer`.
    [[nodiscard]] GrayView gray(std::string_view frame, GrayImage& buffer) const {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(frame.data());
        if (bits_ == 8 && !isLimited_) return {bytes, size_.width, size_.height};
        const std::int64_t count = size_.area();
        if (bits_ > 8 && !hasColor()) {
            const DeepPixels deep(size_, 1, 1 << bits_);
            std::uint16_t* to = deep.row(0);
            for (std::int64_t at = 0; at < count; ++at)
                to[at] = static_cast<std::uint16_t>(bytes[2 * at] | bytes[2 * at + 1] << 8);
            return buffer = deep.narrowed().gray();
        }
        std::array<std::uint8_t, 256> levels{};
        for (int level = 0; level < 256; ++level) {
            levels[static_cast<std::size_t>(level)] =
                clamped(isLimited_ ? ((level - 16) * 255 + 109) / 219 : level);
        }
        buffer.reshape(size_);
        std::uint8_t* to = buffer.row(0);
        if (bits_ == 8) {
            for (std::int64_t at = 0; at < count; ++at) to[at] = levels[bytes[at]];
        } else {
            for (std::int64_t at = 0; at < count; ++at) to[at] = levels[sample(bytes, at)];
        }
        return buffer;
    }

    /// `luma` is what `gray` gave. The frame must have colour.
    void toRgb(std::string_view frame, GrayView luma, Image& rgb) const {
        if (rgb.size() != size_) rgb = Image(size_, PixelFormat::rgb);
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(frame.data());
        // The weights are in parts of 2^16, and limited chroma spans 224 levels.
        const auto weight = [&](int full) { return isLimited_ ? full * 255 / 224 : full; };
        const int crToRed = weight(91881);
        const int cbToGreen = weight(22554);
        const int crToGreen = weight(46802);
        const int cbToBlue = weight(116130);
        for (int y = 0; y < size_.height; ++y) {
            const std::int64_t first = size_.area() + std::int64_t{y >> shiftY_} * chroma_.width;
            std::uint8_t* to = rgb.row(y);
            for (int x = 0; x < size_.width; ++x) {
                const int light = luma(x, y) * 65536 + 32768;
                const int cb = sample(bytes, first + (x >> shiftX_)) - 128;
                const int cr = sample(bytes, first + chroma_.area() + (x >> shiftX_)) - 128;
                *to++ = clamped((light + crToRed * cr) >> 16);
                *to++ = clamped((light - cbToGreen * cb - crToGreen * cr) >> 16);
                *to++ = clamped((light + cbToBlue * cb) >> 16);
            }
        }
    }

private:
    static int numberIn(std::string_view text) {
        int value = 0;
        std::from_chars(text.data(), text.data() + text.size(), value);
        return value;
    }

    static std::uint8_t clamped(int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); }

    [[nodiscard]] std::uint8_t sample(const std::uint8_t* bytes, std::int64_t at) const {
        return bits_ == 8 ? bytes[at] : clamped((bytes[2 * at] | bytes[2 * at + 1] << 8) >> (bits_ - 8));
    }

    Size size_;
    Size chroma_;
    int bits_ = 8;
    int shiftX_ = 0;
    int shiftY_ = 0;
    bool hasAlpha_ = false;
    bool isLimited_ = false;
};

}  // namespace haarvest::io::detail
