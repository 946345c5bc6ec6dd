#include <algorithm>
#include <atomic>
#include <haarvest/detection/detector.hpp>
#include <haarvest/training/mining/negative_miner.hpp>
#include <set>
#include <string>
#include <support/catch.hpp>
#include <support/noise.hpp>

using namespace haarvest;

namespace {

constexpr Size window{8, 6};

struct Pixel {
    int x = 0;
    int y = 0;
    int operator()(GrayView pixels) const { return pixels(x, y); }
};

/// Passes the windows whose pixel is at least `least`.
Stage<Pixel> brighter(Pixel pixel, int least) {
    return {{Tree<Pixel>{{{pixel, least - 0.5}}, {-1, 1}}}, 0};
}

std::string bytesOf(GrayView view) {
    std::string bytes;
    for (int y = 0; y < view.height; ++y) bytes.append(view.row(y), view.row(y) + view.width);
    return bytes;
}

std::vector<std::string> bytesOf(const Mined<Patch<Pixel>>& mined) {
    std::vector<std::string> all(mined.samples.size());
    std::ranges::transform(mined.samples, all.begin(),
                           [](const Patch<Pixel>& patch) { return bytesOf(patch.pixels()); });
    return all;
}

/// Noise that is drawn anew each time, and counts how often.
struct LazyNoise {
    std::size_t count;
    Size each;
    mutable std::atomic<int> loads = 0;

    [[nodiscard]] std::size_t size() const { return count; }
    GrayImage operator[](std::size_t index) const {
        ++loads;
        return support::noiseImage(each, index);
    }
};

Cascade<Pixel> threeStages() {
    Cascade<Pixel> cascade;
    for (int stage = 0; stage < 3; ++stage) cascade.add(brighter({2 * stage, 2 * stage}, 170));
    return cascade;
}

}  // namespace

TEST_CASE("mining to the end finds each passing window of each scale once") {
    const std::vector pictures = {support::noiseImage({150, 75}, 1), support::noiseImage({20, 9}, 2),
                                  GrayImage({5, 40}, 200)};
    const Cascade<Pixel> cascade = threeStages();
    const bool mirrored = GENERATE(false, true);
    std::set<std::string> expected;
    double windows = 0;
    double passing = 0;
    for (std::size_t index = 0; index < pictures.size() * (mirrored ? 2 : 1); ++index) {
        const GrayImage image = index < 3 ? pictures[index] : detail::mirrored(pictures[index - 3]);
        for (double scale = 1; scale < 20; scale *= 1.5) {
            const GrayImage layer = resize(image, {static_cast<int>(std::lrint(image.width() / scale)),
                                                   static_cast<int>(std::lrint(image.height() / scale))});
            for (int y = 0; y + window.height <= layer.height(); ++y) {
                for (int x = 0; x + window.width <= layer.width(); ++x, ++windows) {
                    const GrayView view = layer.view().crop({x, y, window.width, window.height});
                    if (!cascade.accepts(view)) continue;
                    expected.insert(bytesOf(view));
                    ++passing;
                }
            }
        }
    }
    NegativeMiner<Pixel> miner(pictures, window, {.mirror = mirrored, .scaleFactor = 1.5});
    for (int stage = noStage; stage < 2; ++stage)
        REQUIRE(miner.mine(cascade, stage, 30).samples.size() == 30);
    const auto mined = miner.mine(cascade, 2, 1'000'000);
    const std::vector<std::string> found = bytesOf(mined);
    CHECK(found.size() == expected.size());
    CHECK(std::set(found.begin(), found.end()) == expected);
    CHECK(mined.passRate == Approx(passing / windows).epsilon(0.4));  // large windows weigh more
}

TEST_CASE("negatives depend on neither earlier calls, threads nor memory") {
    const LazyNoise pictures{12, {200, 120}};
    Cascade<Pixel> cascade = threeStages();
    const int sibling = cascade.add(brighter({7, 0}, 200), 1);
    NegativeMiner<Pixel> unbroken(pictures, window);
    for (const int leaf : {noStage, 0, 1, 2, sibling}) {
        const auto mined = unbroken.mine(cascade, leaf, 100, 1);
        const auto fresh =
            NegativeMiner<Pixel>(pictures, window, {.memory = 50'000}).mine(cascade, leaf, 100, 3);
        REQUIRE(mined.samples.size() == 100);
        CHECK(bytesOf(mined) == bytesOf(fresh));
        CHECK(mined.passRate == fresh.passRate);
        for (const Patch<Pixel>& patch : mined.samples) REQUIRE(cascade.branch(leaf).accepts(patch));
    }
}

TEST_CASE("one miner serves stages that have equal numbers on other features") {
    const LazyNoise pictures{3, {60, 40}};
    NegativeMiner<Pixel> miner(pictures, window);
    for (const Pixel pixel : {Pixel{0, 0}, Pixel{5, 3}}) {
        Cascade<Pixel> cascade;
        cascade.add(brighter(pixel, 150));
        const auto mined = miner.mine(cascade, 0, 500);
        CHECK(std::ranges::count_if(mined.samples,
                                    [&](const auto& patch) { return cascade.accepts(patch); }) == 500);
    }
}

TEST_CASE("with an object box, mining meets the windows across the border that detection scans") {
    const std::vector pictures = {support::noiseImage({40, 30}, 1)};
    ImageCascade<Pixel> model{threeStages(), window, {1, 1, 6, 4}, 3};
    NegativeMiner<Pixel> miner(pictures, model, {.scaleFactor = 100, .objectBox = model.objectBox});
    const auto mined = miner.mine(model.cascade, 2, 1'000'000);
    CHECK(miner.modelOf(model.cascade).minContrast == 3);
    CHECK(
        std::ranges::all_of(mined.samples, [&](const auto& patch) { return model.cascade.accepts(patch); }));
    const auto inside =
        NegativeMiner<Pixel>(pictures, window, {.scaleFactor = 100}).mine(model.cascade, 2, 1'000'000);
    const std::int64_t scanned = Detector(model).statistics(pictures[0], {.step = 1, .scales = {1}}).accepted;
    CHECK(std::ssize(inside.samples) < scanned);
    CHECK(std::ssize(mined.samples) >= scanned);
}

TEST_CASE("a new stage meets the survivors without loading their pictures again") {
    const LazyNoise pictures{6, {60, 40}};
    const Cascade<Pixel> cascade = threeStages();
    NegativeMiner<Pixel> miner(pictures, window, {.memory = 0});
    REQUIRE(miner.mine(cascade, 0, 1'000'000).samples.size() > 1000);
    pictures.loads = 0;
    CHECK(miner.mine(cascade, 1, 500).samples.size() == 500);
    CHECK(pictures.loads == 0);
}

TEST_CASE("pictures that do not fit in memory are scanned ahead for later stages") {
    struct SizedNoise : LazyNoise {
        [[nodiscard]] Size imageSize(std::size_t /*index*/) const { return each; }
    };
    const SizedNoise pictures{{40, {800, 500}}};
    Cascade<Pixel> cascade;
    for (int stage = 0; stage < 4; ++stage) cascade.add(brighter({stage, stage}, 180));
    const auto loadsFor = [&](std::size_t memory) {
        NegativeMiner<Pixel> miner(pictures, window, {.memory = memory});
        pictures.loads = 0;
        for (int stage = noStage; stage < 4; ++stage)
            REQUIRE(miner.mine(cascade, stage, 100).samples.size() == 100);
        return pictures.loads.load();
    };
    CHECK(loadsFor(9'000'000) <= 40);
    CHECK(loadsFor(0) > 60);
}

TEST_CASE("negatives come from all pictures, and only from where they may") {
    std::vector<GrayImage> pictures;
    for (int index = 0; index < 20; ++index) {
        GrayImage& image =
            pictures.emplace_back(support::noiseImage({300, 200}, static_cast<std::uint64_t>(index)));
        for (int y = 0; y < 200; ++y) {
            for (int x = 0; x < 300; ++x)
                image(x, y) = static_cast<std::uint8_t>(x < 100 ? 255 : 10 * index + image(x, y) % 10);
        }
    }
    const auto rightPart = [](std::size_t /*image*/, Rect box) { return box.x > 102; };
    NegativeMiner<Pixel> miner(pictures, window, {.mirror = true, .isBackground = rightPart});
    for (const std::size_t wanted : {400U, 4000U}) {
        std::set<int> seen;
        for (const Patch<Pixel>& patch : miner.mine({}, noStage, wanted).samples) {
            seen.insert({patch(0, 0) / 10, patch(7, 5) / 10});
        }
        CHECK(seen.size() == 20);
        CHECK(*seen.rbegin() == 19);
    }
}

TEST_CASE("mining ends when the pictures are flat, too small or absent") {
    const auto count = [](const std::vector<GrayImage>& pictures) {
        return NegativeMiner<Pixel>(pictures, window).mine({}, noStage, 100).samples.size();
    };
    CHECK(count({GrayImage({200, 200}, 9), GrayImage({90, 90}, 9)}) == 1);
    CHECK(count({GrayImage({7, 200})}) == 0);
    CHECK(count({}) == 0);
}
