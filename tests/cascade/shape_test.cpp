#include <algorithm>
#include <cstddef>
#include <haarvest/cascade/detail/cascade_grower.hpp>
#include <haarvest/cascade/report.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/learning/detail/k_means.hpp>
#include <span>
#include <sstream>
#include <support/catch.hpp>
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

/// Two roots whose children cost what the script says, in nodes: a single stage, and each of 2 or 3 siblings.
class ScriptedBackend final : public detail::TrainingBackend {
public:
    using Costs = std::vector<std::size_t>;

    explicit ScriptedBackend(std::vector<Costs> script) : script_(std::move(script)) {
        cascade_.add({}, noStage);
        cascade_.add({}, noStage);
    }

    [[nodiscard]] const detail::StageLinks& links() const override { return cascade_; }
    Indices passing(int /*stage*/, const Indices& positives) override { return positives; }
    Indices accepted(const Indices& positives) override { return positives; }
    Negatives mine(int leaf, std::size_t wanted) override {
        leaf_ = static_cast<std::size_t>(leaf);
        drafts_ = 0;
        return {wanted, 1};
    }
    void beginDraft(const detail::PositiveSet& positives, const StageOptions& /*options*/,
                    std::uint64_t /*seed*/) override {
        positives_ = positives.fitted.size();
        ++drafts_;
    }
    std::size_t addTree(bool /*mirrored*/, std::span<double> scores) override {
        std::ranges::fill(scores.first(positives_), 1);
        return script_[leaf_][drafts_ == 1 ? 0 : clusters()];
    }
    std::size_t endDraft(float /*threshold*/) override { return 0; }
    /// Groups of 10, 20 and 40, of which the first two are close.
    std::vector<Point> featureValues(std::size_t /*draft*/, const Indices& positives) override {
        Point column;
        for (const std::size_t index : positives) column.push_back(index < 10 ? 0 : index < 30 ? 1 : 1000);
        return {column};
    }
    int attach(std::size_t /*draft*/, int parent) override { return cascade_.add({}, parent); }
    bool notify(CascadeEvent /*event*/, const StageReport& /*stage*/) override { return true; }

private:
    [[nodiscard]] std::size_t clusters() const { return drafts_ <= 3 ? 1 : 2; }

    std::vector<Costs> script_;
    Cascade<Bit> cascade_;
    std::size_t leaf_ = 0;
    std::size_t drafts_ = 0;
    std::size_t positives_ = 0;
};

/// How many children each root gets when `splits` more are allowed.
std::vector<std::size_t> childCounts(std::vector<ScriptedBackend::Costs> script, int splits,
                                     std::size_t minPos = 10) {
    ScriptedBackend backend(std::move(script));
    const CascadeOptions options{.stages = 2, .maxTreeSplits = splits + 1, .minPos = minPos};
    static_cast<void>(detail::CascadeGrower(backend, options).run(70));
    return {backend.links().children(0).size(), backend.links().children(1).size()};
}

}  // namespace

TEST_CASE("splits must be strictly cheaper, and are granted by the best ratio") {
    using Counts = std::vector<std::size_t>;
    CHECK(childCounts({{20, 10, 7}, {20, 9, 6}}, 9) == Counts{1, 2});
    CHECK(childCounts({{20, 10, 6}, {20, 9, 5}}, 9) == Counts{3, 3});
    CHECK(childCounts({{20, 10, 6}, {20, 9, 5}}, 9, 11) == Counts{1, 2});
    CHECK(childCounts({{100, 40, 99}, {20, 5, 99}}, 1) == Counts{1, 2});
    CHECK(childCounts({{40, 10, 99}, {20, 5, 99}}, 1) == Counts{2, 1});
    CHECK(childCounts({{20, 9, 1}, {20, 5, 1}}, 1) == Counts{1, 2});
    // The second no longer fits, and its two-way split is not reconsidered.
    CHECK(childCounts({{20, 2, 99}, {20, 9, 5}}, 2) == Counts{2, 1});
    CHECK(childCounts({{20, 2, 1}, {20, 2, 1}}, 0) == Counts{1, 1});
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
