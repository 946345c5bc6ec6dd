#include <algorithm>
#include <haarvest/detection/scan/scanner.hpp>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <support/isa.hpp>
#include <support/random_cascade.hpp>
#include <support/textures.hpp>
#include <tuple>
#include <vector>

using namespace haarvest;
using detail::Hit;
using detail::Random;
using detail::Scanner;
using support::CascadeShape;

namespace {

/// A feature with no fast path.
struct PixelPair {
    Rect ends;

    int operator()(GrayView window) const { return window(ends.x, ends.y) - window(ends.width, ends.height); }
};

/// Haar values without their fast path, for the plain path's contrast gate.
struct SlowHaar {
    using Preparation = HaarIntegrals;

    HaarFeature haar;

    float operator()(const HaarWindow& window) const { return haar(window); }
};

static_assert(ScanFeature<HaarFeature> && ScanFeature<LbpFeature> && ScanFeature<HogFeature>);
static_assert(!ScanFeature<PixelPair> && !ScanFeature<SlowHaar>);
static_assert(PackingScan<HaarFeature::Scan> && PackingScan<LbpFeature::Scan> &&
              !PackingScan<HogFeature::Scan>);

using Outcome = std::tuple<int, int, int, double>;  // y, x, last stage, its score

struct Job {
    Size layer;
    Rect corners;
    int step = 1;
};

template <class F>
std::int64_t featuresOnPaths(const Stage<F>& stage, const WindowOf<F>& window) {
    std::int64_t count = 0;
    for (const Tree<F>& tree : stage.trees) {
        int next = 0;
        do {
            const Node<F>& node = tree.nodes[static_cast<std::size_t>(next)];
            next = node.goesLeft(node.feature(window)) ? node.left : node.right;
            ++count;
        } while (next > 0);
    }
    return count;
}

/// One window at a time, on one preparation of the whole area.
template <class F>
std::vector<Outcome> slowScan(const ImageCascade<F>& model, GrayView image, Job job, ScanStatistics& counts) {
    const auto [width, height] = model.window;
    const Rect corners = job.corners;
    GrayImage pixels;
    detail::resizeRegion(
        image, job.layer,
        {corners.x - 1, corners.y - 1, corners.width + width + 1, corners.height + height + 1}, pixels);
    PreparationOf<F> prepared;
    prepared.assign(pixels);
    std::vector<Outcome> outcomes;
    for (int y = 0; y < corners.height; y += job.step) {
        for (int x = 0; x < corners.width; x += job.step) {
            const auto window = prepared.window({x + 1, y + 1, width, height});
            ++counts.windows;
            if constexpr (ContrastGated<WindowOf<F>>) {
                if (!window.hasContrast(model.minContrast)) {
                    ++counts.gated;
                    continue;
                }
            }
            const int leaf = model.cascade.walk([&](int stage) {
                const bool passes = model.cascade[stage].passes(window);
                ++counts.stages[static_cast<std::size_t>(stage)].entered;
                counts.stages[static_cast<std::size_t>(stage)].passed += passes ? 1 : 0;
                counts.features += featuresOnPaths(model.cascade[stage], window);
                return passes;
            });
            if (leaf == noStage) continue;
            ++counts.accepted;
            outcomes.emplace_back(corners.y + y, corners.x + x, leaf, model.cascade[leaf].score(window));
        }
    }
    return outcomes;
}

std::vector<Outcome> outcomesOf(const Scanner& scanner, GrayView image, Job job, detail::Measure measure,
                                ScanStatistics* counts = nullptr) {
    // Shared by all tests, so that each starts on what another left behind.
    static Scanner::Scratch scratch;
    std::vector<Hit> hits;
    scanner.scan(image, job.layer, job.corners, {.step = job.step, .measure = measure, .statistics = counts},
                 scratch, hits);
    std::vector<Outcome> outcomes;
    outcomes.reserve(hits.size());
    for (const Hit& hit : hits) outcomes.emplace_back(hit.y, hit.x, hit.stage, hit.measure);
    std::ranges::sort(outcomes);
    return outcomes;
}

void compare(const Scanner& scanner, GrayView image, Job job, const std::vector<Outcome>& expected,
             const ScanStatistics& expectedCounts) {
    const std::vector<Outcome> margins = outcomesOf(scanner, image, job, detail::Measure::meanMargin);
    support::forEachIsa([&] {
        ScanStatistics counts;
        counts.stages.resize(expectedCounts.stages.size());
        REQUIRE((outcomesOf(scanner, image, job, detail::Measure::lastScore) == expected));
        REQUIRE((outcomesOf(scanner, image, job, detail::Measure::meanMargin, &counts) == margins));
        REQUIRE(counts == expectedCounts);
    });
}

/// Returns how many windows were accepted.
template <class F>
std::size_t checkModel(const ImageCascade<F>& model, GrayView image, Job job) {
    ScanStatistics counts;
    counts.stages.resize(model.cascade.stages().size());
    const std::vector<Outcome> expected = slowScan(model, image, job, counts);
    compare(Scanner(model), image, job, expected, counts);
    return expected.size();
}

/// Runs cascades of every shape, at every step, on layers that are cut into one tile or several.
template <class Draw>
void checkRandomModels(Size window, Draw draw) {
    Random random(static_cast<std::uint64_t>(window.area()));
    const GrayImage image = support::texturedImage({400, 330}, random.next());
    std::size_t accepted = 0;
    for (int trial = 0; trial < 6; ++trial) {
        const CascadeShape shape{window, random.between(3, 9), trial < 2 ? 60 : 8, 1 + trial % 3 * 2,
                                 trial >= 4};
        auto model = support::randomCascade(shape, image, [&] { return draw(random); }, random);
        model.minContrast = trial * 5;
        const int step = trial == 4 ? 3 : trial == 5 ? 4 : 1 + trial % 2;
        const Size grid =
            trial % 3 == 0 ? Size{random.between(257, 300), 9} : Size{random.between(20, 70), 70};
        const Job job{{random.between(280, 420), random.between(230, 350)},
                      {random.between(-9, 40), random.between(-9, 40), grid.width * step, grid.height * step},
                      step};
        CAPTURE(window.width, window.height, trial);
        accepted += checkModel(model, image, job);
    }
    CHECK(accepted > 50);
}

template <class Pool>
void checkPool(Size window, const Pool& pool) {
    checkRandomModels(window, [&](Random& random) { return pool[random.below(pool.size())]; });
}

}  // namespace

TEST_CASE("the Haar scan equals the plain evaluation of each window") {
    for (const Size window : {Size{24, 24}, Size{19, 7}, Size{5, 40}, Size{100, 40}, Size{256, 256}}) {
        checkPool(window, HaarPool(window, {.set = HaarSet::all}));
    }
    checkPool({32, 31}, HaarPool({32, 31}, {.set = HaarSet::basic, .unbalancedLines = true}));
}

TEST_CASE("Haar features with any rectangles and weights are scanned exactly") {
    const Size window{30, 26};
    checkRandomModels(window, [&](Random& random) {
        HaarFeature feature;
        feature.tilted = random.below(2) == 0;
        const bool whole = random.below(2) == 0;
        do {
            for (HaarFeature::Term& term : feature.terms) {
                term.rect = {random.between(0, 20), random.between(0, 10), random.between(0, 16),
                             random.between(0, 12)};
                term.weight = static_cast<float>(whole ? random.between(-2, 2) : random.uniform(-3, 3));
            }
        } while (!feature.fits(window));
        return feature;
    });
}

TEST_CASE("Haar sums at the limit of 16 bits do not wrap") {
    GrayImage image({120, 90});
    for (int y = 0; y < 90; ++y) {
        for (int x = 0; x < 120; ++x) image(x, y) = (x / 20 + y / 30) % 2 == 0 ? 255 : 0;
    }
    for (const Size half : {Size{16, 8}, Size{8, 16}, Size{13, 10}, Size{16, 16}, Size{13, 20}}) {
        const HaarFeature edge{
            {{{{0, 0, 2 * half.width, half.height}, -1}, {{0, 0, half.width, half.height}, 2}}}};
        ImageCascade<HaarFeature> model{{}, {32, 24}};
        model.cascade.add({{{{{edge, 0.01}}, {-1, 1}}}, 0});
        CHECK(checkModel(model, image, {image.size(), {0, 0, 80, 60}}) > 100);
    }
}

TEST_CASE("a window's sum may change by any amount from one row to the next") {
    GrayImage image({200, 90});
    for (int y = 0; y < 90; ++y) {
        for (int x = 0; x < 200; ++x) image(x, y) = y / 20 % 2 == 0 ? 255 : 0;
    }
    const int step = GENERATE(1, 2);
    for (const int width : {128 / step + 2, 128 / step + 3}) {
        ImageCascade<HaarFeature> model{{}, {width, 16}};
        model.minContrast = 100;
        model.cascade.add({{}, -1});
        CHECK(checkModel(model, image, {image.size(), {0, 0, 60, 70}, step}) > 100);
    }
}

TEST_CASE("the scan's gains have the bits of the plain ones") {
    const Size window{9, 7};
    const Size grid = TileView::maxGrid;
    std::vector<std::uint8_t> pixels;
    const TileView view = detail::layOutTile(window, grid, 1, pixels);
    const HaarFeature::Scan scan(window, {});
    Random random(5);
    for (int trial = 0; trial < 20; ++trial) {
        for (std::uint8_t& pixel : pixels)
            pixel = static_cast<std::uint8_t>(random.between(0, 20 + 12 * trial));
        HaarIntegrals plain;
        plain.assign(view.pixels);
        support::forEachIsa([&] {
            std::vector<WindowRun> runs;
            for (int y = 0; y < grid.height; ++y) {
                for (int x = 0; x < grid.width; x += WindowRun::length)
                    runs.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), ~0U});
            }
            detail::HaarTile tile;
            scan.prepare(view, runs, tile);
            int wrong = 0;
            for (int y = 0; y < grid.height; ++y) {
                const float* gains = tile.gains.data() + y * tile.gainPitch;
                for (int x = 0; x < grid.width; ++x)
                    wrong += gains[x] == plain.window({x, y, window.width, window.height}).gain ? 0 : 1;
            }
            CHECK(wrong == 0);
        });
    }
}

TEST_CASE("flat windows are refused even where no contrast is asked for") {
    GrayImage image({150, 60});
    for (int y = 0; y < 60; ++y) {
        for (int x = 0; x < 150; ++x) image(x, y) = x % 50 == 30 && y == 30 ? 201 : 200;
    }
    ImageCascade<HaarFeature> model{{}, {12, 12}};
    model.minContrast = 0;
    model.cascade.add({{}, -1});
    CHECK(checkModel(model, image, {image.size(), {0, 0, 139, 49}}) == 3 * 10 * 10);
}

TEST_CASE("the LBP scan equals the plain evaluation of each window") {
    for (const Size window : {Size{24, 24}, Size{3, 3}, Size{45, 13}, Size{128, 128}}) {
        checkPool(window, LbpPool(window));
    }
}

TEST_CASE("the HOG scan equals the plain evaluation on the gradients of the whole layer") {
    for (const Size window : {Size{24, 24}, Size{64, 35}}) checkPool(window, HogPool(window));
}

TEST_CASE("features with no fast path are scanned too") {
    checkRandomModels({11, 8}, [](Random& random) {
        return PixelPair{
            {random.between(0, 10), random.between(0, 7), random.between(0, 10), random.between(0, 7)}};
    });
    const HaarPool pool({20, 20}, {.set = HaarSet::all});
    checkRandomModels({20, 20}, [&](Random& random) { return SlowHaar{pool[random.below(pool.size())]}; });
}

TEST_CASE("a sum within rounding of the pass mark is judged as the model prescribes") {
    const GrayImage image = support::noiseImage({60, 40}, 1);
    Stage<PixelPair> stage{{}, 1};
    const double mark = stage.passMark();
    stage.trees = {{{{{{0, 0, 1, 0}}}}, {1e6, -1e6}},
                   {{{{{0, 0, 1, 0}}}}, {-1e6, 1e6}},
                   {{{{{0, 1, 1, 1}}}}, {mark, std::nextafter(mark, 0.0)}}};
    stage.trees.resize(GENERATE(3U, 12U), {{{{{1, 0, 0, 1}}}}, {0, 0}});
    ImageCascade<PixelPair> model{{}, {2, 2}};
    model.cascade.add(stage);
    const std::size_t accepted = checkModel(model, image, {image.size(), {0, 0, 50, 30}});
    CHECK(accepted > 600);
    CHECK(accepted < 900);
}

TEST_CASE("a cascade with no stages, or stages with no nodes, accepts what passes the gate") {
    const GrayImage image = support::texturedImage({100, 100}, 2);
    const Job job{image.size(), {0, 0, 77, 77}};
    ImageCascade<HaarFeature> model{{}, {24, 24}};
    model.minContrast = 40;
    ScanStatistics counts;
    slowScan(model, image, job, counts);
    REQUIRE(counts.gated > 0);
    const auto accepted = [&] {
        return std::ssize(outcomesOf(Scanner(model), image, job, detail::Measure::meanMargin));
    };
    CHECK(accepted() == counts.windows - counts.gated);
    model.cascade.add({{}, -1});
    model.cascade.add({{{{}, {2.0}}}, 1});
    CHECK(accepted() == counts.windows - counts.gated);
    model.cascade.add({{{{}, {2.0}}}, 3});
    CHECK(accepted() == 0);
}
