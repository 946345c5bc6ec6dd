#include <algorithm>
#include <haarvest/detection/evaluation.hpp>
#include <support/box_shapes.hpp>
#include <support/catch.hpp>
#include <vector>

using namespace haarvest;

namespace {

Rect boxAt(int place) {
    return {100 * place, 0, 20, 20};
}

Detection found(int place, double score) {
    return {boxAt(place), 1, score};
}

}  // namespace

TEST_CASE("the curve and its area match a case worked by hand") {
    Evaluation evaluation;
    evaluation.add({found(9, 8), found(0, 9), found(1, 5)}, std::vector{boxAt(0), boxAt(1)});
    evaluation.add({found(0, 7), found(8, 5), found(7, 5)}, std::vector{boxAt(0), boxAt(1)});
    // By score: a hit, an alarm, a hit, and then a hit and two alarms together.
    const std::vector<OperatingPoint> curve = evaluation.curve();
    REQUIRE(curve.size() == 5);
    CHECK(curve[4].hits == 3);
    CHECK(curve[4].falseAlarms == 3);
    CHECK(evaluation.averagePrecision() == Approx((1 + 2.0 / 3 + 0.5) / 4));
    CHECK(evaluation.recallAt(0) == 0.25);
    CHECK(evaluation.recallAt(1) == 0.5);
    CHECK(evaluation.recallAt(2) == 0.625);
    CHECK(evaluation.recallAt(99) == 0.75);
    CHECK(evaluation.best().threshold == 5);
    REQUIRE(evaluation.misses().size() == 1);
    CHECK(evaluation.misses()[0].image == 1);
    CHECK(evaluation.misses()[0].box == boxAt(1));
}

TEST_CASE("an object is taken once, by the best detection that overlaps it by half") {
    Evaluation evaluation;
    evaluation.add({found(0, 1), {{0, 0, 20, 10}, 1, 2}, {{0, 0, 20, 9}, 1, 3}}, std::vector{boxAt(0)});
    REQUIRE(evaluation.hits().size() == 1);
    CHECK(evaluation.hits()[0].score == 2);
    CHECK(evaluation.falseAlarms().size() == 2);
}

TEST_CASE("a detection in a crowd counts neither way") {
    Evaluation evaluation;
    evaluation.add({found(0, 1), found(1, 1), found(5, 1)}, std::vector{boxAt(1)},
                   std::vector{Rect{0, 0, 300, 300}});
    CHECK(evaluation.objects() == 1);
    CHECK(evaluation.hits().size() == 1);
    CHECK(evaluation.falseAlarms().size() == 1);
}

TEST_CASE("without objects or detections every rate is zero") {
    Evaluation evaluation;
    CHECK(evaluation.averagePrecision() == 0);
    evaluation.add({found(0, 1)}, {});
    CHECK(evaluation.averagePrecision() == 0);
    CHECK(evaluation.recallAt(5) == 0);
    CHECK(evaluation.best().falseAlarms == 0);
    CHECK_THROWS_AS(Evaluation(0), std::invalid_argument);
}

TEST_CASE("a crowded picture is matched as by trying every pair") {
    for (const support::NamedShape shape : support::shapes) {
        INFO(shape.name);
        const std::vector<Rect> boxes = support::makeBoxes(shape.shape, 900);
        std::vector<Rect> free(boxes.begin(), boxes.begin() + 300);
        const std::vector<Rect> ignored(boxes.begin() + 300, boxes.begin() + 340);
        std::vector<Detection> all;
        for (std::size_t i = 340; i < boxes.size(); ++i)
            all.push_back({boxes[i], 1, -static_cast<double>(i)});
        Evaluation evaluation;
        evaluation.add(all, free, ignored);

        std::vector<Rect> hits;
        std::size_t alarms = 0;
        for (const Detection& one : all) {
            const auto overlap = [&](Rect box) { return intersectionOverUnion(box, one.box); };
            const auto excuses = [&](Rect box) {
                return 2 * intersection(box, one.box).area() >= one.box.area();
            };
            const auto best = std::ranges::max_element(free, {}, overlap);
            if (best != free.end() && overlap(*best) >= 0.5) {
                hits.push_back(*best);
                free.erase(best);
            } else if (std::ranges::none_of(ignored, excuses)) {
                ++alarms;
            }
        }
        CHECK(std::ranges::equal(evaluation.hits(), hits, {}, &Evaluation::Outcome::box));
        CHECK(std::ranges::equal(evaluation.misses(), free, {}, &Evaluation::Outcome::box));
        CHECK(evaluation.falseAlarms().size() == alarms);
    }
}
