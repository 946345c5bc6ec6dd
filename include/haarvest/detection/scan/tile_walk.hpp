#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/scan/scan_program.hpp>
#include <haarvest/detection/scan/window_sets.hpp>
#include <haarvest/detection/scan_statistics.hpp>
#include <optional>
#include <span>
#include <vector>

namespace haarvest::detail {

/// An accepted window.
struct Hit {
    int x = 0;  ///< of its top-left corner in the layer
    int y = 0;
    int stage = noStage;  ///< the last that it passed
    double measure = 0;
};

struct ScanOptions {
    int step = 1;
    int stageLimit = 0;                   ///< 0 for none
    std::optional<double> minContrast{};  ///< instead of the model's
    /// OpenCV's rule: a window that the first stage rejects takes its right neighbour with it.
    bool skipAfterRejection = false;
    /// At step 2, also searches the windows one pixel from each that gets deep into the cascade, as far as
    /// their corners lie in this rectangle. Such a hit may be reported twice.
    Rect refineWithin{};
    Measure measure = Measure::nothing;
    ScanStatistics* statistics = nullptr;  ///< is added to, and must have counts for every stage
    double handicap = 0;  ///< is added to every threshold of a cascade that carries its score
};

/// The memory of a `TileWalk`.
struct WalkBuffers {
    /// Enough for a small stage to take a whole tile in one call.
    static constexpr std::size_t decisionsAtOnce = 8192;

    void reset(const ScanProgram& program) {
        waiting.reset(program.steps.size() + 1);
        runs.resize(runsPerTile);
        seeds.resize(runsPerTile);
        left.resize((std::max)({left.size(), decisionsAtOnce, program.mostNodes}));
        reach.resize((std::max)(reach.size(), program.mostNodes + 1));
        if (!program.carriesScore) return;
        carried.require(program.steps.size() * windowsPerTile);
        summed.require(windowsPerTile);
    }

    [[nodiscard]] std::int32_t* sumsAfter(int stage) {
        return stage == noStage ? nullptr : carried.data() + static_cast<std::size_t>(stage) * windowsPerTile;
    }

    static constexpr std::size_t windowsPerTile = runsPerTile * WindowRun::length;

    WindowSets waiting;
    std::vector<WindowRun> runs;
    std::vector<WindowRun> seeds;
    std::vector<std::uint32_t> left;
    std::vector<std::uint32_t> reach;
    ScratchArray<std::int32_t> carried;
    ScratchArray<std::int16_t> summed;
    /// For each row, the column of the window that `skipAfterRejection` skips next, if it starts a run.
    std::array<int, TileView::maxGrid.height> skipAt{};
};

/// Takes the windows of one tile through the stages. While survivors are dense, a stage runs on them where
/// they lie. Once they are scattered, they are packed 32 at a time, and each pack goes on through further
/// stages until it has thinned out so far that packing afresh is cheaper.
class TileWalk {
public:
    struct Context {
        int firstColumn = 0;  ///< how many windows lie to the left of the tile
        int seedDepth = 0;  ///< windows that pass this many stages, or are accepted sooner, join the seed set
        bool refines = false;  ///< whether the windows are the neighbours of seeds
    };

    TileWalk(const ScanProgram& program, const ScanOptions& options, Context context, AnyTiles& tiles,
             WalkBuffers& buffers, std::vector<Hit>& hits)
        : program_(program),
          options_(options),
          context_(context),
          tiles_(tiles),
          buffers_(buffers),
          hits_(hits) {}

    /// Appends hits in the grid's coordinates. `runs` are the first of the buffers' own.
    void run(const TileView& view, std::span<WindowRun> runs) {
        const std::size_t firstHit = hits_.size();

        ScanStatistics* const statistics = options_.statistics;
        const std::int64_t windows = statistics != nullptr ? countLive(runs) : 0;
        program_.scan->prepare(view, runs, tiles_);
        if (statistics != nullptr) {
            statistics->windows += windows;
            statistics->gated += windows - countLive(runs);
        }
        std::array<std::uint32_t, runsPerTile> admitted;
        std::ranges::transform(runs, admitted.begin(), &WindowRun::live);
        RunList first{runs.first(0)};
        HAARVEST_DISPATCH(tiled::appendRuns(first, runs, admitted.data()));
        follow(program_.order.empty() ? noStage : 0, first);
        for (const int stage : program_.order) {
            if (!buffers_.waiting.empty(stage))
                follow(stage, buffers_.waiting.take(stage, view.grid.height, buffers_.runs.data()));
        }
        const std::span<Hit> found = std::span(hits_).subspan(firstHit);
        if (statistics != nullptr) statistics->accepted += std::ssize(found);
        if (options_.measure != Measure::nothing && !program_.order.empty()) measure(found);
    }

private:
    static constexpr std::size_t packSize = WindowRun::length;

    [[nodiscard]] static std::int64_t countLive(std::span<const WindowRun> runs) {
        std::int64_t count = 0;
        for (const WindowRun run : runs) count += std::popcount(run.live);
        return count;
    }

    [[nodiscard]] static WindowRun packedRun(std::size_t count) { return {0, 0, ~0U >> (packSize - count)}; }

    [[nodiscard]] std::size_t nodesOf(int stage) const { return program_[stage].judge.gains.size(); }

    [[nodiscard]] int afterPassing(int stage) const {
        return program_[stage].depth == options_.stageLimit ? noStage : program_[stage].onPass;
    }

    [[nodiscard]] bool makesSeeds(int stage) const {
        const int depth = program_[stage].depth;
        return depth == context_.seedDepth || (depth < context_.seedDepth && afterPassing(stage) == noStage);
    }

    /// The work that lies ahead of a run, in nodes. Each stage leaves about half its windows to the next, but
    /// nearly all the neighbours of seeds.
    [[nodiscard]] double workAhead(int stage) const {
        return (context_.refines ? 8 : 2) * (static_cast<double>(nodesOf(stage)) + 1);
    }

    [[nodiscard]] bool worthPacking(int stage, RunList list) const {
        if (!program_.packCost) return false;
        const auto packs = static_cast<double>(detail::ceilDiv(list.windows, packSize));
        return packs * (*program_.packCost + workAhead(stage)) <
               static_cast<double>(list.runs.size()) * workAhead(stage);
    }

    [[nodiscard]] bool worthKeeping(int stage, std::uint32_t live) const {
        const double count = std::popcount(live);
        return count * *program_.packCost > (packSize - count) * workAhead(stage);
    }

    /// Queues windows for stage `to`. If that is `noStage`, they are accepted, having passed `from`.
    void send(std::span<const WindowRun> runs, int to, int from) {
        if (to != noStage) {
            buffers_.waiting.add(to, runs);
            return;
        }
        for (WindowRun run : runs) {
            for (; run.live != 0; run.live &= run.live - 1) {
                hits_.push_back({run.x + std::countr_zero(run.live), run.y, from});
            }
        }
    }

    void send(std::span<const GridPoint> pack, std::uint32_t lanes, int to, int from) {
        std::array<WindowRun, packSize> runs;
        std::size_t count = 0;
        for (; lanes != 0; lanes &= lanes - 1)
            runs[count++] = runOf(pack[static_cast<std::size_t>(std::countr_zero(lanes))]);
        send({runs.data(), count}, to, from);
    }

    void decide(int stage, bool packed, std::span<const WindowRun> runs) {
        program_.scan->decide(tiles_, packed, static_cast<std::size_t>(stage), runs,
                              {buffers_.left.data(), runs.size() * nodesOf(stage)});
    }

    void testCarried(int stage, std::span<const WindowRun> runs, std::uint32_t* passed) {
        const StageJudge& judge = program_[stage].judge;
        const Carry carry{buffers_.sumsAfter(program_[stage].parent), buffers_.sumsAfter(stage),
                          judge.carriedMark(options_.handicap)};
        const std::span scores(buffers_.summed.data(), runs.size() * WindowRun::length);
        // Statistics count the nodes that are reached, which only decisions show.
        if (options_.statistics == nullptr && judge.scale >= summedUnit &&
            program_.scan->sum(tiles_, static_cast<std::size_t>(stage), runs, scores)) {
            return HAARVEST_DISPATCH(tiled::judgeSummed(judge, carry, runs, scores.data(), passed));
        }
        decide(stage, false, runs);
        HAARVEST_DISPATCH(
            tiled::judgeCarried(judge, carry, runs, buffers_.left.data(), buffers_.reach.data(), passed));
    }

    void test(int stage, bool packed, std::span<const WindowRun> runs, std::uint32_t* passed) {
        if (program_.carriesScore) return testCarried(stage, runs, passed);
        decide(stage, packed, runs);
        HAARVEST_DISPATCH(
            tiled::judge(program_[stage].judge, runs, buffers_.left.data(), buffers_.reach.data(), passed));
    }

    /// For the one run that was tested last.
    void count(int stage, std::uint32_t entered, std::uint32_t passed) const {
        ScanStatistics& statistics = *options_.statistics;
        statistics.stages[static_cast<std::size_t>(stage)].entered += std::popcount(entered);
        statistics.stages[static_cast<std::size_t>(stage)].passed += std::popcount(passed);
        program_[stage].judge.markReached(buffers_.left.data(), buffers_.reach.data());
        const std::size_t links = program_[stage].judge.links.size();
        statistics.features += static_cast<std::int64_t>(nodesOf(stage) - links) * std::popcount(entered);
        for (std::size_t link = 1; link <= links; ++link) {
            statistics.features += std::popcount(buffers_.reach[link] & entered);
        }
    }

    /// Takes windows from `stage` on, for as long as they pass.
    void follow(int stage, RunList list) {
        int from = noStage;
        while (!list.runs.empty()) {
            if (stage == noStage || (from != noStage && !buffers_.waiting.empty(stage)))
                return send(list.runs, stage, from);
            if ((stage != 0 || context_.refines) && worthPacking(stage, list))
                return runPacked(stage, list.runs);
            list = runInPlace(stage, list.runs);
            if (makesSeeds(stage)) send(list.runs, program_.seedSet(), stage);
            from = std::exchange(stage, afterPassing(stage));
        }
    }

    /// Returns the windows that pass, in the memory of `runs`.
    RunList runInPlace(int stage, std::span<WindowRun> runs) {
        RunList survivors{runs.first(0)};
        const int onFail = program_[stage].onFail;
        const bool skips = options_.skipAfterRejection && stage == 0 && onFail == noStage;
        const bool counts = options_.statistics != nullptr;
        const std::size_t fitting = WalkBuffers::decisionsAtOnce / (nodesOf(stage) + 1) / 4 * 4;
        const std::size_t atOnce = counts ? 1 : std::clamp(fitting, std::size_t{1}, runsPerTile);
        std::array<std::uint32_t, runsPerTile> passed;
        while (!runs.empty()) {
            const std::span<WindowRun> some = runs.first((std::min)(atOnce, runs.size()));
            runs = runs.subspan(some.size());
            test(stage, false, some, passed.data());
            if (skips) {
                HAARVEST_DISPATCH(tiled::skipAfterRejections(some, passed.data(), context_.firstColumn,
                                                             buffers_.skipAt.data()));
            }
            if (counts) count(stage, some[0].live, passed[0]);
            if (onFail != noStage) {
                for (std::size_t i = 0; i < some.size(); ++i) some[i].live &= ~passed[i];
                send(some, onFail, stage);
            }
            HAARVEST_DISPATCH(tiled::appendRuns(survivors, some, passed.data()));
        }
        return survivors;
    }

    void runPacked(int stage, std::span<WindowRun> runs) {
        std::array<GridPoint, 2 * packSize> points{};
        for (std::size_t size = 0; size > 0 || !runs.empty();) {
            size = HAARVEST_DISPATCH(tiled::listWindows(runs, points.data(), size));
            const std::size_t taken = (std::min)(size, packSize);
            size -= taken;
            followPack(stage, {points.data(), taken}, size == 0 && runs.empty());
            std::copy_n(points.begin() + packSize, packSize, points.begin());
        }
    }

    void followPack(int stage, std::span<const GridPoint> pack, bool isLast) {
        program_.scan->pack(pack, tiles_);
        for (WindowRun run = packedRun(pack.size()); run.live != 0;) {
            std::uint32_t passed = 0;
            test(stage, true, {&run, 1}, &passed);
            if (options_.statistics != nullptr) count(stage, run.live, passed);
            if (program_[stage].onFail != noStage)
                send(pack, run.live & ~passed, program_[stage].onFail, stage);
            if (makesSeeds(stage)) send(pack, passed, program_.seedSet(), stage);
            const int next = afterPassing(stage);
            // The last pack has no others to join, unless they wait already.
            if (next == noStage ||
                !((isLast && buffers_.waiting.empty(next)) || worthKeeping(next, passed))) {
                send(pack, passed, next, stage);
                return;
            }
            run.live = passed;
            stage = next;
        }
    }

    void readCarried(std::span<Hit> hits) const {
        for (Hit& hit : hits) {
            const StageJudge& judge = program_[hit.stage].judge;
            const std::int32_t sum = buffers_.sumsAfter(hit.stage)[hit.y * TileView::maxGrid.width + hit.x];
            hit.measure = options_.measure == Measure::lastScore ? (sum + judge.start) / judge.scale
                                                                 : judge.margin(sum);
        }
    }

    /// Hits are few, so running their stages again costs less than keeping every window's sums.
    void measure(std::span<Hit> hits) {
        if (program_.carriesScore) return readCarried(hits);
        std::ranges::sort(hits, {}, &Hit::stage);
        const std::size_t atOnce = program_.packCost ? packSize : 1;
        while (!hits.empty()) {
            std::array<GridPoint, packSize> pack{};
            std::size_t size = 0;
            for (; size < (std::min)(atOnce, hits.size()) && hits[size].stage == hits[0].stage; ++size) {
                pack[size] = {static_cast<std::uint16_t>(hits[size].x),
                              static_cast<std::uint16_t>(hits[size].y)};
            }
            if (program_.packCost) program_.scan->pack({pack.data(), size}, tiles_);
            measureRun(program_.packCost ? packedRun(size) : runOf(pack[0]), hits.first(size));
            hits = hits.subspan(size);
        }
    }

    /// The hits are the run's live windows, which are neighbours.
    void measureRun(WindowRun run, std::span<Hit> hits) {
        const int last = hits[0].stage;
        const int firstLane = std::countr_zero(run.live);
        std::array<std::int32_t, packSize> sums{};
        for (int stage = last; stage != noStage; stage = program_[stage].parent) {
            const StageJudge& judge = program_[stage].judge;
            decide(stage, program_.packCost.has_value(), {&run, 1});
            int lane = firstLane;
            if (options_.measure == Measure::lastScore) {
                for (Hit& hit : hits)
                    hit.measure = judge.exact.score(Decisions{buffers_.left.data(), lane++});
                return;
            }
            HAARVEST_DISPATCH(tiled::sumRun(judge, buffers_.left.data(), buffers_.reach.data(), sums.data()));
            for (Hit& hit : hits) {
                hit.measure += judge.margin.share(sums[static_cast<std::size_t>(lane++)],
                                                  program_[stage].depth, program_[last].depth);
            }
        }
    }

    const ScanProgram& program_;
    const ScanOptions& options_;
    Context context_;
    AnyTiles& tiles_;
    WalkBuffers& buffers_;
    std::vector<Hit>& hits_;
};

}  // namespace haarvest::detail
