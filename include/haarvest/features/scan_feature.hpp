#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/features/tile.hpp>
#include <haarvest/model/tree.hpp>
#include <span>

namespace haarvest {

/// An image feature that is faster on many neighbouring windows at once, as Haar, LBP and HOG are. Results
/// must equal those of calling the feature on each window.
///
/// `F::Scan` is built from the window's size and the trees of each stage, which do not outlive the call. It
/// is shared between threads, and each thread has a `F::Scan::Tile` for whatever it computes from the pixels.
/// - `prepare` starts a tile. It is given the windows to search, in reading order, and takes out those that
///   fail the contrast gate, if the feature has one. The pixels stay alive until the next `prepare`.
/// - `decide` is given runs in reading order. It writes one word for each run and each node of a stage: run
/// after run, and within a run tree
///   after tree. Bit i says that window i goes left. It may be anything if that window is not live or does
///   not reach the node.
template <class F>
concept ScanFeature =
    ImageFeature<F> && std::default_initializable<typename F::Scan::Tile> &&
    std::constructible_from<typename F::Scan, Size, std::span<const std::span<const Tree<F>>>> &&
    requires(const typename F::Scan& scan, typename F::Scan::Tile& tile, TileView view, std::size_t stage,
             std::span<WindowRun> runs, std::span<std::uint32_t> left) {
        scan.prepare(view, runs, tile);
        scan.decide(tile, stage, runs, left);
    };

/// A `Scan` that can bring scattered survivors together. `pack` makes a second tile whose run at (0, 0) holds
/// up to 32 windows of the first. `packCost` is about how many nodes `decide` does for one run in that time.
template <class Scan>
concept PackingScan = requires(const Scan& scan, const typename Scan::Tile& tile, typename Scan::Tile& packed,
                               std::span<const GridPoint> windows) {
    scan.pack(tile, windows, packed);
    { scan.packCost() } -> std::convertible_to<double>;
};

/// A `Scan` that can add up a stage's leaves itself, which makes a soft cascade of small trees twice as fast.
/// `sums(stage)` says whether it can for that stage. Then `sum` writes the stage's score, in 128ths, for each
/// of the 32 windows of each run.
template <class Scan>
concept SummingScan = requires(const Scan& scan, const typename Scan::Tile& tile, std::size_t stage,
                               std::span<const WindowRun> runs, std::span<std::int16_t> scores) {
    { scan.sums(stage) } -> std::convertible_to<bool>;
    scan.sum(tile, stage, runs, scores);
};

}  // namespace haarvest
