#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <haarvest/detection/detector.hpp>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <limits>
#include <new>
#include <set>
#include <support/catch.hpp>
#include <support/random_cascade.hpp>
#include <support/textures.hpp>
#include <thread>
#include <utility>
#include <vector>

using namespace haarvest;

namespace {

std::atomic<long> allocations = 0;

void* allocate(std::size_t size, std::size_t alignment) {
    ++allocations;
    void* block = std::aligned_alloc(alignment, detail::roundUp(size + 1, alignment));
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) {
    return allocate(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocate(size, alignof(std::max_align_t));
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    operator delete(block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace {

constexpr Size window{24, 24};

/// Accepts a window whose left half is brighter than its right, and whose top half is brighter than its
/// bottom, by nearly as much as in the pattern that `draw` makes.
ImageCascade<HaarFeature> cornerModel() {
    ImageCascade<HaarFeature> model{{}, window};
    for (const Rect half : {Rect{0, 0, 12, 24}, Rect{0, 0, 24, 12}}) {
        const HaarFeature edge{{{{{0, 0, 24, 24}, -1}, {half, 2}}}};
        model.cascade.add({{{{{edge, 0.62}}, {-1, 1}}, {{{edge, 0.75}}, {0, 0.5}}}, 0.5F});
    }
    // Its quarters are each flat, which tells it from the same pattern at another size.
    Stage<HaarFeature> flat{{}, 3.5F};
    for (const Rect half : {Rect{0, 0, 12, 12}, Rect{12, 12, 12, 12}}) {
        const HaarFeature spot{{{{half, -1}, {{half.x + 3, half.y + 3, 6, 6}, 4}}}};
        flat.trees.push_back({{{spot, 0.12}}, {1, 0}});
        flat.trees.push_back({{{spot, -0.12}}, {0, 1}});
    }
    model.cascade.add(flat);
    return model;
}

/// A bright top-left quarter and a dark bottom-right one, on middle grey.
GrayImage picture(Size size, std::initializer_list<Rect> objects, int contrast = 100) {
    GrayImage image(size, 128);
    for (const Rect box : objects) {
        const Rect part = intersection(box, {0, 0, size.width, size.height});
        for (int y = part.y; y < part.bottom(); ++y) {
            for (int x = part.x; x < part.right(); ++x) {
                const int side =
                    (2 * (x - box.x) < box.width ? 1 : 0) - (2 * (y - box.y) < box.height ? 0 : 1);
                image(x, y) = static_cast<std::uint8_t>(128 + side * contrast);
            }
        }
    }
    return image;
}

bool finds(const std::vector<Detection>& found, Rect object) {
    return std::ranges::any_of(
        found, [&](const Detection& one) { return intersectionOverUnion(one.box, object) > 0.6; });
}

ImageCascade<LbpFeature> acceptsAll(Size size = window) {
    ImageCascade<LbpFeature> model{{}, size};
    model.cascade.add({{{{{{{0, 0, 1, 1}}}}, {0, 1}}}, 0});
    return model;
}

std::set<int> widthsOf(const std::vector<Detection>& found) {
    std::set<int> widths;
    for (const Detection& one : found) widths.insert(one.box.width);
    return widths;
}

template <class Pool>
Detector randomDetector(const Pool& pool, GrayView image) {
    detail::Random random(7);
    return Detector(
        support::randomCascade({window, 12}, image, [&] { return pool[random.below(pool.size())]; }, random));
}

struct Pixel {
    int x = 0;

    int operator()(GrayView pixels) const { return pixels(x, 0); }
};

}  // namespace

TEST_CASE("objects of two sizes are found, and a group scores the 8-norm of its windows' scores") {
    const Rect little{10, 12, 30, 30};
    const Rect large{90, 30, 80, 80};
    const GrayImage image = picture({200, 130}, {little, large});
    const Detector detector(cornerModel());
    const std::vector<Detection> found = detector.detect(image, {.minSize = {70, 70}});
    CHECK(finds(found, large));
    CHECK(finds(detector.detect(image, {.maxSize = {40, 40}}), little));

    const std::vector<Detection> raw = detector.detect(image, {.minNeighbors = 0, .minSize = {70, 70}});
    REQUIRE(found.size() == 1);
    REQUIRE(found[0].neighbors == std::ssize(raw));
    double powers = 0;
    for (const Detection& one : raw) powers += std::pow(one.score, 8);
    CHECK(found[0].score == Approx(std::pow(powers, 0.125)));
    CHECK(std::ranges::min(raw, {}, &Detection::score).score <
          std::ranges::max(raw, {}, &Detection::score).score);
}

TEST_CASE("a window's score is the mean of its stage margins, with later stages counting more") {
    ImageCascade<LbpFeature> model{{}, window};
    const Node<LbpFeature> goesRight{{{0, 0, 2, 2}}};
    // Leaves of 3 and 4 either way have a deviation of 5.
    model.cascade.add({{{{goesRight}, {-3, 3}}, {{goesRight}, {-4, 4}}}, 2});
    model.cascade.add({{{{goesRight}, {0, 2}}}, 0});
    const std::vector<Detection> found =
        Detector(model).detect(GrayImage(window), {.minNeighbors = 0, .openCv = true});
    REQUIRE(found.size() == 1);
    CHECK(found[0].score == Approx((1 * (7 - 2) / 5.0 + 2 * 2.0) / 3).epsilon(1e-4));
}

TEST_CASE("the default mode loses no row, and has every window of OpenCV's mode") {
    const Detector detector(acceptsAll());
    const GrayImage image({24, 26});
    const auto hasBottomRow = [&](bool openCv) {
        return detector.statistics(image, {.scales = {1}, .openCv = openCv}).windows > 1;
    };
    CHECK_FALSE(hasBottomRow(true));
    CHECK(hasBottomRow(false));

    const GrayImage texture = support::texturedImage({97, 83}, 1);
    const Detector some = randomDetector(HaarPool(window), texture);
    const std::vector<Detection> all = some.detect(texture, {.minNeighbors = 0, .stageLimit = 4});
    const std::vector<Detection> fewer =
        some.detect(texture, {.minNeighbors = 0, .stageLimit = 4, .openCv = true});
    REQUIRE(fewer.size() > 50);
    CHECK(std::ranges::all_of(fewer, [&](const Detection& one) {
        return one.box.right() == 97 || one.box.bottom() == 83 || std::ranges::count(all, one) > 0;
    }));
}

TEST_CASE(
    "the default step adds exactly the accepted windows next to those that pass four fifths of the stages") {
    const GrayImage image = support::texturedImage({700, 330}, 9);
    for (const Detector& detector :
         {randomDetector(HaarPool(window), image), randomDetector(LbpPool(window), image)}) {
        // Boxes at the border have been moved, and no longer say where their windows were.
        const auto cornersOf = [&](int step, int stages, int border) {
            std::multiset<std::pair<int, int>> corners;
            for (const auto& [box, neighbors, score] : detector.detect(
                     image, {.minNeighbors = 0, .step = step, .scales = {1, 4}, .stageLimit = stages})) {
                if (box.width == 24 &&
                    intersection(box, {border, border, 700 - 2 * border, 330 - 2 * border}) == box)
                    corners.emplace(box.x, box.y);
            }
            return corners;
        };
        const auto seeds = cornersOf(2, 8, 1);
        auto expected = cornersOf(1, 10, 2);
        const std::size_t skipped = std::erase_if(expected, [&](std::pair<int, int> corner) {
            for (int i = 0; i < 9; ++i) {
                if (seeds.contains({corner.first + i % 3 - 1, corner.second + i / 3 - 1})) return false;
            }
            return true;
        });
        CHECK(skipped > 0);
        CHECK(expected.size() > cornersOf(2, 10, 2).size());
        CHECK((cornersOf(0, 10, 2) == expected));
    }
}

TEST_CASE("an object's score does not depend on what else lies in its tile") {
    const Rect object{401, 41, 30, 30};
    GrayImage image = picture({480, 120}, {object});
    const Detector detector(cornerModel());
    const auto atObject = [&] {
        std::vector<Detection> found = detector.detect(image, {.maxSize = {40, 40}});
        std::erase_if(found, [&](const Detection& one) { return one.box.x < 380; });
        return found;
    };
    const std::vector<Detection> alone = atObject();
    REQUIRE(finds(alone, object));
    for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 330; ++x) image(x, y) = image(object.x + x % 30, object.y + y % 30);
    }
    CHECK((atObject() == alone));
}

TEST_CASE("the model's threshold applies, unless the options set another or ask for all") {
    const GrayImage image = picture({110, 110}, {{30, 30, 48, 48}});
    ImageCascade<HaarFeature> model = cornerModel();
    const double score = std::ranges::max(Detector(model).detect(image), {}, &Detection::score).score;
    model.minScore = score;
    CHECK(Detector(model).detect(image).size() == 1);
    model.minScore = score + 0.01;
    const Detector strict(model);
    CHECK(strict.detect(image).empty());
    CHECK(strict.detect(image, {.minScore = score}).size() == 1);
    CHECK_FALSE(strict.detect(image, {.all = true}).empty());
    CHECK_FALSE(strict.detect(image, {.openCv = true}).empty());
}

TEST_CASE("a model without stages, and one that accepts a whole large picture, are refused") {
    CHECK_THROWS_WITH(Detector(ImageCascade<LbpFeature>{{}, window}), mentions("no stage"));
    CHECK_THROWS_WITH(Detector(acceptsAll()).detect(GrayImage({6000, 4000})),
                      mentions("accepts over 2000000 windows"));
}

TEST_CASE("boxes keep within the size limits and the image, and equal limits give that size") {
    detail::Random random(2);
    const GrayImage image({90, 120});
    for (int trial = 0; trial < 200; ++trial) {
        const Size size{random.between(8, 30), random.between(8, 30)};
        const Detector detector(acceptsAll(size));
        const double scale = random.uniform(0.5, 2.9);
        const Size least{static_cast<int>(std::lround(size.width * scale)),
                         static_cast<int>(std::lround(size.height * scale))};
        const Size most =
            trial % 2 == 0 ? least : Size{least.width + 31, least.height + random.between(31, 60)};
        const std::vector<Detection> found = detector.detect(
            image, {.minNeighbors = 0, .minSize = least, .maxSize = most, .threads = 1, .step = 5});
        CAPTURE(size.width, size.height, least.width, least.height, most.width, most.height);
        REQUIRE_FALSE(found.empty());
        REQUIRE(std::ranges::all_of(found, [&](const Detection& one) {
            const Rect box = one.box;
            return box.width >= least.width && box.height >= least.height && box.width <= most.width &&
                   box.height <= most.height && intersection(box, {0, 0, 90, 120}) == box;
        }));
    }
    const Detector detector(cornerModel());
    const Rect object{31, 20, 37, 37};
    CHECK(finds(detector.detect(picture({99, 80}, {object}), {.minSize = {37, 37}, .maxSize = {37, 37}}),
                object));
    CHECK(detector.detect(image, {.minSize = {200, 200}}).empty());
    CHECK(detector.detect(GrayImage({23, 50})).empty());
    CHECK(detector.detect({}).empty());
}

TEST_CASE("an object that crosses the border is found") {
    const Detector detector(cornerModel());
    for (const Rect object : {Rect{-5, -5, 60, 60}, Rect{45, 45, 60, 60}}) {
        const GrayImage image = picture({100, 100}, {object});
        CHECK(finds(detector.detect(image, {.scales = {2.5}}), object));
        CHECK_FALSE(finds(detector.detect(image, {.scales = {2.5}, .openCv = true}), object));
    }
}

TEST_CASE("the model's contrast gate and object box apply, except in OpenCV's mode") {
    const Rect object{30, 30, 48, 48};
    const GrayImage faint = picture({110, 110}, {object}, 8);
    ImageCascade<HaarFeature> model = cornerModel();
    CHECK(Detector(model).detect(faint).empty());
    model.minContrast = 3;
    CHECK(finds(Detector(model).detect(faint, {.scales = {2}}), object));
    CHECK(Detector(model).detect(faint, {.openCv = true}).empty());

    const GrayImage image = picture({110, 110}, {object});
    model.objectBox = {2, 4, 12, 18};
    const std::vector<Detection> found =
        Detector(model).detect(image, {.minSize = {24, 36}, .maxSize = {24, 36}});
    REQUIRE(found.size() == 1);
    CHECK(intersectionOverUnion(found[0].box, Rect{34, 38, 24, 36}) > 0.85);
    CHECK(finds(Detector(model).detect(image, {.scales = {2}, .openCv = true}), object));
}

TEST_CASE(
    "a region is searched as an image of its own, and a mirrored search adds the mirror image's boxes") {
    const GrayImage image = support::texturedImage({150, 90}, 3);
    const Detector detector = randomDetector(LbpPool(window), image);
    std::vector<Detection> expected =
        detector.detect(image.view().crop({40, 11, 110, 70}), {.stageLimit = 6});
    for (Detection& one : expected) one.box = {one.box.x + 40, one.box.y + 11, one.box.width, one.box.height};
    REQUIRE_FALSE(expected.empty());
    CHECK((detector.detect(image, {.region = {40, 11, 500, 70}, .stageLimit = 6}) == expected));
    CHECK(detector.detect(image, {.region = {200, 0, 50, 50}}).empty());

    GrayImage flipped = picture({160, 80}, {{10, 12, 48, 48}});
    for (int y = 0; y < 80; ++y) std::reverse(flipped.row(y), flipped.row(y) + 160);
    const Detector corners(cornerModel());
    CHECK(corners.detect(flipped, {.scales = {2}}).empty());
    CHECK(finds(corners.detect(flipped, {.mirror = true, .scales = {2}}), {102, 12, 48, 48}));
}

TEST_CASE("the least score keeps exactly the detections that reach it") {
    const Detector detector(cornerModel());
    const GrayImage image = picture({160, 80}, {{10, 12, 48, 48}});
    std::vector<Detection> all = detector.detect(image, {.minNeighbors = 0});
    REQUIRE_FALSE(all.empty());
    const double best = std::ranges::max(all, {}, &Detection::score).score;
    std::erase_if(all, [&](const Detection& one) { return one.score < best; });
    CHECK((detector.detect(image, {.minNeighbors = 0, .minScore = best}) == all));
    CHECK(detector.detect(image, {.minNeighbors = 0, .minScore = std::nextafter(best, best + 1)}).empty());
    CHECK_THROWS_WITH(detector.detect(image, {.minScore = std::nan("")}), mentions("least score"));
}

TEST_CASE("explicit scales and steps choose the windows") {
    const Detector detector(acceptsAll());
    const GrayImage image({100, 100});
    CHECK(widthsOf(detector.detect(image, {.minNeighbors = 0, .scales = {3, 0.5, 1.5, 3, 1e30}})) ==
          std::set{12, 36, 72});
    // The corners run from -4 to 78.
    CHECK(detector.statistics(image, {.step = 4, .scales = {1}}).windows == 21 * 21);
    CHECK(detector.statistics(GrayImage({1000, 300}), {.step = 3, .scales = {1}}).windows == 328 * 94);
}

TEST_CASE("bad options and unsound models are refused by name") {
    const Detector detector(acceptsAll());
    const GrayImage image({64, 64});
    const auto refusal = [&](const DetectOptions& options) {
        try {
            static_cast<void>(detector.detect(image, options));
        } catch (const std::invalid_argument& error) {
            return std::string(error.what());
        }
        return std::string();
    };
    CHECK_THAT(refusal({.scaleFactor = 1}), mentions("scale factor"));
    CHECK_THAT(refusal({.scaleFactor = std::numeric_limits<double>::quiet_NaN()}), mentions("scale factor"));
    CHECK_THAT(refusal({.scaleFactor = 1 + 1e-12}), mentions("over 4096 scales"));
    CHECK_THAT(refusal({.scaleFactor = 1 + 1e-12, .openCv = true}), mentions("over 4096 scales"));
    CHECK_THAT(refusal({.minNeighbors = -1}), mentions("neighbours"));
    CHECK_THAT(refusal({.minSize = {-1, 0}}), mentions("-1x0"));
    CHECK_THAT(refusal({.minSize = {50, 50}, .maxSize = {40, 60}}), mentions("exceeds the maximum"));
    CHECK_THAT(refusal({.region = {5, 5, 0, 9}}), mentions("region"));
    CHECK_THAT(refusal({.step = 1000}), mentions("step"));
    CHECK_THAT(refusal({.scales = {0.01}}), mentions("0.01"));
    CHECK_THAT(refusal({.stageLimit = -1}), mentions("stage limit"));
    constexpr int most = (std::numeric_limits<int>::max)();
    CHECK(refusal({.scaleFactor = 1e300, .minNeighbors = most, .minSize = {most, most}, .openCv = true})
              .empty());

    ImageCascade<HaarFeature> model = cornerModel();
    model.window = {24, 23};
    CHECK_THROWS_WITH(Detector(model), mentions("does not fit the 24x23 window"));
    CHECK_THROWS_WITH(Detector(acceptsAll({257, 8})), mentions("257x8"));
}

TEST_CASE("a workspace allocates nothing after the first frame, and changes no result") {
    const Size size{333, 201};
    const GrayImage sample = support::texturedImage(size, 4);
    const std::vector detectors = {randomDetector(HaarPool(window, HaarSet::all), sample),
                                   randomDetector(LbpPool(window), sample),
                                   randomDetector(HogPool(window), sample)};
    const GrayImage blank({3 * size.width, size.height});
    DetectOptions options{.scaleFactor = 1.3, .minNeighbors = 1, .threads = 3, .mirror = true};
    Detector::Workspace workspace;
    for (const Detector& detector : detectors)
        static_cast<void>(detector.detect({blank.row(0), size, PixelFormat::rgb}, options, workspace));
    std::int64_t mostWindows = 0;
    for (options.stageLimit = 12; options.stageLimit > 4; --options.stageLimit) {
        const GrayImage bytes =
            support::texturedImage(blank.size(), static_cast<std::uint64_t>(options.stageLimit));
        const ImageView frame(bytes.row(0), size, PixelFormat::rgb);
        for (const Detector& detector : detectors) {
            const std::int64_t windows = detector.statistics(frame, options).accepted;
            if (windows > 4096) continue;
            mostWindows = (std::max)(mostWindows, windows);
            const long before = allocations;
            const std::vector<Detection>& detections = detector.detect(frame, options, workspace);
            const long during = allocations - before;
            CHECK(during == 0);
            DetectOptions alone = options;
            alone.threads = 1;
            CHECK((detections == detector.detect(frame, alone)));
        }
    }
    CHECK(mostWindows > 2000);
}

TEST_CASE("threads share one detector") {
    const GrayImage image = support::texturedImage({200, 150}, 8);
    const Detector detector = randomDetector(HaarPool(window), image);
    const DetectOptions options{.minNeighbors = 0, .threads = 2, .stageLimit = 8};
    const std::vector<Detection> expected = detector.detect(image, options);
    REQUIRE_FALSE(expected.empty());
    std::vector<std::vector<Detection>> results(4);
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (auto& result : results) threads.emplace_back([&] { result = detector.detect(image, options); });
    for (std::thread& thread : threads) thread.join();
    CHECK(std::ranges::count(results, expected) == 4);
}
