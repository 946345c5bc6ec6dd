#include <array>
#include <cmath>
#include <haarvest/grouping/group_rectangles.hpp>
#include <haarvest/grouping/partition.hpp>
#include <haarvest/grouping/suppression.hpp>
#include <opencv2/dnn.hpp>
#include <opencv2/objdetect.hpp>
#include <support/box_shapes.hpp>
#include <support/catch.hpp>
#include <vector>

#include "reference.hpp"

using reference::Random;

namespace {

struct Lists {
    std::vector<cv::Rect> rects;
    std::vector<int> integers;
    std::vector<double> reals;
};

/// Makes one call, written once, in each library.
#define CHECK_SAME_AS_OPENCV(input, ...)              \
    do {                                              \
        INFO(#__VA_ARGS__);                           \
        Lists lists = input;                          \
        cv::__VA_ARGS__;                              \
        const Lists expected = lists;                 \
        lists = input;                                \
        haarvest::__VA_ARGS__;                        \
        REQUIRE(lists.rects == expected.rects);       \
        REQUIRE(lists.integers == expected.integers); \
        REQUIRE(lists.reals == expected.reals);       \
    } while (false)

}  // namespace

TEST_CASE("partition gives OpenCV's labels for arbitrary relations") {
    Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<std::uint64_t> items(1 + random.below(120));
        for (std::uint64_t& item : items) item = random.next();
        const std::uint64_t rarity = 1 + random.below(300);
        const auto relation = [rarity](std::uint64_t a, std::uint64_t b) {
            return haarvest::detail::mix(a, b) % rarity == 0;
        };
        std::vector<int> expected;
        std::vector<int> labels;
        REQUIRE(haarvest::partition(items, labels, relation) == cv::partition(items, expected, relation));
        REQUIRE(labels == expected);
    }
}

TEST_CASE("every overload of groupRectangles gives OpenCV's results") {
    const std::array epsilons = {0.0, 0.01, 0.05, 0.1, 0.2, 0.25, 0.5, 1.0, 1.5, 4.0, -0.2};
    Random random(2);
    for (int trial = 0; trial < 1000; ++trial) {
        Lists input{reference::randomBoxes<cv::Rect>(random, reference::randomCount(random)), {}, {}};
        for (std::size_t i = 0; i < input.rects.size(); ++i) {
            if (trial % 7 != 0) input.integers.push_back(random.between(-2, trial % 4));
            if (trial % 11 != 0) input.reals.push_back(random.uniform(-2, 2));
        }
        const double eps = trial % 3 == 0 ? random.uniform(0, 0.6) : epsilons[random.below(epsilons.size())];
        const int threshold = random.below(2) == 0 ? 1 : random.between(-1, 5);
        CAPTURE(trial, eps, threshold);
        CHECK_SAME_AS_OPENCV(input, groupRectangles(lists.rects, threshold));
        CHECK_SAME_AS_OPENCV(input, groupRectangles(lists.rects, lists.integers, threshold, eps));
        CHECK_SAME_AS_OPENCV(input,
                             groupRectangles(lists.rects, lists.integers, lists.reals, threshold, eps));
        CHECK_SAME_AS_OPENCV(input, groupRectangles(lists.rects, threshold, eps, nullptr, &lists.reals));

        if (input.rects.empty()) continue;  // cv::partition would take the address of the first
        std::vector<int> expected;
        cv::partition(input.rects, expected, cv::SimilarRects(eps));
        REQUIRE(haarvest::partition(input.rects, haarvest::SimilarRects(eps)).labels == expected);
    }
}

TEST_CASE("groupRectangles gives OpenCV's results on each shape") {
    for (const auto [shape, name] : support::shapes) {
        CAPTURE(name);
        const Lists input{support::makeBoxes<cv::Rect>(shape, 4000), {}, {}};
        CHECK_SAME_AS_OPENCV(input, groupRectangles(lists.rects, lists.integers, 1, 0.2));
        CHECK_SAME_AS_OPENCV(input, groupRectangles(lists.rects, lists.integers, 2, 0.08));
    }
}

TEST_CASE("mean shift gives OpenCV's rectangles and weights") {
    Random random(3);
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        const cv::Size window = trial % 2 == 0 ? cv::Size(64, 128) : cv::Size(25, 37);
        const int field = 1 << random.between(3, 12);
        std::vector<cv::Rect> rects;
        std::vector<double> weights;
        std::vector<double> scales;
        for (int left = random.between(0, 60); left > 0; --left) {
            const double scale = std::pow(1.05, random.between(0, 20));
            rects.emplace_back(random.between(-field, field), random.between(-field, field),
                               cvRound(window.width * scale), cvRound(window.height * scale));
            weights.push_back(random.uniform(0.01, 3));
            scales.push_back(scale);
        }
        const double threshold = trial % 3 == 0 ? 0.3 : 0;
        auto expected = rects;
        auto expectedWeights = weights;
        cv::groupRectangles_meanshift(expected, expectedWeights, scales, threshold, window);
        haarvest::groupRectangles_meanshift(rects, weights, scales, threshold, window);
        REQUIRE(rects == expected);
        REQUIRE(weights.size() == expectedWeights.size());
        for (std::size_t i = 0; i < weights.size(); ++i)
            REQUIRE(weights[i] == Approx(expectedWeights[i]).epsilon(1e-9));
    }
}

TEST_CASE("suppression keeps what NMSBoxes keeps") {
    for (const auto [shape, name] : support::shapes) {
        // OpenCV's areas overflow at these sizes, and its floats lose the smallest overlaps.
        if (shape == support::Shape::sizes) continue;
        const auto boxes = support::makeBoxes<cv::Rect>(shape, 2000);
        const std::vector<float> scores = support::makeScores(2000);
        for (const float overlap : {0.0F, 0.25F, 0.5F, 0.875F}) {
            CAPTURE(name, overlap);
            std::vector<int> expected;
            cv::dnn::NMSBoxes(boxes, scores, 0.125F, overlap, expected);
            REQUIRE(haarvest::suppressNonMaxima(boxes, scores, haarvest::OverlappingRects(overlap),
                                                {.scoreThreshold = 0.125}) == expected);
        }
    }
}
