#pragma once

// The seam between a feature type and the scanner, which is compiled once for all of them.

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/detection/scan/joined_scan.hpp>
#include <haarvest/features/scan_feature.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The `Scan` of features that have none: it calls them on one window at a time.
template <ImageFeature F>
class PlainScan {
public:
    struct Tile {
        PreparationOf<F> prepared;
        int step = 1;
    };

    PlainScan(Size window, std::span<const std::span<const Tree<F>>> stages) : window_(window) {
        for (const auto trees : stages) stages_.emplace_back(trees.begin(), trees.end());
    }

    void prepare(const TileView& view, [[maybe_unused]] std::span<WindowRun> runs, Tile& tile) const {
        // With cells, the first window must lie at exactly the margin that was asked for.
        const int spare = view.margin - margin;
        const PlanesView all = view.planesWithMargin();
        detail::assignPlanes(tile.prepared, all.crop({spare, spare, all.size().width - 2 * spare,
                                                      all.size().height - 2 * spare}));
        tile.step = view.step;
        if constexpr (ContrastGated<WindowOf<F>>) {
            for (WindowRun& run : runs) {
                run.live = lanesWhere(run.live, [&](int lane) {
                    return tile.prepared.window(placeOf(tile, run, lane)).hasContrast(view.minContrast);
                });
            }
        }
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        std::uint32_t* words = left.data();
        for (const WindowRun run : runs) {
            if constexpr (std::same_as<PreparationOf<F>, Pixels<GrayView>>) {
                // Made on the spot, so that the compiler sees what all the windows have in common.
                const GrayView first = tile.prepared.window(placeOf(tile, run, 0));
                words =
                    decideRun(stage, run.live, words, [first, step = std::ptrdiff_t{tile.step}](int lane) {
                        return GrayView{first.data + lane * step, first.width, first.height, first.stride};
                    });
            } else {
                std::array<std::optional<WindowOf<F>>, WindowRun::length> windows;
                forEachLane(run.live, [&](int lane) {
                    windows[static_cast<std::size_t>(lane)].emplace(
                        tile.prepared.window(placeOf(tile, run, lane)));
                });
                words = decideRun(stage, run.live, words, [&](int lane) -> const WindowOf<F>& {
                    return *windows[static_cast<std::size_t>(lane)];
                });
            }
        }
    }

private:
    static constexpr int margin = pixelNeeds<F>.plain() ? 1 : pixelNeeds<F>.margin;

    template <class Visit>
    static void forEachLane(std::uint32_t lanes, Visit visit) {
        for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
    }

    template <class Test>
    [[nodiscard]] static std::uint32_t lanesWhere(std::uint32_t lanes, Test test) {
        std::uint32_t found = 0;
        forEachLane(lanes, [&](int lane) { found |= static_cast<std::uint32_t>(test(lane)) << lane; });
        return found;
    }

    [[nodiscard]] Rect placeOf(const Tile& tile, WindowRun run, int lane) const {
        return {(run.x + lane) * tile.step + margin, run.y * tile.step + margin, window_.width,
                window_.height};
    }

    /// A node at a time, on the windows that reach it. Until its turn, a node's word says which those are.
    template <class WindowAt>
    std::uint32_t* decideRun(std::size_t stage, std::uint32_t live, std::uint32_t* words,
                             WindowAt windowAt) const {
        for (const Tree<F>& tree : stages_[stage]) {
            for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
                const Node<F>& node = tree.nodes[index];
                const std::uint32_t reach = index == 0 ? live : words[index];
                words[index] = lanesWhere(reach, [&](int lane) {
                    return node.goesLeft(static_cast<double>(node.feature(windowAt(lane))));
                });
                if (node.left > 0) words[node.left] = words[index];
                if (node.right > 0) words[node.right] = reach & ~words[index];
            }
            words += tree.nodes.size();
        }
        return words;
    }

    Size window_;
    std::vector<std::vector<Tree<F>>> stages_;
};

template <class F>
struct ScanTrait {
    using Type = PlainScan<F>;
};

template <class F>
using ScanOf = typename ScanTrait<F>::Type;

template <ScanFeature F>
struct ScanTrait<F> {
    using Type = typename F::Scan;
};

template <class... Fs>
    requires(ScanFeature<Fs> || ...)
struct ScanTrait<AnyOf<Fs...>> {
    using Type = JoinedScan<ScanOf, Fs...>;
};

/// One thread's tiles.
class AnyTiles {
public:
    virtual ~AnyTiles() = default;
};

/// A `Scan` of any type. Its members are those of `ScanFeature`, `PackingScan` and `SummingScan`.
class AnyScan {
public:
    virtual ~AnyScan() = default;

    /// Equal for scans whose tiles are of one type.
    [[nodiscard]] virtual const void* tileType() const = 0;
    [[nodiscard]] virtual std::unique_ptr<AnyTiles> makeTiles() const = 0;
    /// None if it cannot pack.
    [[nodiscard]] virtual std::optional<double> packCost() const = 0;

    virtual void prepare(const TileView& view, std::span<WindowRun> runs, AnyTiles& tiles) const = 0;
    virtual void pack(std::span<const GridPoint> windows, AnyTiles& tiles) const = 0;
    virtual void decide(const AnyTiles& tiles, bool packed, std::size_t stage,
                        std::span<const WindowRun> runs, std::span<std::uint32_t> left) const = 0;
    /// Returns false, and writes nothing, if it cannot sum this stage.
    virtual bool sum(const AnyTiles& tiles, std::size_t stage, std::span<const WindowRun> runs,
                     std::span<std::int16_t> scores) const = 0;
};

template <class Scan>
class ErasedScan final : public AnyScan {
public:
    template <class Stages>
    ErasedScan(Size window, Stages stages) : scan_(window, stages) {}

    [[nodiscard]] const void* tileType() const override {
        // Not const, so that no linker merges it with that of another type.
        static char tag = 0;
        return &tag;
    }

    [[nodiscard]] std::unique_ptr<AnyTiles> makeTiles() const override { return std::make_unique<Tiles>(); }

    [[nodiscard]] std::optional<double> packCost() const override {
        if constexpr (PackingScan<Scan>) {
            return scan_.packCost();
        } else {
            return std::nullopt;
        }
    }

    void prepare(const TileView& view, std::span<WindowRun> runs, AnyTiles& tiles) const override {
        scan_.prepare(view, runs, static_cast<Tiles&>(tiles).whole);
    }

    void pack([[maybe_unused]] std::span<const GridPoint> windows,
              [[maybe_unused]] AnyTiles& tiles) const override {
        if constexpr (PackingScan<Scan>) {
            auto& own = static_cast<Tiles&>(tiles);
            scan_.pack(own.whole, windows, own.packed);
        }
    }

    void decide(const AnyTiles& tiles, bool packed, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const override {
        const auto& own = static_cast<const Tiles&>(tiles);
        scan_.decide(packed ? own.packed : own.whole, stage, runs, left);
    }

    bool sum([[maybe_unused]] const AnyTiles& tiles, [[maybe_unused]] std::size_t stage,
             [[maybe_unused]] std::span<const WindowRun> runs,
             [[maybe_unused]] std::span<std::int16_t> scores) const override {
        if constexpr (SummingScan<Scan>) {
            if (!scan_.sums(stage)) return false;
            scan_.sum(static_cast<const Tiles&>(tiles).whole, stage, runs, scores);
        }
        return SummingScan<Scan>;
    }

private:
    struct Tiles final : AnyTiles {
        typename Scan::Tile whole;
        typename Scan::Tile packed;
    };

    Scan scan_;
};

template <ImageFeature F>
[[nodiscard]] std::unique_ptr<const AnyScan> makeScan(const ImageCascade<F>& model) {
    std::vector<std::span<const Tree<F>>> trees;
    trees.reserve(model.cascade.stages().size());
    for (const Stage<F>& stage : model.cascade.stages()) trees.emplace_back(stage.trees);
    const std::span<const std::span<const Tree<F>>> stages(trees);
    return std::make_unique<ErasedScan<ScanOf<F>>>(model.window, stages);
}

}  // namespace haarvest::detail
