#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/io/images/raster.hpp>
#include <string>
#include <string_view>
#include <vector>

// All of this header is static, so it needs no library and clashes with no other copy of stb.
#if __has_include(<stb/stb_easy_font.h>)
#include <stb/stb_easy_font.h>
#else
#include <stb_easy_font.h>
#endif

namespace haarvest::io::detail {

/// A colour copy of a picture to draw on. Lines and letters are thicker on a larger one.
class Canvas {
public:
    explicit Canvas(ImageView image)
        : raster_(image.size().width, image.size().height, 3),
          whole_{0, 0, image.size().width, image.size().height} {
        std::uint8_t* to = raster_.at(0, 0);
        if (image.format() != PixelFormat::gray) {
            detail::copyWithoutAlpha(image, to);
            return;
        }
        for (int y = 0; y < whole_.height; ++y) {
            for (int x = 0; x < whole_.width; ++x) to = std::fill_n(to, 3, image.row(y)[x]);
        }
    }

    [[nodiscard]] const Raster& raster() const { return raster_; }

    void outline(Rect box, std::size_t color) {
        const Rect seen = haarvest::intersection(box, whole_);
        const int pen = 2 + (std::min)(whole_.width, whole_.height) / 800;
        for (const Rect side : {Rect{seen.x, seen.y, seen.width, pen}, Rect{seen.x, seen.y, pen, seen.height},
                                Rect{seen.x, seen.y + seen.height - pen, seen.width, pen},
                                Rect{seen.x + seen.width - pen, seen.y, pen, seen.height}}) {
            fill(haarvest::intersection(side, seen), palette[color % palette.size()]);
        }
    }

    /// Writes on a tab above the box, or below it at the top of the picture.
    void caption(Rect box, std::string_view text, std::size_t color) {
        const Rect seen = haarvest::intersection(box, whole_);
        std::string letters = drawable(text);
        if (seen.empty() || letters.empty()) return;
        const int zoom = 1 + (std::min)(whole_.width, whole_.height) / 600;
        Rect tab{0, 0, (stb_easy_font_width(letters.data()) + 3) * zoom, 12 * zoom};
        tab.x = (std::max)((std::min)(seen.x, whole_.width - tab.width), 0);
        const bool fitsBelow = seen.bottom() + tab.height <= whole_.height;
        tab.y = seen.y >= tab.height ? seen.y - tab.height : fitsBelow ? seen.y + seen.height : seen.y;
        fill(tab, palette[color % palette.size()]);

        // The font gives each stroke as four corners of four floats: x, y and two that are of no use here.
        constexpr std::size_t strokeFloats = 16;
        constexpr std::size_t strokesInLetter = 16;
        std::vector<float> strokes(letters.size() * strokesInLetter * strokeFloats);
        const auto count = static_cast<std::size_t>(stb_easy_font_print(
            2, 2, letters.data(), nullptr, strokes.data(), static_cast<int>(strokes.size() * sizeof(float))));
        for (std::size_t stroke = 0; stroke < count; ++stroke) {
            const auto at = [&](std::size_t part) {
                return static_cast<int>(strokes[stroke * strokeFloats + part]) * zoom;
            };
            fill({tab.x + at(0), tab.y + at(1), at(8) - at(0), at(9) - at(1)}, {0, 0, 0});
        }
    }

private:
    using Rgb = std::array<std::uint8_t, 3>;

    /// Light enough for black letters.
    static constexpr std::array<Rgb, 12> palette = {{{0, 230, 60},
                                                     {255, 110, 255},
                                                     {255, 220, 0},
                                                     {0, 220, 255},
                                                     {255, 140, 0},
                                                     {255, 95, 95},
                                                     {140, 160, 255},
                                                     {255, 255, 255},
                                                     {190, 255, 120},
                                                     {255, 190, 200},
                                                     {0, 190, 160},
                                                     {200, 170, 110}}};

    /// The font has only ASCII, so any other character becomes one question mark.
    static std::string drawable(std::string_view text) {
        constexpr std::size_t longest = 200;
        std::string letters;
        for (const char letter : text.substr(0, longest)) {
            const auto code = static_cast<std::uint8_t>(letter);
            if (code >> 6U != 2) letters += code >= ' ' && code <= '~' ? letter : '?';
        }
        return letters;
    }

    void fill(Rect area, Rgb color) {
        area = haarvest::intersection(area, whole_);
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) std::ranges::copy(color, raster_.at(x, y));
        }
    }

    Raster raster_;
    Rect whole_;
};

}  // namespace haarvest::io::detail
