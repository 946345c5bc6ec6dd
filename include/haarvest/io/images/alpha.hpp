#pragma once

#include <algorithm>
#include <cstdint>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/io/images/raster.hpp>
#include <optional>

namespace haarvest::io::detail {

/// Lays a picture with alpha on white or black, whichever its visible part stands out from, so that what
/// lies under transparent pixels never shows. Alpha that hides everything is taken as unused.
inline void flatten(Raster& raster) {
    if (!raster.hasAlpha()) return;
    const int colors = raster.channels() - 1;
    std::uint8_t* const end = raster.at(0, raster.size().height);
    const std::uint8_t* opaque = raster.at(0, 0);
    while (opaque < end && opaque[colors] == 255) opaque += colors + 1;
    if (opaque == end) return;
    std::int64_t cover = 0;
    std::int64_t light = 0;
    for (const std::uint8_t* pixel = raster.at(0, 0); pixel < end; pixel += colors + 1) {
        cover += pixel[colors];
        light += pixel[colors] * (colors == 1 ? 10 * pixel[0] : 3 * pixel[0] + 6 * pixel[1] + pixel[2]);
    }
    if (cover == 0) return;
    const int backdrop = light < 10 * 128 * cover ? 255 : 0;
    for (std::uint8_t* pixel = raster.at(0, 0); pixel < end; pixel += colors + 1) {
        const int alpha = pixel[colors];
        for (int channel = 0; channel < colors && alpha < 255; ++channel) {
            pixel[channel] =
                static_cast<std::uint8_t>((pixel[channel] * alpha + backdrop * (255 - alpha) + 127) / 255);
        }
    }
}

/// The picture as RGBA, if some of it is visible and at least one pixel in 50 is more than half transparent.
inline std::optional<Image> spriteOf(const Raster& raster) {
    if (!raster.hasAlpha()) return {};
    const int colors = raster.channels() - 1;
    Image sprite(raster.size(), PixelFormat::rgba);
    std::uint8_t* to = sprite.row(0);
    std::int64_t clear = 0;
    bool visible = false;
    for (const std::uint8_t *from = raster.at(0, 0), *end = raster.at(0, raster.size().height); from < end;
         from += colors + 1) {
        to = colors == 1 ? std::fill_n(to, 3, from[0]) : std::copy_n(from, 3, to);
        *to++ = from[colors];
        clear += from[colors] < 128 ? 1 : 0;
        visible = visible || from[colors] > 0;
    }
    if (!visible || 50 * clear < raster.size().area()) return {};
    return sprite;
}

}  // namespace haarvest::io::detail
