#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/detection/scan/pyramid.hpp>
#include <haarvest/training/mining/options.hpp>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// A seeded shuffle of 0 .. count - 1 that needs no table: a Feistel network, applied until it lands in
/// range.
[[nodiscard]] constexpr std::uint64_t permuted(std::uint64_t index, std::uint64_t count, std::uint64_t seed) {
    const auto half = static_cast<unsigned>(std::bit_width(count) + 1) / 2;
    const std::uint64_t mask = (std::uint64_t{1} << half) - 1;
    do {
        for (std::uint64_t round = 0; round < 4; ++round) {
            const std::uint64_t low = index & mask;
            index = (low << half) | ((index >> half) ^ (detail::scramble(seed + 4 * low + round) & mask));
        }
    } while (index >= count);
    return index;
}

/// Some neighbouring windows of one scale of one picture.
struct Tile {
    static constexpr int step = 2;
    static constexpr Size span{128, 64};  ///< the most that the corners of one tile cover

    /// Neighbouring windows are near copies, so a tile counts as at most this many towards what is wanted.
    static constexpr std::size_t variety = 2;

    /// What it takes to remember a tile whose windows all pass: their corners and pixels.
    [[nodiscard]] static constexpr std::size_t mostBytes(Size window) {
        return static_cast<std::size_t>(2 * span.area() / step / step +
                                        Size{span.width + window.width, span.height + window.height}.area());
    }

    std::size_t image = 0;
    Size layer;
    Rect corners;  ///< the windows' top-left corners are every `step`th point of this; it may be empty
    bool mirrored = false;
    /// How many of detection's windows each of these stands for.
    std::uint32_t weight = 1;

    [[nodiscard]] std::uint64_t windows() const {
        return static_cast<std::uint64_t>(
            Size{detail::ceilDiv(corners.width, step), detail::ceilDiv(corners.height, step)}.area());
    }
};

/// Every window of every scale of a set of pictures, once, in shuffled tiles. Any prefix is an even sample of
/// all pictures. A sweep takes every second row and column; later sweeps fill in the rest, which are less
/// new.
class TileOrder {
public:
    TileOrder() = default;

    TileOrder(std::span<const Size> images, Size window, const MiningOptions& options)
        : sides_(options.mirror ? 2 : 1), seed_(options.seed) {
        const Size least = options.objectBox.empty() ? window : options.objectBox.size();
        for (std::size_t image = 0; image < images.size(); ++image) {
            Size previous;
            for (double scale = 1;; scale *= options.scaleFactor) {
                Layer layer = detail::layerAt(images[image], window, static_cast<float>(scale), Tile::step);
                if (layer.size.width < least.width || layer.size.height < least.height) break;
                if (std::exchange(previous, layer.size) == layer.size) continue;
                if (!options.objectBox.empty()) detail::reachOverBorder(layer, window, options.objectBox);
                layers_.push_back({layer, perSweep_, image});
                perSweep_ += static_cast<std::uint64_t>(gridOf(layer).area());
                windows_ += sides_ * static_cast<std::uint64_t>(layer.corners.area());
            }
        }
    }

    [[nodiscard]] std::uint64_t size() const { return perSweep_ * sides_ * phases.size(); }

    [[nodiscard]] std::uint64_t windows() const { return windows_; }

    [[nodiscard]] Tile operator[](std::uint64_t rank) const {
        const std::uint64_t sweep = rank / perSweep_;
        const std::uint64_t index = detail::permuted(rank % perSweep_, perSweep_, detail::mix(seed_, sweep));
        const Entry& layer = *(std::ranges::upper_bound(layers_, index, {}, &Entry::firstTile) - 1);
        const auto within = static_cast<int>(index - layer.firstTile);
        const int columns = gridOf(layer).width;
        const Size phase = phases[static_cast<std::size_t>(sweep / sides_)];
        const Rect corners{layer.corners.x + within % columns * Tile::span.width + phase.width,
                           layer.corners.y + within / columns * Tile::span.height + phase.height,
                           Tile::span.width - 1, Tile::span.height - 1};
        return {layer.image, layer.size, haarvest::intersection(corners, layer.corners), sweep % sides_ == 1,
                weightOf(layer)};
    }

private:
    static constexpr std::array<Size, 4> phases = {{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};

    struct Entry : Layer {
        std::uint64_t firstTile;
        std::size_t image;
    };

    /// A small picture has room for few large windows, where a scene has room for many. And from twice the
    /// window's size, detection takes every row and column.
    [[nodiscard]] static std::uint32_t weightOf(const Layer& layer) {
        const auto crowding = std::clamp<std::int64_t>(layer.size.area() / layer.corners.area(), 1, 64);
        return static_cast<std::uint32_t>(crowding * (layer.scale < 2 ? 1 : 4));
    }

    [[nodiscard]] static Size gridOf(const Layer& layer) {
        return {detail::ceilDiv(layer.corners.width, Tile::span.width),
                detail::ceilDiv(layer.corners.height, Tile::span.height)};
    }

    std::uint64_t sides_ = 1;
    std::uint64_t seed_ = 0;
    std::uint64_t perSweep_ = 0;
    std::uint64_t windows_ = 0;
    std::vector<Entry> layers_;
};

}  // namespace haarvest::detail
