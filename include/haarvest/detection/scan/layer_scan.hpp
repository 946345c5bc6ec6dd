#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/scan/tile_walk.hpp>
#include <haarvest/imaging/planes.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The size of the parts when `length` is cut evenly into as few as can be of at most `most`.
[[nodiscard]] inline int evenShare(int length, int most) {
    return detail::ceilDiv(length, detail::ceilDiv(length, most));
}

/// The rows of windows in a full tile. Tiles overlap by a window, so tall windows get tall tiles.
[[nodiscard]] inline int tileRows(Size window, int step) {
    return std::clamp((96 + 2 * window.height) / step, 1, TileView::maxGrid.height);
}

/// Makes room for the pixels of a tile, in rows of whole vectors.
[[nodiscard]] inline TileView layOutTile(Size window, Size grid, int step, std::vector<std::uint8_t>& pixels,
                                         PixelNeeds needs = {}) {
    const int margin = (std::max)(needs.margin, 1);
    const int width = (grid.width - 1) * step + window.width;
    const int height = (grid.height - 1) * step + window.height;
    const int stride = detail::roundUp(width + 2 * margin, WindowRun::length);
    const int plane = stride * (height + 2 * margin);
    const int bytes = plane * needs.planes + TileView::slack;
    if (std::ssize(pixels) < bytes) pixels.resize(static_cast<std::size_t>(bytes));
    return {{pixels.data() + (stride + 1) * margin, width, height, stride},
            grid,
            step,
            0,
            margin,
            needs.planes,
            plane};
}

/// One call of `Scanner::scan`: cuts the corners into tiles, and has each resized and walked.
struct LayerScan {
    PlanesView image;
    Size layer;
    const ScanProgram& program;
    const ScanOptions& options;
    std::vector<std::uint8_t>& pixels;
    AnyTiles& tiles;
    WalkBuffers& buffers;
    std::vector<Hit>& hits;

    void scan(Rect corners) const {
        // Tiles know the steps 1 and 2, or that of the cells. A larger step takes some of their windows.
        const int step = program.needs.cell > 1 ? program.needs.cell : options.step % 2 == 0 ? 2 : 1;
        const int depth =
            options.stageLimit == 0 ? program.depth : (std::min)(program.depth, options.stageLimit);
        const int seedDepth = options.refineWithin.empty() ? 0 : detail::seedDepthOf(depth);
        const Rect grid{0, 0, detail::ceilDiv(corners.width, step), detail::ceilDiv(corners.height, step)};
        forEachTile(grid, step, [&](Rect part) {
            if (part.x == 0) buffers.skipAt.fill(-1);
            const Rect tile{corners.x + part.x * step, corners.y + part.y * step, part.width, part.height};
            walk(tile, step, listRuns(part, options.step / step), {part.x, seedDepth});
            if (buffers.waiting.empty(program.seedSet())) return;
            const RunList seeds = buffers.waiting.take(program.seedSet(), tile.height, buffers.seeds.data());
            refine(tile, step, seeds.runs);
        });
    }

private:
    template <class Visit>
    void forEachTile(Rect grid, int step, Visit visit) const {
        const int width =
            detail::roundUp(detail::evenShare(grid.width, TileView::maxGrid.width), WindowRun::length);
        const int height = detail::evenShare(grid.height, detail::tileRows(program.window, step));
        for (int y = grid.y; y < grid.bottom(); y += height) {
            for (int x = grid.x; x < grid.right(); x += width)
                visit(haarvest::intersection({x, y, width, height}, grid));
        }
    }

    /// The windows of that part of the grid whose coordinates in the whole are multiples of `spacing`.
    [[nodiscard]] std::span<WindowRun> listRuns(Rect part, int spacing) const {
        std::array<WindowRun, runsPerRow> row{};
        const auto columns = static_cast<std::size_t>(detail::ceilDiv(part.width, WindowRun::length));
        for (std::size_t i = 0; i < columns; ++i)
            row[i].x = static_cast<std::uint16_t>(i * WindowRun::length);
        if (spacing == 1) {
            for (std::size_t i = 0; i < columns; ++i) row[i].live = ~0U;
            row[columns - 1].live >>= detail::roundUp(part.width, WindowRun::length) - part.width;
        } else {
            for (int x = detail::roundUp(part.x, spacing) - part.x; x < part.width; x += spacing)
                row[static_cast<std::size_t>(x) / WindowRun::length].live |= 1U << x % WindowRun::length;
        }
        WindowRun* const runs = buffers.runs.data();
        std::size_t count = 0;
        for (int y = detail::roundUp(part.y, spacing) - part.y; y < part.height; y += spacing) {
            for (std::size_t i = 0; i < columns; ++i)
                runs[count++] = {row[i].x, static_cast<std::uint16_t>(y), row[i].live};
        }
        return {buffers.runs.data(), count};
    }

    /// `tile` has the first window's corner in the layer, and the size of the grid.
    void walk(Rect tile, int step, std::span<WindowRun> runs, TileWalk::Context context) const {
        TileView view = detail::layOutTile(program.window, tile.size(), step, pixels, program.needs);
        view.minContrast = (std::max)(0.0, options.minContrast.value_or(program.minContrast));
        const GrayView all = view.withMargin();
        const Rect region{tile.x - view.margin, tile.y - view.margin, static_cast<int>(all.stride),
                          all.height};
        detail::resizePlanes(image, layer, region, pixels.data());
        const std::size_t firstHit = hits.size();
        TileWalk tileWalk(program, options, context, tiles, buffers, hits);
        tileWalk.run(view, runs);
        for (Hit& hit : std::span(hits).subspan(firstHit)) {
            hit.x = tile.x + hit.x * step;
            hit.y = tile.y + hit.y * step;
        }
    }

    /// Walks the eight windows that are one pixel from each seed of a tile, in tiles no larger than they
    /// need.
    void refine(Rect tile, int step, std::span<const WindowRun> seeds) const {
        const auto forEachNeighbour = [&](Rect within, auto visit) {
            for (WindowRun run : seeds) {
                for (; run.live != 0; run.live &= run.live - 1) {
                    const int x = tile.x + (run.x + std::countr_zero(run.live)) * step;
                    const int y = tile.y + run.y * step;
                    const Rect around = haarvest::intersection({x - 1, y - 1, 3, 3}, within);
                    if (!around.empty()) visit(around, x, y);
                }
            }
        };
        const auto boundsWithin = [&](Rect within) {
            Rect bounds;
            forEachNeighbour(within,
                             [&](Rect around, int /*x*/, int /*y*/) { bounds = enclosing(bounds, around); });
            return bounds;
        };
        forEachTile(boundsWithin(options.refineWithin), 1, [&](Rect part) {
            const Rect fine = boundsWithin(part);
            forEachNeighbour(fine, [&](Rect around, int seedX, int seedY) {
                for (int y = around.y; y < around.bottom(); ++y) {
                    for (int x = around.x; x < around.right(); ++x) {
                        if (x == seedX && y == seedY) continue;
                        const WindowRun run = detail::runOf(
                            {static_cast<std::uint16_t>(x - fine.x), static_cast<std::uint16_t>(y - fine.y)});
                        buffers.waiting.add(program.seedSet(), {&run, 1});
                    }
                }
            });
            if (buffers.waiting.empty(program.seedSet())) return;
            walk(fine, 1, buffers.waiting.take(program.seedSet(), fine.height, buffers.runs.data()).runs,
                 {.refines = true});
        });
    }

    [[nodiscard]] static Rect enclosing(Rect bounds, Rect more) {
        if (bounds.empty()) return more;
        const int x = (std::min)(bounds.x, more.x);
        const int y = (std::min)(bounds.y, more.y);
        return {x, y, static_cast<int>((std::max)(bounds.right(), more.right()) - x),
                static_cast<int>((std::max)(bounds.bottom(), more.bottom()) - y)};
    }
};

}  // namespace haarvest::detail
