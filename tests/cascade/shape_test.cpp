#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/branching/k_means.hpp>
#include <haarvest/cascade/detail/cascade_grower.hpp>
#include <haarvest/cascade/report.hpp>
#include <haarvest/core/detail/random.hpp>
#include <numeric>
#include <span>
#include <sstream>
#include <support/catch.hpp>
#include <utility>
#include <vector>

using namespace haarvest;
using detail::Indices;
using detail::Point;

namespace {

struct Bit {
    unsigned place = 0;
    unsigned operator()(unsigned sample) const { return (sample >> place) & 1U; }
};

Stage<Bit> needs(unsigned place, std::size_t trees = 1) {
    return {std::vector<Tree<Bit>>(trees, {{{{place}, 0.5}}, {-1, 1}}), 0};
}

/// Two roots, below which a single stage, two siblings and three siblings cost what the script says. Every
/// stage passes `leak` of the negatives.
class ScriptedBackend final : public detail::TrainingBackend {
public:
    struct Costs {
        std::size_t single, two, three;
        double leak = 0;
    };

    explicit ScriptedBackend(std::vector<Costs> script) : script_(std::move(script)) {
        cascade_.add({}, noStage);
        cascade_.add({}, noStage);
    }

    [[nodiscard]] const detail::StageLinks& links() const override { return cascade_; }
    /// The roots get every second positive.
    std::vector<double> margins(int stage, const Indices& positives) override {
        std::vector<double> values;
        values.reserve(positives.size());
        for (const std::size_t index : positives) values.push_back(std::cmp_equal(index % 2, stage) ? 2 : 1);
        return values;
    }
    std::size_t countAccepted(const Indices& positives) override { return positives.size(); }
    Negatives mine(int leaf, std::size_t wanted) override {
        leaf_ = static_cast<std::size_t>(leaf);
        return {wanted, 1};
    }
    void beginDraft(const detail::PositiveSet& positives, const StageOptions& /*options*/,
                    std::uint64_t /*seed*/) override {
        positives_ = positives.fitted.size();
    }
    std::size_t addTree(bool /*mirrored*/, std::span<double> scores) override {
        const Costs costs = script_[leaf_];
        const auto leaked =
            static_cast<std::size_t>(costs.leak * static_cast<double>(scores.size() - positives_));
        std::ranges::fill(scores.first(positives_ + leaked), 1);
        if (positives_ == 70) return costs.single;
        if (positives_ == 30) return costs.two - 1;
        return positives_ == 10 ? costs.three - 2 : 1;
    }
    std::size_t endDraft(float /*threshold*/) override { return 0; }
    /// Groups of 10, 20 and 40, of which the first two are close.
    std::vector<Point> usedValues(std::size_t /*draft*/, const Indices& positives) override {
        Point column(positives.size(), 1000);
        std::fill_n(column.begin(), 30, 1);
        std::fill_n(column.begin(), 10, 0);
        return {column};
    }
    std::vector<Point> randomValues(std::size_t /*count*/, std::uint64_t /*seed*/,
                                    const Indices& /*positives*/) override {
        return {};
    }
    int attach(std::size_t /*draft*/, int parent) override { return cascade_.add({}, parent); }
    bool notify(CascadeEvent /*event*/, const StageReport& /*stage*/) override { return true; }

private:
    std::vector<Costs> script_;
    Cascade<Bit> cascade_;
    std::size_t leaf_ = 0;
    std::size_t positives_ = 0;
};

/// How many children each root gets when `splits` more are allowed.
std::vector<std::size_t> childCounts(std::vector<ScriptedBackend::Costs> script, int splits,
                                     std::size_t minPos = 10) {
    ScriptedBackend backend(std::move(script));
    const CascadeOptions options{.stages = 2, .maxTreeSplits = splits + 1, .minPos = minPos};
    static_cast<void>(detail::CascadeGrower(backend, options).run(140));
    return {backend.links().children(0).size(), backend.links().children(1).size()};
}

}  // namespace

TEST_CASE("splits must be strictly cheaper, and are granted by the best ratio") {
    using Counts = std::vector<std::size_t>;
    CHECK(childCounts({{20, 20, 21}, {20, 18, 18}}, 9) == Counts{1, 2});
    CHECK(childCounts({{20, 20, 18}, {20, 18, 15}}, 9) == Counts{3, 3});
    CHECK(childCounts({{20, 20, 18}, {20, 18, 15}}, 9, 11) == Counts{1, 2});
    CHECK(childCounts({{100, 80, 300}, {20, 10, 300}}, 1) == Counts{1, 2});
    CHECK(childCounts({{40, 20, 300}, {20, 10, 300}}, 1) == Counts{2, 1});
    CHECK(childCounts({{20, 18, 3}, {20, 10, 3}}, 1) == Counts{1, 2});
    // The second no longer fits, and its two-way split is not reconsidered.
    CHECK(childCounts({{20, 4, 300}, {20, 18, 15}}, 2) == Counts{2, 1});
    CHECK(childCounts({{20, 4, 3}, {20, 4, 3}}, 0) == Counts{1, 1});
    // The target is 0.25 here, so these siblings pass 0.25 too much and cost an eighth more.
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

    detail::PositiveSet all{Indices(400), {}};
    std::iota(all.fitted.begin(), all.fitted.end(), std::size_t{0});
    const auto isPure = [&](const std::vector<Point>& values) {
        const Indices first = detail::Description(values, all).clusters(2, 0)[0].fitted;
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
