#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/branching/k_means.hpp>
#include <haarvest/cascade/cascade_trainer.hpp>
#include <haarvest/cascade/report.hpp>
#include <haarvest/core/detail/random.hpp>
#include <numeric>
#include <span>
#include <sstream>
#include <support/catch.hpp>
#include <utility>
#include <vector>

using namespace haarvest;
using Indices = std::vector<std::size_t>;
using detail::Point;

namespace {

struct Bit {
    unsigned place = 0;
    unsigned operator()(unsigned sample) const { return (sample >> place) & 1U; }
};

Stage<Bit> needs(unsigned place, std::size_t trees = 1) {
    return {std::vector<Tree<Bit>>(trees, {{{{place}, 0.5}}, {-1, 1}}), 0};
}

/// What a single stage, two siblings and three siblings cost at one leaf. Each passes `leak` of the
/// negatives.
struct Costs {
    std::size_t single, two, three;
    double leak = 0;
};

/// How many children each leaf is granted, if the false-alarm target is 0.25.
std::vector<std::size_t> childCounts(const std::vector<Costs>& leaves, std::size_t splits) {
    std::vector<detail::Proposal<Bit>> proposals;
    for (const Costs& costs : leaves) {
        const auto draft = [&, leaf = static_cast<int>(proposals.size())](std::size_t nodes) {
            return detail::Draft<Bit>{{}, {.parent = leaf, .nodes = nodes, .falseAlarm = costs.leak}};
        };
        proposals.push_back({draft(costs.single)});
        proposals.back().offer({draft(costs.two - 1), draft(1)}, 0.25);
        if (splits >= 2) proposals.back().offer({draft(costs.three - 2), draft(1), draft(1)}, 0.25);
    }
    std::vector<std::size_t> counts(leaves.size());
    for (const auto& draft : detail::granted(proposals, splits))
        ++counts.at(static_cast<std::size_t>(draft.report.parent));
    return counts;
}

}  // namespace

TEST_CASE("splits must be strictly cheaper, and are granted by the best ratio") {
    using Counts = std::vector<std::size_t>;
    CHECK(childCounts({{20, 20, 21}, {20, 18, 18}}, 9) == Counts{1, 2});
    CHECK(childCounts({{20, 20, 18}, {20, 18, 15}}, 9) == Counts{3, 3});
    CHECK(childCounts({{100, 80, 300}, {20, 10, 300}}, 1) == Counts{1, 2});
    CHECK(childCounts({{40, 20, 300}, {20, 10, 300}}, 1) == Counts{2, 1});
    CHECK(childCounts({{20, 18, 3}, {20, 10, 3}}, 1) == Counts{1, 2});
    // The second no longer fits, and its two-way split is not reconsidered.
    CHECK(childCounts({{20, 4, 300}, {20, 18, 15}}, 2) == Counts{2, 1});
    CHECK(childCounts({{20, 4, 3}, {20, 4, 3}}, 0) == Counts{1, 1});
    // These siblings pass 0.25 too much and cost an eighth more.
    CHECK(childCounts({{20, 18, 300, 0.25}, {20, 17, 300, 0.25}}, 9) == Counts{1, 2});
}

TEST_CASE("whitening lets k-means find a gap that a wider spread hides") {
    detail::Random random(5);
    std::vector<Point> columns(4);
    for (int index = 0; index < 400; ++index) {
        const double light = random.uniform(-100, 100);
        const double pose = 20 * (index % 2 + random.uniform(-0.1, 0.1));
        const Point values = {light + pose, 7, light - pose, 2 * light};
        for (std::size_t axis = 0; axis < 4; ++axis) columns[axis].push_back(values[axis]);
    }
    const std::vector<Point> axes = detail::leadingAxes(columns, 3);
    REQUIRE(axes.size() == 2);
    CHECK(std::inner_product(axes[0].begin(), axes[0].end(), axes[1].begin(), 0.0) == Approx(0).margin(1e-6));
    CHECK(std::inner_product(axes[1].begin(), axes[1].end(), axes[1].begin(), 0.0) == Approx(400));

    const auto isPure = [&](const std::vector<Point>& values) {
        const std::vector<Point> points = detail::transposed(values, 400);
        const Indices first = detail::clustersAround(detail::kMeans(points, 2, 0, 32), points)[0];
        return std::ranges::all_of(first, [&](std::size_t index) { return index % 2 == first[0] % 2; });
    };
    CHECK(isPure(axes));
    CHECK_FALSE(isPure(columns));
}

TEST_CASE("a tree of stages accepts what passes some whole path") {
    detail::Random random(3);
    for (int trial = 0; trial < 50; ++trial) {
        Cascade<Bit> cascade;
        for (int stage = 0; stage < 8; ++stage)
            cascade.add(needs(static_cast<unsigned>(stage)), random.between(noStage, stage - 1));
        for (unsigned sample = 0; sample < 256; ++sample) {
            const bool expected = std::ranges::any_of(cascade.leaves(), [&](int leaf) {
                return std::ranges::all_of(cascade.path(leaf),
                                           [&](int stage) { return cascade[stage].passes(sample); });
            });
            REQUIRE(cascade.accepts(sample) == expected);
        }
    }
}

TEST_CASE("the outline and the closing report read well") {
    Cascade<Bit> cascade;
    for (const int parent : {noStage, 0, 0, 1, 1, 2, 3})
        cascade.add(needs(0, parent == noStage ? 1 : 2), parent);
    CHECK(outline(cascade) ==
          "stage 0: 1 tree, 1 feature\n"
          "+- stage 1: 2 trees, 2 features\n"
          "|  +- stage 3: 2 trees, 2 features\n"
          "|  |  stage 6: 2 trees, 2 features\n"
          "|  +- stage 4: 2 trees, 2 features\n"
          "+- stage 2: 2 trees, 2 features\n"
          "   stage 5: 2 trees, 2 features\n");
    std::ostringstream text;
    text << CascadeReport{.reason = CascadeEnd::negativesUsedUp, .recall = 0.5, .falseAlarm = 0.25};
    CHECK(text.str() ==
          "Training ended because the negatives are used up.\nRecall: 0.5\nFalse-alarm rate: 0.25\n");
}

TEST_CASE("k-means ends with each centre at the mean of its nearest points") {
    detail::Random random(4);
    std::vector<Point> points(300);
    for (Point& point : points) point = {random.unit(), random.unit()};
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const std::vector<Point> centres = detail::kMeans(points, 3, seed);
        std::vector<Point> sums(3, Point(3));
        for (const Point& point : points) {
            const auto nearest = std::ranges::min_element(centres, {}, [&](const Point& centre) {
                return std::hypot(centre[0] - point[0], centre[1] - point[1]);
            });
            Point& sum = sums[static_cast<std::size_t>(nearest - centres.begin())];
            sum = {sum[0] + point[0], sum[1] + point[1], sum[2] + 1};
        }
        for (std::size_t cluster = 0; cluster < 3; ++cluster) {
            CHECK(centres[cluster][0] == Approx(sums[cluster][0] / sums[cluster][2]));
            CHECK(centres[cluster][1] == Approx(sums[cluster][1] / sums[cluster][2]));
        }
    }
    const std::vector<Point> same(5, Point{1});
    CHECK(detail::clustersAround(detail::kMeans(same, 2, 0), same) ==
          std::vector<Indices>{{0, 1, 2, 3, 4}, {}});
}

TEST_CASE("k-means finds the clusters of more points than it looks at, in any order") {
    for (const bool alternating : {true, false}) {
        std::vector<detail::Point> points(16'384);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const bool second = alternating ? i % 2 == 1 : i >= points.size() / 2;
            points[i] = {(second ? 100.0 : 0.0) + static_cast<double>(i % 7)};
        }
        const auto clusters = detail::clustersAround(detail::kMeans(points, 2, 1), points);
        CHECK(clusters[0].size() == points.size() / 2);
    }
}
