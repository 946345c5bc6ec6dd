#include <cmath>
#include <haarvest/grouping/suppression.hpp>
#include <support/box_shapes.hpp>
#include <support/catch.hpp>
#include <vector>

#include "reference.hpp"

using namespace haarvest;
using reference::Random;

TEST_CASE("suppression equals the greedy loop, ties included") {
    Random random(1);
    for (int trial = 0; trial < 400; ++trial) {
        CAPTURE(trial);
        const auto boxes = reference::randomBoxes(random, reference::randomCount(random));
        const int levels = 1 << random.between(0, 10);
        std::vector<int> scores(boxes.size());
        for (int& score : scores) score = random.between(-levels, levels);
        const auto check = [&](auto predicate) {
            std::vector<int> expected = reference::suppress(boxes, scores, predicate);
            REQUIRE(haarvest::suppressNonMaxima(boxes, scores, predicate) == expected);

            const SuppressOptions options{.scoreThreshold = random.between(-levels, 0),
                                          .maxCount = random.below(99)};
            std::erase_if(expected, [&](int i) { return scores.begin()[i] <= *options.scoreThreshold; });
            expected.resize(std::min(expected.size(), *options.maxCount));
            REQUIRE(haarvest::suppressNonMaxima(boxes, scores, predicate, options) == expected);
        };
        check(OverlappingRects(random.between(0, 10) / 10.0));
        check(ContainedRects(0.8));
        check([](const Rect& a, const Rect& b) { return a.x < b.x && b.x < a.x + 5; });
    }
}

TEST_CASE("suppression equals the greedy loop on boxes of very different sizes") {
    const auto boxes = support::makeBoxes(support::Shape::sizes, 2000);
    const std::vector<float> scores = support::makeScores(2000);
    for (const double threshold : {0.0, 0.01, 0.5}) {
        const OverlappingRects overlap(threshold);
        CHECK(haarvest::suppressNonMaxima(boxes, scores, overlap) ==
              reference::suppress(boxes, scores, overlap));
    }
}

TEST_CASE("the work of suppression for each box does not grow with the number of boxes") {
    constexpr int count = 50'000;
    for (const auto [shape, name] : support::shapes) {
        CAPTURE(name);
        const auto boxes = support::makeBoxes(shape, count);
        std::vector<float> rising;
        rising.reserve(boxes.size());
        for (const Rect box : boxes) rising.push_back(static_cast<float>(box.x + box.y));
        for (const std::vector<float>& scores : {support::makeScores(count), rising}) {
            std::size_t calls = 0;
            const reference::Counted<OverlappingRects> predicate{OverlappingRects(0.5), &calls};
            CHECK_FALSE(haarvest::suppressNonMaxima(boxes, scores, predicate).empty());
            CHECK(calls < 40 * count);
        }
    }
}

TEST_CASE("suppression refuses what it cannot order or place") {
    const std::vector<BasicRect<double>> boxes{{0, 0, 1, 1}, {0, 0, 1, 1}};
    const OverlappingRects overlap(0.5);
    const double nan = std::nan("");
    CHECK_THROWS_WITH(suppressNonMaxima(boxes, std::vector{1.0}, overlap), mentions("expected 2 scores"));
    CHECK_THROWS_WITH(suppressNonMaxima(boxes, std::vector{1.0, nan}, overlap), mentions("score 1"));
    CHECK_THROWS_WITH(suppressNonMaxima(boxes, std::vector{1.0, 2.0}, overlap, {.scoreThreshold = nan}),
                      mentions("scoreThreshold"));
    CHECK_THROWS_WITH(suppressNonMaxima(std::vector{BasicRect<double>{nan}}, std::vector{1.0}, overlap),
                      mentions("box 0"));
}
