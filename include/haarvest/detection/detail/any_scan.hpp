#pragma once

// The seam between a feature type and the scanner, which is compiled once for all of them.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/detail/joined_scan.hpp>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/detection/scan_feature.hpp>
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
        tile.prepared.assign(view.withMargin());
        tile.step = view.step;
        if constexpr (ContrastGated<WindowOf<F>>) {
            for (WindowRun& run : runs) {
                forEachWindow(tile, run, [&](const WindowOf<F>& window, std::uint32_t bit) {
                    if (!window.hasContrast(view.minContrast)) run.live &= ~bit;
                });
            }
        }
    }

    void decide(const Tile& tile, std::size_t stage, std::span<const WindowRun> runs,
                std::span<std::uint32_t> left) const {
        std::ranges::fill(left, 0U);
        for (std::size_t i = 0; i < runs.size(); ++i) {
            std::uint32_t* const words = left.data() + i * (left.size() / runs.size());
            forEachWindow(tile, runs[i], [&](const WindowOf<F>& window, std::uint32_t bit) {
                std::uint32_t* word = words;
                for (const Tree<F>& tree : stages_[stage]) {
                    trace(tree, window, bit, word);
                    word += tree.nodes.size();
                }
            });
        }
    }

private:
    template <class Visit>
    void forEachWindow(const Tile& tile, WindowRun run, Visit visit) const {
        for (; run.live != 0; run.live &= run.live - 1) {
            const int lane = std::countr_zero(run.live);
            const Rect place{(run.x + lane) * tile.step + 1, run.y * tile.step + 1, window_.width,
                             window_.height};
            visit(tile.prepared.window(place), 1U << lane);
        }
    }

    /// Sets `bit` for each node at which the window goes left.
    static void trace(const Tree<F>& tree, const WindowOf<F>& window, std::uint32_t bit,
                      std::uint32_t* left) {
        if (tree.nodes.empty()) return;
        int next = 0;
        do {
            const Node<F>& node = tree.nodes[static_cast<std::size_t>(next)];
            const bool goesLeft = node.goesLeft(static_cast<double>(node.feature(window)));
            left[next] |= goesLeft ? bit : 0;
            next = goesLeft ? node.left : node.right;
        } while (next > 0);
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

/// A `Scan` of any type. Its members are those of `ScanFeature` and `PackingScan`.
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
