#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <haarvest/io/images/raster.hpp>
#include <string>
#include <string_view>

namespace haarvest::io::detail {

/// PBM, PGM and PPM, as text or binary. stb_image reads only two of the six, and ignores the maximum value.
class PnmDecoder {
public:
    /// `bytes` must start with P1 to P6.
    explicit PnmDecoder(std::string_view bytes) : kind_(bytes[1] - '0'), rest_(bytes.substr(2)) {}

    Raster decode() {
        const int width = number();
        const int height = number();
        const bool bitmap = kind_ % 3 == 1;
        if (!bitmap) maximum_ = number();
        if (maximum_ < 1 || maximum_ > 65535) failDamaged("PNM", "the maximum value is not 1 to 65535");
        if (checkedSize(width, height).area() / (bitmap ? 8 : 1) > std::ssize(rest_))
            failDamaged("PNM", "it is cut short");
        Raster raster(width, height, kind_ % 3 == 0 ? 3 : 1);
        // One blank ends the header; a program that wrote in text mode on Windows left two.
        const std::size_t rowBytes =
            bitmap ? (raster.rowBytes() + 7) / 8 : raster.rowBytes() * (maximum_ > 255 ? 2 : 1);
        const bool crlf =
            rest_.starts_with("\r\n") && rest_.size() == rowBytes * static_cast<std::size_t>(height) + 2;
        if (kind_ > 3) take(crlf ? 2 : 1);
        for (int y = 0; y < height; ++y) {
            const std::string_view row = kind_ > 3 ? take(rowBytes) : "";
            if (kind_ > 4 && maximum_ == 255) {
                std::copy(row.begin(), row.end(), raster.at(0, y));
                continue;
            }
            for (std::size_t at = 0; at < raster.rowBytes(); ++at) {
                const int value = (std::min)(sample(row, at), maximum_);
                raster.at(0, y)[at] = static_cast<std::uint8_t>(
                    maximum_ == 65535 ? value >> 8 : (value * 255 + maximum_ / 2) / maximum_);
            }
        }
        return raster;
    }

private:
    int sample(std::string_view row, std::size_t at) {
        const auto byte = [&](std::size_t index) -> int { return static_cast<std::uint8_t>(row[index]); };
        if (kind_ == 1) {
            skipBlanks();
            return take(1) == "0" ? 1 : 0;
        }
        if (kind_ <= 3) return number();
        if (kind_ == 4) return ~byte(at / 8) >> (7 - at % 8) & 1;
        return maximum_ > 255 ? byte(2 * at) * 256 + byte(2 * at + 1) : byte(at);
    }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) failDamaged("PNM", "it is cut short");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    void skipBlanks() {
        take(rest_.find_first_not_of(" \t\r\n\v\f"));
        while (rest_.starts_with('#')) {
            take(rest_.find_first_of("\r\n"));
            take(rest_.find_first_not_of(" \t\r\n\v\f"));
        }
    }

    int number() {
        skipBlanks();
        int value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc() || value < 0) failDamaged("PNM", "a number is malformed");
        take(static_cast<std::size_t>(end - rest_.data()));
        return value;
    }

    int kind_;
    int maximum_ = 1;
    std::string_view rest_;
};

inline std::string encodePnm(const Raster& raster) {
    return concat(raster.channels() == 1 ? "P5\n" : "P6\n", raster.size().width, ' ', raster.size().height,
                  "\n255\n", raster.bytes());
}

}  // namespace haarvest::io::detail
