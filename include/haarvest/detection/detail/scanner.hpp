#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/detail/scan_program.hpp>
#include <haarvest/detection/detail/tile_walk.hpp>
#include <haarvest/imaging/resize.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Finds the windows that a cascade accepts, for detection and for mining alike. It does not refer to the
/// model that it was built from, and copies share one compiled form. Const use is thread-safe.
class Scanner {
public:
    /// One thread's working memory. It may be used with any scanners.
    class Scratch {
        friend class Scanner;

        std::vector<std::uint8_t> pixels_;
        std::vector<std::pair<const void*, std::unique_ptr<AnyTiles>>> tiles_;  ///< by `AnyScan::tileType`
        WalkBuffers buffers_;
    };

    /// Throws `std::invalid_argument` if the model is unsound.
    template <ImageFeature F>
    explicit Scanner(const ImageCascade<F>& model) : program_(std::make_shared<const ScanProgram>(model)) {}

    [[nodiscard]] const ScanProgram& program() const { return *program_; }

    /// Appends the accepted windows of `resize(image, layer)` whose top-left corners lie in `corners`, at
    /// multiples of the step from its own. Their order is not specified, but depends on nothing else.
    /// Outside the layer, its edge pixels repeat.
    void scan(GrayView image, Size layer, Rect corners, const ScanOptions& options, Scratch& scratch,
              std::vector<Hit>& hits) const {
        if (corners.empty()) return;
        // Tiles know the steps 1 and 2. A larger step takes some of their windows.
        const int step = options.step % 2 == 0 ? 2 : 1;
        const Size grid{detail::ceilDiv(corners.width, step), detail::ceilDiv(corners.height, step)};
        const int width = detail::roundUp(evenShare(grid.width, TileView::maxGrid.width), WindowRun::length);
        const int height = evenShare(grid.height, tileRows(step));
        scratch.buffers_.reset(*program_);
        TileWalk walk(*program_, options, tilesOf(scratch), scratch.buffers_, hits);
        for (int y = 0; y < grid.height; y += height) {
            scratch.buffers_.skipAt.fill(-1);
            for (int x = 0; x < grid.width; x += width) {
                const Rect part{x, y, (std::min)(width, grid.width - x), (std::min)(height, grid.height - y)};
                const int left = corners.x + x * step;
                const int top = corners.y + y * step;
                TileView view = layOut(part.size(), step, scratch);
                view.minContrast = (std::max)(0.0, options.minContrast.value_or(program_->minContrast));
                const GrayView all = view.withMargin();
                HAARVEST_DISPATCH(tiled::resize(image, layer,
                                                {left - 1, top - 1, static_cast<int>(all.stride), all.height},
                                                scratch.pixels_.data()));
                const std::size_t firstHit = hits.size();
                walk.run(view, listRuns(part, options.step / step, scratch), x);
                for (Hit& hit : std::span(hits).subspan(firstHit)) {
                    hit.x = left + hit.x * step;
                    hit.y = top + hit.y * step;
                }
            }
        }
    }

    void scan(GrayView image, Size layer, Rect corners, int step, Scratch& scratch,
              std::vector<Hit>& hits) const {
        scan(image, layer, corners, ScanOptions{.step = step}, scratch, hits);
    }

    /// Gives `scratch` all the memory that this scanner can ever ask of it.
    void reserve(Scratch& scratch) const {
        scratch.buffers_.reset(*program_);
        AnyTiles& tiles = tilesOf(scratch);
        for (const int step : {1, 2}) {
            program_->scan->prepare(layOut({TileView::maxGrid.width, tileRows(step)}, step, scratch), {},
                                    tiles);
        }
        const GridPoint first;
        program_->scan->pack({&first, 1}, tiles);
    }

    /// The rows of windows in a full tile. Tiles overlap by a window, so tall windows get tall tiles.
    [[nodiscard]] int tileRows(int step) const {
        return std::clamp((96 + 2 * program_->window.height) / step, 1, TileView::maxGrid.height);
    }

    /// The size of the parts when `length` is cut evenly into as few as can be of at most `most`.
    [[nodiscard]] static int evenShare(int length, int most) {
        return detail::ceilDiv(length, detail::ceilDiv(length, most));
    }

private:
    AnyTiles& tilesOf(Scratch& scratch) const {
        const void* const type = program_->scan->tileType();
        for (const auto& [known, tiles] : scratch.tiles_) {
            if (known == type) return *tiles;
        }
        return *scratch.tiles_.emplace_back(type, program_->scan->makeTiles()).second;
    }

    /// Makes room for the pixels of a tile, in rows of whole vectors.
    TileView layOut(Size grid, int step, Scratch& scratch) const {
        const int width = (grid.width - 1) * step + program_->window.width;
        const int height = (grid.height - 1) * step + program_->window.height;
        const int stride = detail::roundUp(width + 2, WindowRun::length);
        const int bytes = stride * (height + 2) + TileView::slack;
        if (std::ssize(scratch.pixels_) < bytes) scratch.pixels_.resize(static_cast<std::size_t>(bytes));
        return {{scratch.pixels_.data() + stride + 1, width, height, stride}, grid, step};
    }

    /// The windows of that part of the grid whose coordinates in the whole are multiples of `spacing`.
    static std::span<WindowRun> listRuns(Rect part, int spacing, Scratch& scratch) {
        std::array<std::uint32_t, runsPerRow> row{};
        for (int x = detail::roundUp(part.x, spacing) - part.x; x < part.width; x += spacing) {
            row[static_cast<std::size_t>(x) / WindowRun::length] |= 1U << x % WindowRun::length;
        }
        std::size_t count = 0;
        for (int y = detail::roundUp(part.y, spacing) - part.y; y < part.height; y += spacing) {
            for (int x = 0; x < part.width; x += WindowRun::length) {
                scratch.buffers_.runs[count++] = {static_cast<std::uint16_t>(x),
                                                  static_cast<std::uint16_t>(y),
                                                  row[static_cast<std::size_t>(x) / WindowRun::length]};
            }
        }
        return {scratch.buffers_.runs.data(), count};
    }

    std::shared_ptr<const ScanProgram> program_;
};

}  // namespace haarvest::detail
