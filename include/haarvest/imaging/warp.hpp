#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/imaging/image.hpp>
#include <vector>

namespace haarvest {
namespace detail {

/// A rectangle that need not lie on whole pixels. Pixel i covers [i, i + 1).
struct Region {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

/// The source pixels of one target pixel along one axis, with weights that sum to `one`.
struct Footprint {
    static constexpr std::uint32_t one = 1U << 12U;

    int first = 0;
    std::vector<std::uint32_t> weights;
};

/// A box filter at least a pixel wide, which is area averaging when shrinking and bilinear when enlarging.
/// What lies beyond an edge counts towards the edge pixel.
inline std::vector<Footprint> footprints(double start, double length, int count, int available) {
    const double step = length / count;
    const double width = (std::max)(step, 1.0);
    std::vector<Footprint> all(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const double low = start + detail::rounded(step * (i + 0.5)) - width / 2;
        const auto pixelAt = [&](double at) {
            return static_cast<int>(std::clamp(std::floor(at), 0.0, available - 1.0));
        };
        Footprint& footprint = all[static_cast<std::size_t>(i)];
        footprint.first = pixelAt(low);
        std::uint32_t given = 0;
        for (int pixel = footprint.first; pixel < pixelAt(low + width); ++pixel) {
            const auto upTo =
                static_cast<std::uint32_t>(std::lround((pixel + 1 - low) / width * Footprint::one));
            footprint.weights.push_back(upTo - given);
            given = upTo;
        }
        footprint.weights.push_back(Footprint::one - given);
    }
    return all;
}

inline GrayImage resample(GrayView source, Region region, Size size) {
    detail::require(!source.size().empty() && !size.empty() && region.width > 0 && region.height > 0,
                    "cannot resample an empty image or region");
    GrayImage result(size);
    const std::vector<Footprint> columns =
        detail::footprints(region.x, region.width, size.width, source.width);
    const std::vector<Footprint> rows =
        detail::footprints(region.y, region.height, size.height, source.height);
    const int left = columns.front().first;
    std::vector<std::uint32_t> line(static_cast<std::size_t>(columns.back().first - left) +
                                    columns.back().weights.size());
    int y = 0;
    for (const Footprint& row : rows) {
        std::ranges::fill(line, 0U);
        int from = row.first;
        for (const std::uint32_t weight : row.weights) {
            const std::uint8_t* pixels = source.row(from++) + left;
            for (std::size_t x = 0; x < line.size(); ++x) line[x] += weight * pixels[x];
        }
        std::uint8_t* out = result.row(y++);
        for (const Footprint& column : columns) {
            const std::uint32_t* sums = line.data() + (column.first - left);
            std::uint32_t sum = Footprint::one * Footprint::one / 2;
            for (const std::uint32_t weight : column.weights) sum += weight * *sums++;
            *out++ = static_cast<std::uint8_t>(sum / (Footprint::one * Footprint::one));
        }
    }
    return result;
}

/// Where a target's pixels lie in a source: its centre, and the steps for one pixel right and one down.
struct Affine {
    double centreX = 0;
    double centreY = 0;
    double rightX = 1;
    double rightY = 0;
    double downX = 0;
    double downY = 1;
};

inline constexpr int subpixelBits = 16;

/// The bilinear value at a point given in 1 / 65536 of a pixel from the centre of pixel (0, 0). Edge pixels
/// are repeated.
[[nodiscard]] inline std::uint8_t interpolate(GrayView source, std::int64_t x, std::int64_t y) {
    constexpr std::int64_t one = std::int64_t{1} << subpixelBits;
    x = std::clamp<std::int64_t>(x, 0, (source.width - 1) * one);
    y = std::clamp<std::int64_t>(y, 0, (source.height - 1) * one);
    const std::int64_t across = x & (one - 1);
    const std::int64_t down = y & (one - 1);
    const std::uint8_t* upper = source.row(static_cast<int>(y >> subpixelBits)) + (x >> subpixelBits);
    const std::uint8_t* lower = upper + (down > 0 ? source.stride : 0);
    const auto along = [&](const std::uint8_t* row) {
        return row[0] * (one - across) + row[across > 0 ? 1 : 0] * across;
    };
    return static_cast<std::uint8_t>((along(upper) * (one - down) + along(lower) * down + one * one / 2) >>
                                     (2 * subpixelBits));
}

/// Samples bilinearly, with no smoothing, as the detector's pyramid does.
inline GrayImage warp(GrayView source, const Affine& map, Size size) {
    const auto fixed = [](double value) { return std::llround(std::ldexp(value, subpixelBits)); };
    const std::int64_t rightX = fixed(map.rightX);
    const std::int64_t rightY = fixed(map.rightY);
    const std::int64_t downX = fixed(map.downX);
    const std::int64_t downY = fixed(map.downY);
    const std::int64_t startX =
        fixed(map.centreX - 0.5) - ((size.width - 1) * rightX + (size.height - 1) * downX) / 2;
    const std::int64_t startY =
        fixed(map.centreY - 0.5) - ((size.width - 1) * rightY + (size.height - 1) * downY) / 2;
    GrayImage result(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            result(x, y) =
                detail::interpolate(source, startX + x * rightX + y * downX, startY + x * rightY + y * downY);
        }
    }
    return result;
}

/// Reuses the memory of `out`, and returns a view of it.
inline GrayView mirrorInto(GrayView source, GrayImage& out) {
    out.reshape(source.size());
    for (int y = 0; y < source.height; ++y)
        std::reverse_copy(source.row(y), source.row(y) + source.width, out.row(y));
    return out;
}

inline GrayImage mirrored(GrayView source) {
    GrayImage result;
    detail::mirrorInto(source, result);
    return result;
}

}  // namespace detail

/// `region` of `source` at another size: averaged by area where it shrinks, bilinear where it grows. The
/// region may cross the border, whose pixels are then repeated.
[[nodiscard]] inline GrayImage resample(GrayView source, Rect region, Size size) {
    return detail::resample(
        source, detail::Region{1.0 * region.x, 1.0 * region.y, 1.0 * region.width, 1.0 * region.height},
        size);
}

}  // namespace haarvest
