#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/scan/scanner.hpp>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/training/mining/tile_order.hpp>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The windows of one tile that have passed so far, with the pixels around them. Later stages need nothing
/// else, so a picture is read only to scan new tiles.
struct TileSurvivors {
    /// Relative to the tile's first corner.
    struct Corner {
        std::uint8_t x;
        std::uint8_t y;
    };

    std::uint64_t windowsSoFar = 0;  ///< the weight of all windows in this tile and before it
    std::uint32_t weight = 1;        ///< of each window
    std::vector<Corner> corners;     ///< row by row
    GrayImage pixels;
    Hit origin;  ///< where the tile's first corner lies in `pixels`

    [[nodiscard]] Hit at(Corner corner) const { return {origin.x + corner.x, origin.y + corner.y}; }

    [[nodiscard]] std::size_t bytes() const {
        return 2 * sizeof(TileSurvivors) + corners.capacity() * sizeof(Corner) +
               static_cast<std::size_t>(pixels.size().area());
    }

    /// The smallest rectangle around the corners.
    [[nodiscard]] Rect bounds() const {
        const auto [left, right] = std::ranges::minmax(corners, {}, &Corner::x);
        return {origin.x + left.x, origin.y + corners.front().y, right.x - left.x + 1,
                corners.back().y - corners.front().y + 1};
    }

    /// Shrinks `pixels` to the windows and a pixel around them, which gradients look at. `origin` must refer
    /// to `resize(image, layer)`.
    void keepPixels(GrayView image, Size layer, Size window) {
        const Rect box = bounds();
        const Rect region = haarvest::intersection(
            {box.x - 1, box.y - 1, box.width + window.width + 1, box.height + window.height + 1},
            {0, 0, layer.width, layer.height});
        GrayImage kept;
        detail::resizeRegion(image, layer, region, kept);
        pixels = std::move(kept);
        origin = {origin.x - region.x, origin.y - region.y};
        corners.shrink_to_fit();
    }
};

/// The hits of one tile, which a scan gives in no particular order.
class CornerMask {
public:
    CornerMask(const std::vector<Hit>& hits, Hit origin) {
        for (const Hit& hit : hits) {
            rows_[static_cast<std::size_t>((hit.y - origin.y) / Tile::step)] |=
                std::uint64_t{1} << (hit.x - origin.x) / Tile::step;
        }
    }

    [[nodiscard]] bool contains(TileSurvivors::Corner corner) const {
        return (rows_[corner.y / Tile::step] >> corner.x / Tile::step & 1U) != 0;
    }

    /// Row by row.
    template <class Visit>
    void forEach(Visit visit) const {
        for (std::size_t y = 0; y < rows_.size(); ++y) {
            for (std::uint64_t row = rows_[y]; row != 0; row &= row - 1) {
                visit({static_cast<std::uint8_t>(std::countr_zero(row) * Tile::step),
                       static_cast<std::uint8_t>(y * Tile::step)});
            }
        }
    }

private:
    static_assert(Tile::span.width / Tile::step <= 64);

    std::array<std::uint64_t, Tile::span.height / Tile::step> rows_{};
};

/// All windows that pass some stages, in a prefix of the tile order.
struct Survivors {
    std::vector<TileSurvivors> tiles;  ///< those that have any, in order
    std::uint64_t scanned = 0;         ///< the length of the prefix
    std::uint64_t windows = 0;         ///< the weight of all its windows
};

}  // namespace haarvest::detail
