#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/error.hpp>
#include <haarvest/imaging/image.hpp>
#include <span>

namespace haarvest {

/// At most `limit` of the samples, evenly spread, side by side on a white, landscape page, with each pixel
/// `zoom` times as large. There must be a sample, and all must have one size.
[[nodiscard]] inline GrayImage contactSheet(std::span<const GrayImage> samples, std::size_t limit, int zoom) {
    constexpr int gap = 2;
    const auto isAlike = [&](const GrayImage& sample) { return sample.size() == samples[0].size(); };
    detail::require(!samples.empty() && !samples[0].size().empty() && std::ranges::all_of(samples, isAlike),
                    "a sheet needs samples of one size");
    const Size size = samples[0].size();
    const std::size_t count = (std::min)(samples.size(), limit);
    detail::require(count > 0 && zoom > 0 &&
                        1.0 * zoom * zoom * static_cast<double>(size.area()) * static_cast<double>(count) <=
                            maxImagePixels,
                    "a sheet of ", count, " samples at a zoom of ", zoom, " is too large or empty");
    const Size cell{size.width * zoom + gap, size.height * zoom + gap};
    const auto shown = static_cast<int>(count);
    const int columns =
        (std::min)(shown, static_cast<int>(std::ceil(std::sqrt(1.5 * shown * cell.height / cell.width))));
    GrayImage sheet({columns * cell.width + gap, (shown + columns - 1) / columns * cell.height + gap}, 255);
    for (int place = 0; place < shown; ++place) {
        const GrayImage& sample = samples[static_cast<std::size_t>(place) * samples.size() / count];
        for (int y = 0; y < size.height * zoom; ++y) {
            std::uint8_t* row =
                sheet.row(place / columns * cell.height + gap + y) + place % columns * cell.width + gap;
            for (int x = 0; x < size.width * zoom; ++x) row[x] = sample(x / zoom, y / zoom);
        }
    }
    return sheet;
}

}  // namespace haarvest
