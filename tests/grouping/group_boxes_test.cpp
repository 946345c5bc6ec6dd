#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <deque>
#include <haarvest/grouping/group_boxes.hpp>
#include <haarvest/grouping/group_rectangles.hpp>
#include <haarvest/grouping/rect_as.hpp>
#include <string>
#include <support/box_shapes.hpp>
#include <support/catch.hpp>
#include <vector>

#include "reference.hpp"

using namespace haarvest;
using reference::Random;

namespace {

struct Corners {
    float left, top, right, bottom;
    std::string name;
    friend bool operator==(const Corners&, const Corners&) = default;
};

}  // namespace

template <>
struct haarvest::RectTraits<Corners> {
    static BasicRect<float> get(const Corners& c) {
        return {c.left, c.top, c.right - c.left, c.bottom - c.top};
    }
    static void set(Corners& c, const BasicRect<float>& r) {
        c = {r.x, r.y, r.x + r.width, r.y + r.height, c.name};
    }
};

static_assert(RectLike<Rect> && RectLike<BasicRect<float>> && RectLike<Corners> && !RectLike<Size> &&
              !RectLike<int>);

namespace {

template <class Box>
std::vector<Box> grouped(std::vector<Box> boxes, int threshold = 1, double eps = 0.2) {
    haarvest::groupRectangles(boxes, threshold, eps);
    return boxes;
}

}  // namespace

TEST_CASE("each way of merging gives its box, and lone boxes can be kept") {
    const std::vector<Rect> boxes{{0, 0, 100, 100}, {500, 0, 10, 10}, {12, 6, 100, 109}, {3, 0, 106, 100}};
    const std::vector<double> scores{0, 5, 1, 3};
    const auto merged = [&](Merge merge) {
        return groupBoxes(boxes, scores, SimilarRects(0.2), {.merge = merge});
    };
    CHECK(merged(Merge::mean).groups[0].box == Rect{5, 2, 102, 103});
    CHECK(merged(Merge::weightedMean).groups[0].box == Rect{5, 2, 104, 102});
    CHECK(merged(Merge::enclosing).groups[0].box == Rect{0, 0, 112, 115});
    CHECK(merged(Merge::best).groups[0].box == boxes[3]);
    for (const Merge merge : {Merge::mean, Merge::weightedMean, Merge::enclosing, Merge::best}) {
        const Grouping<Rect> result = merged(merge);
        CHECK(result.members() == std::vector<std::vector<int>>{{0, 2, 3}, {1}});
        CHECK(result.groups[0].size == 3);
        CHECK(result.groups[0].best == 3);
        CHECK(result.groups[1].box == boxes[1]);
    }
    CHECK(groupBoxes(boxes, SimilarRects(0.2), {.minMembers = 2}).labels == std::vector{0, -1, 0, 0});

    const auto unweighted =
        groupBoxes(boxes, std::vector(4, 0.0), SimilarRects(0.2), {.merge = Merge::weightedMean});
    CHECK(unweighted.groups[0].box == Rect{5, 2, 102, 103});
    CHECK(unweighted.groups[0].best == 0);
    CHECK(groupBoxes(std::vector<Rect>(), SimilarRects(0.2)).groups.empty());
}

TEST_CASE("groupBoxes can do what groupRectangles does, and its labels name the members") {
    Random random(1);
    detail::Grouper reused;
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        const auto boxes = reference::randomBoxes(random, reference::randomCount(random));
        const GroupOptions options{.minMembers = 2, .nestedMargin = 0.2};
        const Grouping<Rect> result = groupBoxes(boxes, SimilarRects(0.2), options);
        const auto members = result.members();
        const std::vector<Rect> expected = grouped(boxes);
        REQUIRE(result.groups.size() == expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i) {
            std::vector<Rect> own;
            for (const int member : members[i]) own.push_back(boxes.begin()[member]);
            REQUIRE(result.groups[i].box == expected[i]);
            REQUIRE(result.groups[i].size == std::ssize(own));
            REQUIRE(grouped(own) == std::vector{expected[i]});
        }
        reused.run(boxes, detail::NoScores{}, SimilarRects(0.2), options);
        REQUIRE(std::ranges::equal(reused.labels(), result.labels));
    }
}

TEST_CASE("integer means are exact at any 32-bit coordinate") {
    for (const Rect box :
         {Rect{INT_MAX, INT_MIN, INT_MAX, INT_MAX}, Rect{1'000'000'001, -16'777'217, 3, 5}}) {
        for (const std::size_t copies : {2U, 3U, 7U, 1000U})
            CHECK(grouped(std::vector(copies, box)) == std::vector{box});
    }
    constexpr int far = 2'000'000'000;
    CHECK(grouped<Rect>({{far, -far, 50, 50}, {far + 1, -far - 1, 50, 50}}) ==
          std::vector<Rect>{{far, -far, 50, 50}});
    CHECK(grouped<Rect>({{far + 1, -far - 1, 50, 50}, {far + 2, -far - 2, 50, 50}}) ==
          std::vector<Rect>{{far + 2, -far - 2, 50, 50}});
    const BasicRect<std::uint32_t> high{UINT32_MAX, 0, UINT32_MAX, 9};
    CHECK(grouped(std::vector(3, high)) == std::vector{high});

    std::vector<Rect> nested(4, {far, far, far, far});
    nested.insert(nested.end(), 3, {INT_MAX, INT_MAX, 10, 10});
    CHECK(grouped(nested) == std::vector{nested[0]});
    CHECK(grouped(nested, INT_MAX).empty());
}

TEST_CASE("floating boxes and their margins are not rounded") {
    using Box = BasicRect<double>;
    CHECK(grouped<Box>({{0.25, 0.5, 0.5, 0.5}, {0.3125, 0.5, 0.5, 0.4375}}) ==
          std::vector<Box>{{0.28125, 0.5, 0.5, 0.46875}});
    const Box odd{0.1, 0.7, 0.3, 1e-3};
    CHECK(grouped(std::vector(7, odd)) == std::vector{odd});

    const auto survivors = [](double x) {
        std::vector<Box> boxes(4, {0, 0, 1, 1});
        boxes.insert(boxes.end(), 3, {x, 0, 0.1, 0.1});
        return grouped(boxes).size();
    };
    CHECK(survivors(-0.19) == 1);
    CHECK(survivors(-0.21) == 2);
}

TEST_CASE("a trait adapts another layout, and other fields come from the best member") {
    std::deque<Corners> boxes{{90, 90, 99, 99, "lone"}, {0, 0, 10, 10, "first"}, {1, 0, 11, 11, "second"}};
    CHECK(groupBoxes(boxes, std::vector{0, 1, 2}, SimilarRects(0.2)).groups[1].box ==
          Corners{0.5F, 0, 10.5F, 10.5F, "second"});
    haarvest::groupRectangles(boxes, 1);
    CHECK(boxes == std::deque<Corners>{{0.5F, 0, 10.5F, 10.5F, "first"}});
}

TEST_CASE("bad arguments are refused by name, and the lists stay as they were") {
    const std::vector<Rect> boxes{{INT_MIN, 0, 10, 10}, {INT_MAX, 0, 10, 10}};
    const SimilarRects similar(0.2);
    CHECK_THROWS_WITH(groupBoxes(boxes, similar, {.minMembers = 0}), mentions("minMembers is 0"));
    CHECK_THROWS_WITH(groupBoxes(boxes, similar, {.merge = Merge::best}), mentions("need scores"));
    CHECK_THROWS_WITH(groupBoxes(boxes, similar, {.nestedMargin = NAN}), mentions("nestedMargin"));
    CHECK_THROWS_WITH(groupBoxes(boxes, std::vector{1}, similar), mentions("expected 2 scores"));
    CHECK_THROWS_WITH(groupBoxes(boxes, std::vector{1, -1}, similar, {.merge = Merge::weightedMean}),
                      mentions("score 1 is negative"));
    CHECK_THROWS_WITH(groupBoxes(boxes, [](Rect, Rect) { return true; }, {.merge = Merge::enclosing}),
                      mentions("does not fit"));
    CHECK_THROWS_WITH(grouped<BasicRect<float>>({{}, {0, 0, INFINITY, 1}}), mentions("box 1"));
    CHECK_THROWS_WITH(grouped<BasicRect<std::int64_t>>({{std::int64_t{1} << 40, 0, 1, 1}}),
                      mentions("32 bits"));

    std::vector<Rect> rects = boxes;
    std::vector<int> levels{1, 2};
    std::vector<double> weights{1};
    CHECK_THROWS_WITH(haarvest::groupRectangles(rects, levels, weights, 1),
                      mentions("expected 2 reject levels"));
    CHECK_THROWS_WITH(groupRectangles_meanshift(rects, weights, {1, 1}), mentions("expected 2 weights"));
    weights.push_back(1);
    CHECK_THROWS_WITH(groupRectangles_meanshift(rects, weights, {1, 0}), mentions("scale 1"));
    CHECK_THROWS_WITH(groupRectangles_meanshift(rects, weights, {1, 1}, 0, {0, 5}), mentions("window"));
    CHECK_THROWS_WITH(groupRectangles_meanshift(rects, weights, {1, 1}), mentions("does not fit"));
    CHECK(rects == boxes);
    CHECK(levels == std::vector{1, 2});
    CHECK(weights == std::vector{1.0, 1.0});
}

TEST_CASE("mean shift keeps fractions of floating boxes, and drops a detection without weight") {
    std::vector<BasicRect<double>> boxes{{0.25, 0, 64, 128}, {9000, 0, 64, 128}, {1.25, 0, 64, 128}};
    std::vector<double> weights{1, 0, 1};
    groupRectangles_meanshift(boxes, weights, {1, 1, 1});
    REQUIRE(boxes.size() == 1);
    CHECK(boxes[0].x == Approx(0.75).margin(1e-3));
    CHECK(boxes[0].width == 64);
    CHECK(weights[0] == Approx(2 * std::exp(-0.5 / 256) / std::sqrt(24 + std::log(1.3))));
}

TEST_CASE("a box converts to another type, or is refused if it does not fit") {
    using haarvest::BasicRect;
    using haarvest::rectAs;
    const auto rounded = rectAs<haarvest::Rect>(BasicRect<double>{-1.6, 2.4, 9.5, 1e9});
    CHECK(haarvest::detail::concat(rounded) == "-2,2 10x1000000000");
    CHECK((rectAs<BasicRect<float>>(BasicRect<double>{0.5, 0, 1, 1}).x == 0.5F));
    CHECK(rectAs<BasicRect<short>>(haarvest::Rect{32767, 0, 1, 1}).x == 32767);
    CHECK_THROWS_WITH(rectAs<BasicRect<short>>(haarvest::Rect{32768, 0, 1, 1}), mentions("32768"));
    CHECK_THROWS_AS(rectAs<BasicRect<long long>>(BasicRect<double>{0x1p63, 0, 1, 1}), std::invalid_argument);
    CHECK_THROWS_AS(rectAs<haarvest::Rect>(BasicRect<double>{std::nan(""), 0, 1, 1}), std::invalid_argument);
}
