#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/io/images/raster.hpp>
#include <memory>

namespace haarvest::io::detail {

/// Pixels of up to 16 bits, with the channels of a `Raster`. A file seldom says how many of the bits are
/// used, and a thermal camera fills a narrow band of them, so the values decide how they become 8 bits.
class DeepPixels {
public:
    /// `levels` is one more than the largest value that the file says it can hold.
    DeepPixels(Size size, int channels, int levels = allLevels)
        : size_(size),
          channels_(channels),
          levels_(levels),
          values_(std::make_unique_for_overwrite<std::uint16_t[]>(rowSamples() *
                                                                  static_cast<std::size_t>(size.height))) {}

    [[nodiscard]] std::size_t rowSamples() const {
        return static_cast<std::size_t>(std::int64_t{size_.width} * channels_);
    }
    [[nodiscard]] std::uint16_t* row(int y) const {
        return values_.get() + static_cast<std::size_t>(y) * rowSamples();
    }

    [[nodiscard]] Raster narrowed() const {
        const Band band = hasTransparency() ? Band{0, allLevels} : bandInUse();
        const auto width = static_cast<std::uint32_t>(band.width);
        const std::uint32_t gain = ((1U << 24U) + width - 1) / width;
        Raster raster(size_.width, size_.height, channels_);
        std::uint8_t* to = raster.at(0, 0);
        for (const std::uint16_t *from = row(0), *end = row(size_.height); from < end; ++from) {
            const auto above = static_cast<std::uint32_t>(std::clamp(*from - band.low, 0, band.width - 1));
            *to++ = static_cast<std::uint8_t>((std::min)(above * gain >> 16U, 255U));
        }
        return raster;
    }

private:
    static constexpr int allLevels = 1 << 16;

    /// The values that are spread over the 256 levels.
    struct Band {
        int low = 0;
        int width = 0;
    };

    struct Extremes {
        int low = allLevels;
        int high = 0;

        void add(int asLow, int asHigh) {
            low = (std::min)(low, asLow);
            high = (std::max)(high, asHigh);
        }
    };

    [[nodiscard]] int colors() const { return channels_ < 3 ? 1 : 3; }

    [[nodiscard]] bool hasTransparency() const {
        if (colors() == channels_) return false;
        for (const std::uint16_t* pixel = row(0); pixel < row(size_.height); pixel += channels_) {
            if (pixel[colors()] != allLevels - 1) return true;
        }
        return false;
    }

    /// The whole of the depth that the values need, so that the picture equals its 8-bit twin; or, if they
    /// fill less than a quarter of it, their own range. One step of the file never becomes more than one.
    [[nodiscard]] Band bandInUse() const {
        Extremes all;
        unsigned bitsSet = 0;
        unsigned bytesDiffer = 0;
        for (int channel = 0; channel < colors(); ++channel) {
            for (const std::uint16_t *pixel = row(0), *end = row(size_.height); pixel < end;
                 pixel += channels_) {
                const unsigned value = pixel[channel];
                all.add(pixel[channel], pixel[channel]);
                bitsSet |= value;
                bytesDiffer |= (value ^ (value >> 8U)) & 255U;
            }
        }
        const bool wasEightBits = bytesDiffer == 0 || bitsSet % 256 == 0;
        if (wasEightBits && levels_ == allLevels) return {0, allLevels};
        const auto [low, high] = withoutSpecks(all);
        int levels = levels_;
        while (levels_ == allLevels && levels > 256 && high < levels / 4) levels /= 4;
        const bool isShifted = bitsSet % static_cast<unsigned>(levels / 256) == 0;
        if (isShifted || 4 * (high - low) >= levels) return {0, levels};
        const int width = (std::max)(high - low + 1, 256);
        return {(low + high + 1 - width) / 2, width};
    }

    /// A dead or hot pixel, row or column fills no square of four pixels, and so does not widen the range.
    [[nodiscard]] Extremes withoutSpecks(Extremes all) const {
        Extremes solid;
        const std::ptrdiff_t step = channels_;
        for (int y = 1; y < size_.height; ++y) {
            for (int channel = 0; channel < colors(); ++channel) {
                const std::uint16_t* upper = row(y - 1) + channel;
                const std::uint16_t* lower = row(y) + channel;
                for (int x = 1; x < size_.width; ++x, upper += step, lower += step) {
                    if (upper[0] >= solid.low && upper[0] <= solid.high) continue;
                    solid.add(
                        (std::max)((std::max)(upper[0], upper[step]), (std::max)(lower[0], lower[step])),
                        (std::min)((std::min)(upper[0], upper[step]), (std::min)(lower[0], lower[step])));
                }
            }
        }
        if (solid.low >= solid.high) return all;
        const int reach = (std::max)(solid.high - solid.low, 256);
        return {solid.low - all.low <= reach ? all.low : solid.low,
                all.high - solid.high <= reach ? all.high : solid.high};
    }

    Size size_;
    int channels_;
    int levels_;
    std::unique_ptr<std::uint16_t[]> values_;
};

}  // namespace haarvest::io::detail
