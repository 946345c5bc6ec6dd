#include <algorithm>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/merging.hpp>
#include <haarvest/grouping/rect_predicates.hpp>
#include <support/catch.hpp>
#include <vector>

using namespace haarvest;

namespace {

std::vector<Detection> merged(std::vector<Detection> windows) {
    std::vector<MergeSlot> scratch(windows.size());
    windows.resize(mergeByScore(std::span(windows), scratch).size());
    return windows;
}

/// Tries every pair.
std::vector<Detection> slowlyMerged(std::vector<Detection> windows) {
    const MergeOptions options;
    std::ranges::sort(windows, std::greater{}, &Detection::score);
    std::vector<Detection> objects;
    while (!windows.empty()) {
        const Rect best = windows[0].box;
        detail::BoxVote vote(windows[0].score);
        std::erase_if(windows, [&](const Detection& one) {
            const double overlap = intersectionOverUnion(best, one.box);
            if (overlap >= options.joinOverlap) vote.add(one.box, one.score, 1);
            return overlap >= options.dropOverlap ||
                   static_cast<double>(intersection(best, one.box).area()) >=
                       options.dropInside * static_cast<double>(one.box.area());
        });
        vote.writeTo(objects.emplace_back());
    }
    return objects;
}

}  // namespace

TEST_CASE("merging by score equals trying every pair") {
    detail::Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        std::vector<Detection> windows(random.below(400));
        for (Detection& one : windows) {
            one = {{random.between(-60, 200), random.between(-60, 200), random.between(5, 90),
                    random.between(5, 90)},
                   1,
                   random.unit()};
        }
        CHECK((merged(windows) == slowlyMerged(windows)));
    }
}

TEST_CASE("what is left on an object is damped, and counts as one window") {
    std::vector<Detection> windows = {
        {{0, 0, 40, 40}, 1, 4}, {{5, 5, 20, 20}, 5, 3}, {{90, 5, 20, 20}, 5, 2}};
    std::vector<MergeSlot> scratch(3);
    REQUIRE(mergeByScore(std::span(windows), scratch, {.dropInside = 2, .damping = 0.5}).size() == 3);
    CHECK((windows[1] == Detection{{5, 5, 20, 20}, 1, 1.5}));
    CHECK((windows[2] == Detection{{90, 5, 20, 20}, 5, 2}));
}

TEST_CASE("touching objects stay apart, though windows lie all the way between them") {
    std::vector<Detection> windows;
    for (int x = -15; x <= 55; ++x)
        windows.push_back({{x, 0, 40, 40}, 1, 21.0 - std::min(std::abs(x), std::abs(x - 40))});
    const std::vector<Detection> objects = merged(windows);
    REQUIRE(objects.size() == 2);
    CHECK(objects[0].box == Rect{0, 0, 40, 40});
    CHECK(objects[1].box == Rect{40, 0, 40, 40});
}
