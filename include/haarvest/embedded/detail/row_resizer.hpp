#pragma once

// The twin of `resizePlanes`, which makes one row at a time, and converts only the pixels that it reads.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/hints.hpp>
#include <haarvest/embedded/detail/arena.hpp>
#include <haarvest/embedded/frame.hpp>
#include <haarvest/embedded/tables.hpp>
#include <haarvest/imaging/detail/plane_rules.hpp>

namespace haarvest::embedded::detail {

struct Source {
    Frame frame;
    bool isConverted = false;  ///< whether its pixels are already Y, Cr and Cb
};

/// A target pixel takes `weight` parts in 256 from the source pixel after `first`, and the rest from that.
struct Tap {
    std::uint16_t first;
    std::uint16_t weight;
};

/// The source has at least two pixels. Beyond either end of the target, its edge pixel repeats.
[[nodiscard]] inline Tap tapAt(int at, int source, int target) {
    at = std::clamp(at, 0, target - 1);
    const auto wide = static_cast<std::uint64_t>(2 * at + 1) * static_cast<unsigned>(256 * source);
    const auto divisor = static_cast<unsigned>(target);
    const auto twice =
        static_cast<int>(wide >> 32U == 0 ? static_cast<std::uint32_t>(wide) / divisor : wide / divisor);
    int place = (twice + 1) / 2 - 128;
    if (twice % 2 == 1 && std::uint64_t{divisor} * static_cast<unsigned>(twice) == wide) {
        // Only a multiple of 256 pixels has such ties, and OpenCV's rounding errors decide them.
        const double ratio = 1 / (static_cast<double>(target) / source);
        place = shared::nearestEven(256 * (shared::rounded((at + 0.5) * ratio) - 0.5));
    }
    place = std::clamp(place, 0, 256 * (source - 1));
    const int first = (std::min)(place / 256, source - 2);
    return {static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(place - 256 * first)};
}

[[nodiscard]] constexpr std::uint32_t weighed(std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
    return red * shared::ColorWeights::red + green * shared::ColorWeights::green +
           blue * shared::ColorWeights::blue;
}

/// For the low and the high byte of an RGB565 pixel: its blue or its red, and from bit 9 on its share of Y.
inline constexpr auto byteShares = [] {
    std::array<std::array<std::uint32_t, 256>, 2> shares{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        const std::uint32_t blue = byte % 32 * 33 / 4;
        const std::uint32_t red = byte / 8 * 33 / 4;
        shares[0][byte] = detail::weighed(0, byte / 32 * 4, blue) << 9U | blue;
        shares[1][byte] = (detail::weighed(red, byte % 8 * 65 / 2, 0) + 16384U) << 9U | red;
    }
    return shares;
}();

/// `Planes` is 1 for grey, or 3 for Y, Cr and Cb.
template <int Planes>
class RowResizer {
public:
    constexpr RowResizer(Arena& arena, int frameWidth, int mostWidth)
        : taps_(arena.take<Tap>(mostWidth)),
          rows_{arena.take<std::uint8_t>(Planes * frameWidth),
                arena.take<std::uint8_t>(Planes * frameWidth)} {}

    /// Rows will have `width` pixels from column `x` of the source at the size `layer`.
    void aim(const Source& source, Size layer, int x, int width) {
        source_ = source;
        height_ = layer.height;
        before_ = std::clamp(-x, 0, width - 1);
        inside_ = std::clamp(layer.width - x - before_, 1, width - before_);
        after_ = width - before_ - inside_;
        for (int i = 0; i < inside_; ++i)
            taps_[i] = detail::tapAt(x + before_ + i, source.frame.size.width, layer.width);
        held_ = {-1, -1};
    }

    /// Writes each plane of a row, `apart` bytes after the last. A plane's pixels are `Step` bytes apart,
    /// which is 1 unless the row lies inside the layer.
    template <int Step = 1>
    HAARVEST_NOINLINE void write(int y, std::uint8_t* out, std::ptrdiff_t apart = 0) {
        const Tap down = detail::tapAt(y, source_.frame.size.height, height_);
        const std::uint8_t* const upper = row(down.first);
        const std::uint8_t* const lower = row(down.first + 1);
        const unsigned rest = 256U - down.weight;
        std::uint8_t* to = out + Step * before_;
        for (const Tap tap : std::span(taps_, taps_ + inside_)) {
            const unsigned topRight = tap.weight * rest;
            const unsigned topLeft = 256U * rest - topRight;
            const unsigned lowRight = 256U * tap.weight - topRight;
            const unsigned lowLeft = 65536U - 256U * rest - lowRight;
            const std::uint8_t* const top = upper + Planes * tap.first;
            const std::uint8_t* const low = lower + Planes * tap.first;
            HAARVEST_UNROLL
            for (int plane = 0; plane < Planes; ++plane) {
                to[plane * apart] = static_cast<std::uint8_t>(
                    (32768U + top[plane] * topLeft + top[Planes + plane] * topRight + low[plane] * lowLeft +
                     low[Planes + plane] * lowRight) >>
                    16U);
            }
            to += Step;
        }
        for (int plane = 0; Step == 1 && plane < Planes; ++plane, out += apart, to += apart) {
            std::fill_n(out, before_, out[before_]);
            std::fill_n(to, after_, to[-1]);
        }
    }

private:
    HAARVEST_INLINE static void put(unsigned luma, unsigned red, unsigned blue, std::uint8_t* to) {
        to[0] = static_cast<std::uint8_t>(luma);
        if constexpr (Planes == 3) {
            to[1] =
                static_cast<std::uint8_t>(((red - luma) * shared::ColorWeights::redChroma + 0x8080U) >> 8U);
            to[2] =
                static_cast<std::uint8_t>(((blue - luma) * shared::ColorWeights::blueChroma + 0x8080U) >> 8U);
        }
    }

    template <int High>
    HAARVEST_INLINE static void put565(const std::uint8_t* from, std::uint8_t* to) {
        const std::uint32_t high = byteShares[1][from[High]];
        const std::uint32_t low = byteShares[0][from[1 - High]];
        put((high + low) >> 24U, high & 255U, low & 255U, to);
    }

    HAARVEST_NOINLINE static void convert(const std::uint8_t* from, Layout layout, std::uint8_t* to,
                                          const std::uint8_t* end) {
        switch (layout) {
            case Layout::gray:
                for (; to != end; to += Planes) {
                    to[0] = *from++;
                    if constexpr (Planes == 3) to[1] = to[2] = 128;
                }
                return;
            case Layout::rgb565:
                for (; to != end; to += Planes, from += 2) put565<1>(from, to);
                return;
            case Layout::rgb565Swapped:
                for (; to != end; to += Planes, from += 2) put565<0>(from, to);
                return;
            case Layout::rgb:
                for (; to != end; to += Planes, from += 3)
                    put((detail::weighed(from[0], from[1], from[2]) + 16384U) >> 15U, from[0], from[2], to);
        }
    }

    [[nodiscard]] const std::uint8_t* row(int y) {
        const Frame& frame = source_.frame;
        const auto* const pixels = static_cast<const std::uint8_t*>(frame.pixels) + y * frame.stride;
        if (source_.isConverted || (Planes == 1 && frame.layout == Layout::gray)) return pixels;
        const auto slot = static_cast<std::size_t>(y) % 2;
        if (held_[slot] != y) {
            held_[slot] = y;
            const int first = taps_[0].first;
            convert(pixels + first * embedded::bytesPerPixel(frame.layout), frame.layout,
                    rows_[slot] + Planes * first, rows_[slot] + Planes * (taps_[inside_ - 1].first + 2));
        }
        return rows_[slot];
    }

    Tap* taps_;
    std::array<std::uint8_t*, 2> rows_;
    std::array<int, 2> held_{};
    Source source_;
    int height_ = 0;
    int before_ = 0;
    int inside_ = 0;
    int after_ = 0;
};

/// The twin of `Octaves`. The frame itself is not copied, as it would be three times as large as all the
/// others.
class FrameOctaves {
public:
    constexpr FrameOctaves(Arena& arena, Size frame) : frame_{{nullptr, frame}} {
        int bytes = 0;
        for (Size half = shared::nextOctave(frame); !half.empty(); half = shared::nextOctave(half))
            bytes += 3 * half.width * half.height;
        halves_ = arena.take<std::uint8_t>(bytes);
    }

    /// The memory that `assign` needs while it works.
    [[nodiscard]] constexpr RowResizer<3> halver(Arena& arena) const {
        return {arena, size().width, size().width};
    }

    void assign(const Frame& frame, Arena arena) {
        RowResizer<3> resizer = halver(arena);
        frame_ = {frame};
        std::uint8_t* out = halves_;
        for (Size half = shared::nextOctave(size()), whole = size(); !half.empty();
             half = shared::nextOctave(whole = half)) {
            resizer.aim(sourceFor(whole), half, 0, half.width);
            for (int y = 0; y < half.height; ++y, out += 3 * half.width) resizer.write<3>(y, out, 1);
        }
    }

    [[nodiscard]] constexpr Size size() const { return frame_.frame.size; }

    [[nodiscard]] Source sourceFor(Size layer) const {
        Source source = frame_;
        const std::uint8_t* pixels = halves_;
        for (Size half = shared::nextOctave(size()); half.width >= layer.width && half.height >= layer.height;
             half = shared::nextOctave(half)) {
            source = {{pixels, half, Layout::rgb, 3 * half.width}, true};
            pixels += 3 * half.width * half.height;
        }
        return source;
    }

private:
    Source frame_;
    std::uint8_t* halves_ = nullptr;
};

}  // namespace haarvest::embedded::detail
