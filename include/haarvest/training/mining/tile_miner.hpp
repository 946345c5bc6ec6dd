#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/scan/scanner.hpp>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/training/mining/image_store.hpp>
#include <haarvest/training/mining/options.hpp>
#include <haarvest/training/mining/survivors.hpp>
#include <iterator>
#include <numeric>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// `Scanner::scan` with the step of tiles, on the scratch memory of the worker that is named last.
using ScanTile =
    FunctionRef<void(GrayView image, Size layer, Rect corners, std::vector<Hit>& hits, std::size_t)>;

/// Mining, apart from the type of the features. What `draw` returns depends on the stages but not on how far
/// earlier calls happened to scan, so a resumed training gets the negatives of an unbroken one.
class TileMiner {
public:
    struct Draw {
        std::vector<GrayImage> patches;
        double passRate = 0;
    };

    TileMiner(AnyImages images, Size window, MiningOptions options)
        : store_(std::move(images), options.memory), window_(window), options_(std::move(options)) {
        detail::requireWindow(window);
        detail::require(options_.scaleFactor >= 1.01, "the scale factor for mining is ", options_.scaleFactor,
                        ", but must be at least 1.01");
    }

    /// Drops the survivors that `scan` rejects.
    void filter(Survivors& survivors, ScanTile scan, Workers& workers) const {
        std::vector<std::vector<Hit>> hitsOf(workers.concurrency());
        workers.forEach(survivors.tiles.size(), [&](std::size_t index, std::size_t worker) {
            TileSurvivors& tile = survivors.tiles[index];
            std::vector<Hit>& hits = hitsOf[worker];
            hits.clear();
            const Rect before = tile.bounds();
            scan(tile.pixels, tile.pixels.size(), before, hits, worker);
            const CornerMask passed(hits, tile.origin);
            std::erase_if(tile.corners,
                          [&](TileSurvivors::Corner corner) { return !passed.contains(corner); });
            if (!tile.corners.empty() && tile.bounds() != before)
                tile.keepPixels(tile.pixels, tile.pixels.size(), window_);
        });
        std::erase_if(survivors.tiles, [](const TileSurvivors& tile) { return tile.corners.empty(); });
    }

    /// Up to `wanted` windows that differ in their pixels, drawn evenly from the shortest prefix that is
    /// varied enough. Scans further with `scan` as needed.
    Draw draw(Survivors& survivors, std::size_t wanted, std::uint64_t seed, ScanTile scan, Workers& workers) {
        if (sizes_.empty()) {
            sizes_ = store_.survey(workers);
            order_ = TileOrder(sizes_, window_, options_);
        }
        // Copies of a picture and flat areas give equal windows; if too many are equal, look at more.
        for (std::size_t asked = wanted + wanted / 16;; asked *= 2) {
            const Prefix prefix = cover(survivors, asked, scan, workers);
            Draw result{pick(survivors, prefix, asked, wanted, seed)};
            if (result.patches.size() < wanted && (prefix.variety >= asked || prefix.survivors > asked))
                continue;
            if (prefix.windows > 0) {
                result.passRate = static_cast<double>(prefix.weight) / static_cast<double>(prefix.windows);
            }
            return result;
        }
    }

private:
    struct Prefix {
        std::size_t tiles = 0;
        std::size_t variety = 0;
        std::uint64_t survivors = 0;
        std::uint64_t weight = 0;  ///< of the survivors
        std::uint64_t windows = 0;
    };

    /// The shortest prefix with this variety, or everything.
    Prefix cover(Survivors& survivors, std::size_t variety, ScanTile scan, Workers& workers) {
        Prefix prefix;
        while (prefix.variety < variety) {
            if (prefix.tiles < survivors.tiles.size()) {
                const TileSurvivors& tile = survivors.tiles[prefix.tiles++];
                prefix.variety += (std::min)(tile.corners.size(), Tile::variety);
                prefix.survivors += tile.corners.size();
                prefix.weight += tile.corners.size() * tile.weight;
                prefix.windows = tile.windowsSoFar;
            } else if (survivors.scanned < order_.size()) {
                extend(survivors, tilesToScan(survivors, prefix.variety, variety), scan, workers);
            } else {
                prefix.windows = survivors.windows;
                break;
            }
        }
        return prefix;
    }

    /// An estimate of how many more tiles will do.
    [[nodiscard]] std::uint64_t tilesToScan(const Survivors& survivors, std::size_t found,
                                            std::size_t wanted) const {
        constexpr std::uint64_t mostAtOnce = 1U << 20U;
        const std::uint64_t scanned = survivors.scanned;
        const std::uint64_t estimate =
            scanned == 0 ? wanted / Tile::variety : scanned * (wanted + wanted / 32 - found) / (found + 1);
        const std::uint64_t needed = (std::min)(estimate + 64, 7 * scanned + wanted);
        return (std::min)({needed + tilesAhead(survivors), mostAtOnce, order_.size() - scanned});
    }

    /// Each round of scanning loads the streamed pictures again. So it goes on for later stages, for about as
    /// long as that loading takes, and as far as there is memory for what it will find.
    [[nodiscard]] std::uint64_t tilesAhead(const Survivors& survivors) const {
        const std::uint64_t affordable =
            store_.streamedPixels() / 2 / static_cast<std::uint64_t>(Tile::span.area());
        if (affordable == 0) return 0;
        // A few full tiles are counted in, so that the first round has an estimate too.
        constexpr std::uint64_t assumed = 4;
        std::uint64_t bytes = assumed * Tile::mostBytes(window_);
        for (const TileSurvivors& tile : survivors.tiles) bytes += tile.bytes();
        return (std::min)(affordable, store_.spareBytes() / (bytes / (survivors.scanned + assumed) + 1));
    }

    void extend(Survivors& survivors, std::uint64_t count, ScanTile scan, Workers& workers) {
        struct Task {
            std::uint64_t rank;
            std::uint64_t windowsSoFar;
        };
        std::vector<std::vector<Task>> tasksOf(sizes_.size());
        for (; count > 0; --count, ++survivors.scanned) {
            const Tile tile = order_[survivors.scanned];
            survivors.windows += tile.windows() * tile.weight;
            if (tile.windows() > 0) tasksOf[tile.image].push_back({survivors.scanned, survivors.windows});
        }
        std::vector<std::vector<TileSurvivors>> foundBy(workers.concurrency());
        workers.forEach(tasksOf.size(), [&](std::size_t index, std::size_t worker) {
            if (tasksOf[index].empty()) return;
            GrayImage spare;
            GrayImage mirror;
            const GrayView image = store_.view(index, spare);
            if (image.size() != sizes_[index])
                detail::fail("background ", index + 1, " changed during training");
            std::vector<Hit> hits;
            for (const Task task : tasksOf[index]) {
                const Tile tile = order_[task.rank];
                if (tile.mirrored && mirror.size().empty()) mirror = detail::mirrored(image);
                const GrayView source = tile.mirrored ? mirror.view() : image;
                hits.clear();
                scan(source, tile.layer, tile.corners, hits, worker);
                TileSurvivors found = backgroundAmong(hits, tile);
                if (found.corners.empty()) continue;
                found.windowsSoFar = task.windowsSoFar;
                found.keepPixels(source, tile.layer, window_);
                foundBy[worker].push_back(std::move(found));
            }
        });
        for (auto& found : foundBy) std::ranges::move(found, std::back_inserter(survivors.tiles));
        std::ranges::sort(survivors.tiles, {}, &TileSurvivors::windowsSoFar);
    }

    [[nodiscard]] TileSurvivors backgroundAmong(const std::vector<Hit>& hits, const Tile& tile) const {
        TileSurvivors found;
        found.weight = tile.weight;
        found.origin = {tile.corners.x, tile.corners.y};
        found.corners.reserve(hits.size());
        CornerMask(hits, found.origin).forEach([&](TileSurvivors::Corner corner) {
            if (!options_.isBackground ||
                options_.isBackground(tile.image, inPicture(found.at(corner), tile))) {
                found.corners.push_back(corner);
            }
        });
        return found;
    }

    [[nodiscard]] Rect inPicture(Hit hit, const Tile& tile) const {
        const Size picture = sizes_[tile.image];
        const auto scaled = [](std::int64_t value, int to, int from) {
            return static_cast<int>((value * to + from / 2) / from);
        };
        const int x = tile.mirrored ? tile.layer.width - window_.width - hit.x : hit.x;
        return {scaled(x, picture.width, tile.layer.width), scaled(hit.y, picture.height, tile.layer.height),
                scaled(window_.width, picture.width, tile.layer.width),
                scaled(window_.height, picture.height, tile.layer.height)};
    }

    /// Takes one survivor from each of `asked` runs of equal weight, or all if there are no more than that,
    /// and keeps up to `wanted` distinct ones.
    [[nodiscard]] std::vector<GrayImage> pick(const Survivors& survivors, const Prefix& prefix,
                                              std::size_t asked, std::size_t wanted,
                                              std::uint64_t seed) const {
        const std::uint64_t runs = (std::min)(std::uint64_t{asked}, prefix.survivors);
        Random random(detail::mix(options_.seed, seed));
        std::vector<GrayImage> patches;
        std::unordered_set<std::string_view> seen;
        auto tile = survivors.tiles.begin();
        std::uint64_t before = 0;
        const bool takesAll = runs == prefix.survivors;
        const std::uint64_t total = takesAll ? runs : prefix.weight;
        const auto weight = [&] { return takesAll ? 1 : tile->weight; };
        for (std::uint64_t run = 0; run < runs; ++run) {
            const std::uint64_t start = total * run / runs;
            const std::uint64_t index = start + random.next() % (total * (run + 1) / runs - start);
            for (; index >= before + tile->corners.size() * weight(); ++tile)
                before += tile->corners.size() * weight();
            const Hit corner = tile->at(tile->corners[static_cast<std::size_t>((index - before) / weight())]);
            GrayImage patch;
            detail::resizeRegion(tile->pixels, tile->pixels.size(),
                                 {corner.x, corner.y, window_.width, window_.height}, patch);
            const std::string_view bytes(reinterpret_cast<const char*>(patch.row(0)),
                                         static_cast<std::size_t>(window_.area()));
            if (seen.insert(bytes).second) patches.push_back(std::move(patch));
        }
        random.shuffle(patches);
        patches.resize((std::min)(patches.size(), wanted));
        return patches;
    }

    ImageStore store_;
    Size window_;
    MiningOptions options_;
    std::vector<Size> sizes_;
    TileOrder order_;
};

}  // namespace haarvest::detail
