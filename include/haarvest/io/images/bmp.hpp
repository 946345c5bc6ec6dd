#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <haarvest/io/images/raster.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace haarvest::io::detail {

/// BMP files with a palette, with run lengths, or with 16 to 32 bits a pixel. The usual kinds need no
/// decoding at all, which a library that returns a copy cannot make use of.
class BmpDecoder {
public:
    /// Reads the header and the palette.
    explicit BmpDecoder(std::string_view start) : bytes_(start) {
        const std::uint32_t header = field(14, 4);
        const bool isOld = header == 12;
        if (!isOld && header < 40) failDamaged("BMP", "its header is of no known kind");
        const std::int64_t height = static_cast<std::int32_t>(isOld ? field(20, 2) : field(22, 4));
        rows_.size = checkedSize(static_cast<std::int32_t>(field(18, isOld ? 2 : 4)), std::llabs(height));
        rows_.bottomUp = height > 0;
        rows_.offset = field(10, 4);
        bits_ = field(isOld ? 24 : 28, 2);
        rows_.stride = (static_cast<std::size_t>(rows_.size.width) * bits_ + 31) / 32 * 4;
        const std::uint32_t method = isOld ? 0 : field(30, 4);
        hasRuns_ = (method == 1 && bits_ == 8) || (method == 2 && bits_ == 4);
        const bool hasMasks = (method == 3 || method == 6) && (bits_ == 16 || bits_ == 32);
        if ((method != 0 && !hasRuns_ && !hasMasks) || bits_ > 32 ||
            (!std::has_single_bit(bits_) && bits_ != 24))
            fail("is a kind of BMP file that is not read; save it again as PNG, or remove it");
        if (bits_ == 16) masks_ = {0x7C00, 0x3E0, 0x1F, 0};
        for (std::size_t mask = 0; hasMasks && mask < (header >= 56 || method == 6 ? 4U : 3U); ++mask)
            masks_[mask] = field(54 + 4 * mask, 4);
        if (bits_ <= 8) readPalette(std::size_t{14} + header, isOld ? 3 : 4);
    }

    [[nodiscard]] std::optional<PlainRows> plainRows() const {
        const bool plain = bits_ == 8 ? !hasRuns_ && isRamp_ : bits_ >= 24 && masks_ == byteMasks;
        if (!plain) return {};
        PlainRows rows = rows_;
        rows.format = bits_ == 8 ? PixelFormat::gray : bits_ == 24 ? PixelFormat::bgr : PixelFormat::bgra;
        return rows;
    }

    /// Only if the constructor was given the whole file.
    [[nodiscard]] Raster decode(Decode wanted) const {
        const auto [width, height] = rows_.size;
        const std::size_t needed = hasRuns_ ? 2
                                            : rows_.stride * static_cast<std::size_t>(height - 1) +
                                                  (static_cast<std::size_t>(width) * bits_ + 7) / 8;
        if (rows_.offset + needed > bytes_.size()) failDamaged("BMP", "it is cut short");
        const int channels = bits_ <= 8 ? (isGray_ ? 1 : 3) : (masks_[3] == 0 ? 3 : 4);
        if (wanted == Decode::size && !hasRuns_) return {width, height, channels, wanted};
        if (const auto plain = plainRows()) return Raster(plain->view(bytes_.data() + rows_.offset, height));
        Raster raster(width, height, channels);
        if (hasRuns_) {
            readRuns(raster);
        } else if (bits_ <= 8) {
            for (int y = 0; y < height; ++y) paint(raster, 0, y, width, storedRow(y), false);
        } else {
            for (int channel = 0; channel < channels; ++channel) readMasked(raster, channel, wanted);
        }
        return raster;
    }

private:
    using Masks = std::array<std::uint32_t, 4>;
    static constexpr Masks byteMasks = {0xFF0000, 0xFF00, 0xFF, 0};

    [[nodiscard]] std::string_view part(std::size_t at, std::size_t count) const {
        if (at + count > bytes_.size()) failDamaged("BMP", "it is cut short");
        return bytes_.substr(at, count);
    }

    [[nodiscard]] std::uint32_t field(std::size_t at, std::size_t count) const {
        return detail::littleEndian(part(at, count));
    }

    [[nodiscard]] const char* storedRow(int y) const {
        return bytes_.data() + rows_.offset + static_cast<std::size_t>(y) * rows_.stride;
    }

    [[nodiscard]] int upright(int y) const { return rows_.bottomUp ? rows_.size.height - 1 - y : y; }

    void readPalette(std::size_t at, std::size_t entryBytes) {
        if (rows_.offset < at) failDamaged("BMP", "its pixels overlap its header");
        const std::size_t count = (std::min)((rows_.offset - at) / entryBytes, std::size_t{1} << bits_);
        for (std::size_t index = 0; index < palette_.size(); ++index) {
            const std::uint32_t color = index < count ? field(at + index * entryBytes, 3) : 0;
            palette_[index] = {static_cast<std::uint8_t>(color >> 16U),
                               static_cast<std::uint8_t>(color >> 8U), static_cast<std::uint8_t>(color)};
            isGray_ = isGray_ && color == (color & 255U) * 0x10101U;
            isRamp_ = isRamp_ && color == index * 0x10101U;
        }
    }

    /// Looks up `count` packed indices. With `repeated`, one byte holds them over and over.
    void paint(Raster& raster, int x, int y, int count, const char* indices, bool repeated) const {
        count = (std::min)(count, rows_.size.width - x);
        if (count <= 0) return;
        std::uint8_t* to = raster.at(x, upright(y));
        for (std::size_t bit = 0; count-- > 0; bit += bits_) {
            const unsigned byte = static_cast<std::uint8_t>(indices[repeated ? 0 : bit / 8]);
            const auto& color = palette_[byte >> (8 - bits_ - bit % 8) & ((1U << bits_) - 1)];
            *to++ = color[0];
            if (isGray_) continue;
            *to++ = color[1];
            *to++ = color[2];
        }
    }

    /// Pixels that the runs pass over get the first colour.
    void readRuns(Raster& raster) const {
        const auto [width, height] = rows_.size;
        for (int y = 0; y < height; ++y) paint(raster, 0, y, width, "", true);
        int x = 0;
        int y = 0;
        for (std::size_t at = rows_.offset; y < height; at += 2, x = (std::min)(x, width)) {
            const auto count = static_cast<int>(field(at, 1));
            const std::uint32_t code = field(at + 1, 1);
            if (count > 0) {
                paint(raster, x, y, count, &bytes_[at + 1], true);
                x += count;
            } else if (code < 2) {
                x = 0;
                y = code == 0 ? y + 1 : height;
            } else if (code == 2) {
                x += static_cast<int>(field(at + 2, 1));
                y += static_cast<int>(field(at + 3, 1));
                at += 2;
            } else {
                const std::string_view indices = part(at + 2, (code * bits_ + 15) / 16 * 2);
                paint(raster, x, y, static_cast<int>(code), &indices.front(), false);
                x += static_cast<int>(code);
                at += indices.size();
            }
        }
    }

    void readMasked(Raster& raster, int channel, Decode wanted) const {
        const std::uint32_t mask = masks_[static_cast<std::size_t>(channel)];
        if (mask == 0) failDamaged("BMP", "a colour has no bits");
        const int shift = (std::max)(std::countr_zero(mask), 24 - std::countl_zero(mask));
        const std::uint32_t top = mask >> shift;
        std::array<std::uint8_t, 256> levels{};
        for (std::uint32_t value = 0; value <= top; ++value) {
            levels[value] = static_cast<std::uint8_t>(
                wanted == Decode::openCv ? value * 256 / (top + 1) : (value * 255 + top / 2) / top);
        }
        const std::size_t step = bits_ / 8;
        const int channels = raster.channels();
        for (int y = 0; y < rows_.size.height; ++y) {
            const char* from = storedRow(y);
            std::uint8_t* to = raster.at(0, upright(y));
            for (int x = rows_.size.width; x > 0; --x, from += step, to += channels)
                to[channel] = levels[(detail::littleEndian({from, step}) & mask) >> shift];
        }
    }

    std::string_view bytes_;
    PlainRows rows_;
    std::uint32_t bits_ = 0;
    bool hasRuns_ = false;
    Masks masks_ = byteMasks;
    std::array<std::array<std::uint8_t, 3>, 256> palette_{};
    bool isGray_ = true;
    bool isRamp_ = true;
};

/// 24 bits a pixel, or 8 for grey.
inline std::string encodeBmp(const Raster& raster) {
    const bool gray = raster.channels() == 1;
    const auto width = static_cast<std::size_t>(raster.size().width);
    const auto height = static_cast<std::size_t>(raster.size().height);
    const std::size_t stride = (raster.rowBytes() + 3) / 4 * 4;
    const std::size_t offset = gray ? 54 + 1024 : 54;
    std::string bytes = "BM";
    const auto append = [&](std::size_t word) {
        for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
    };
    const std::size_t planesAndBits = gray ? 0x80001 : 0x180001;
    for (const std::size_t word : std::array<std::size_t, 13>{offset + stride * height, 0, offset, 40, width,
                                                              height, planesAndBits, 0, stride * height}) {
        append(word);
    }
    for (std::size_t level = 0; gray && level < 256; ++level) append(level * 0x10101);
    bytes.resize(offset + stride * height);
    auto* to = reinterpret_cast<std::uint8_t*>(bytes.data() + offset);
    for (int y = raster.size().height; y-- > 0; to += stride) {
        // Taking RGB for BGR swaps them.
        detail::copyWithoutAlpha(
            {raster.at(0, y), {raster.size().width, 1}, gray ? PixelFormat::gray : PixelFormat::bgr}, to);
    }
    return bytes;
}

}  // namespace haarvest::io::detail
