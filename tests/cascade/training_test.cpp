#include <algorithm>
#include <cascade/poses.hpp>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/training.hpp>
#include <haarvest/model/archive.hpp>
#include <haarvest/training/detail/late_stages.hpp>
#include <limits>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <support/catch.hpp>
#include <utility>
#include <vector>

using namespace haarvest;
using poses::Axis;
using poses::passing;
using poses::Row;
using Progress = CascadeProgress<Axis>;

namespace {

CascadeOptions chainOptions() {
    return {.stages = 4, .stage = {.negatives = 300}, .minPos = 60, .threads = 1};
}

CascadeOptions treeOptions(int maxTreeSplits) {
    CascadeOptions options = chainOptions();
    options.stages = 5;
    options.maxTreeSplits = maxTreeSplits;
    return options;
}

template <class... Observer>
TrainedCascade<Axis> train(const std::vector<Row>& positives, const CascadeOptions& options,
                           Observer... observer) {
    return trainCascade(poses::Pool{}, positives, poses::endless(), GentleBoost{}, options, observer...);
}

TrainedCascade<Axis> resume(const Cascade<Axis>& start, const std::vector<Row>& positives,
                            const CascadeOptions& options) {
    return continueCascade(start, poses::Pool{}, positives, poses::endless(), GentleBoost{}, options);
}

std::size_t depthOf(const Cascade<Axis>& cascade) {
    return cascade.path(cascade.size() - 1).size();
}

template <class Pool, class Source, class Updater = GentleBoost, class Observer = void (*)(const Progress&)>
constexpr bool compiles =
    requires(Pool pool, std::vector<Row> positives, Source source, Updater updater, Observer observer) {
        trainCascade(pool, positives, source, updater, {}, observer);
    };

using Rows = RangeSource<std::vector<Row>>;
static_assert(compiles<poses::Pool, Rows>);
static_assert(!compiles<std::vector<int>, Rows>, "a pool of things that cannot be called");
static_assert(!compiles<poses::Pool, std::vector<Row>>, "negatives that are no source");
static_assert(!compiles<poses::Pool, RangeSource<std::vector<int>>>, "negatives of another type");
static_assert(!compiles<poses::Pool, Rows, int>, "no updater");
static_assert(!compiles<poses::Pool, Rows, GentleBoost, void (*)(int)>, "an observer of something else");
static_assert(!std::constructible_from<Rows, std::vector<Row>>, "a source of samples that are about to end");

}  // namespace

TEST_CASE("each stage meets its targets on the samples that reach it, and no sooner") {
    const std::vector<Row> positives = poses::positives(400, 1);
    const auto kind = GENERATE(BoostKind::discrete, BoostKind::real, BoostKind::logit, BoostKind::gentle);
    CascadeOptions options = chainOptions();
    options.stage.minHitRate = 0.98;
    options.branchFalseAlarm = 0;
    int treesAtTarget = 0;
    const auto [cascade, report] = trainCascade(
        poses::Pool{}, positives, poses::endless(), makeUpdater(kind), options, [&](const Progress& now) {
            if (now.event == CascadeEvent::tree && now.stage.falseAlarm <= 0.5) ++treesAtTarget;
        });
    REQUIRE(cascade.size() == 4);
    CHECK(cascade.isChain());
    CHECK(treesAtTarget == 4);
    for (const StageReport& stage : report.stages) {
        const std::vector<Row> reaching = passing(cascade, stage.parent, positives);
        const Mined<Row> mined = poses::endless().mine(cascade, stage.parent, 300, 1);
        const Cascade<Axis> branch = cascade.branch(stage.stage);
        CHECK(stage.positives == reaching.size());
        CHECK(stage.passRate == mined.passRate);
        CHECK(stage.hitRate == poses::acceptedShare(branch, reaching));
        CHECK(stage.hitRate >= 0.98);
        CHECK(stage.falseAlarm == poses::acceptedShare(branch, mined.samples));
        CHECK(stage.trees == cascade[stage.stage].trees.size());
    }
    CHECK(report.reason == CascadeEnd::stagesReached);
    CHECK(report.recall == poses::acceptedShare(cascade, positives));
    CHECK(report.falseAlarm.value() ==
          Approx(poses::acceptedShare(cascade, poses::negatives(20'000))).epsilon(0.3));
}

TEST_CASE("a threshold allows the misses that OpenCV's does, and loses nothing to rounding") {
    std::vector<double> scores(1000);
    for (std::size_t index = 0; index < scores.size(); ++index)
        scores[index] = 999.0 - static_cast<double>(index);
    CHECK(detail::thresholdFor(scores, 0.995) == 4);
    CHECK(detail::thresholdFor(scores, 1) == 0);
    CHECK(detail::thresholdFor(scores, 1e-12) == 999);
    const std::vector<double> roundsUp = {16'777'219.0};
    CHECK(detail::passingShare(roundsUp, detail::thresholdFor(roundsUp, 1)) == 1);
}

TEST_CASE("held-out positives set thresholds but are never fitted") {
    std::vector<Row> positives = poses::positives(100, 1);
    const auto fittedOnly = train(positives, chainOptions());
    const std::vector<Row> heldOut = poses::positives(500, 1, 2);
    positives.insert(positives.end(), heldOut.begin(), heldOut.end());
    CascadeOptions options = chainOptions();
    options.heldOut = heldOut.size();
    const auto [cascade, report] = train(positives, options);

    CHECK(report.stages[0].positives == 100);
    for (std::size_t tree = 0; tree < fittedOnly.cascade[0].trees.size(); ++tree) {
        CHECK(cascade[0].trees.at(tree) == fittedOnly.cascade[0].trees[tree]);
    }
    CHECK(report.heldOutRecall == poses::acceptedShare(cascade, heldOut));
    CHECK(report.heldOutRecall >= std::pow(0.995, 4));
    CHECK(poses::acceptedShare(fittedOnly.cascade, heldOut) < std::pow(0.995, 4));
    CHECK_FALSE(fittedOnly.report.heldOutRecall);
}

TEST_CASE("a stage's settings can depend on its depth") {
    CascadeOptions options = chainOptions();
    options.stages = 3;
    options.branchFalseAlarm = 0;
    options.adjustStage = [](int depth, StageOptions& stage) {
        if (depth == 0) stage.maxTrees = 1;
        if (depth == 1) stage.minTrees = 20;
        if (depth == 2) stage = {.positives = 150, .negatives = 100, .maxSplits = 3};
    };
    const std::vector<StageReport> stages = train(poses::positives(300, 2), options).report.stages;
    REQUIRE(stages.size() == 3);
    CHECK((stages[0].trees == 1 && stages[0].falseAlarm > 0.5));
    CHECK((stages[1].trees == 20 && stages[1].negatives == 300));
    CHECK(
        (stages[2].positives == 150 && stages[2].negatives == 100 && stages[2].nodes == 3 * stages[2].trees));
}

TEST_CASE("minFalseAlarm spends spare trees on recall") {
    const auto positives = poses::positives(300, 2);
    CascadeOptions options{.stages = 1, .stage = {.negatives = 300, .minHitRate = 0.8, .minTrees = 30}};
    const StageReport strict = train(positives, options).report.stages.at(0);
    options.stage.minFalseAlarm = strict.falseAlarm + 0.03;
    const StageReport loose = train(positives, options).report.stages.at(0);
    CHECK(loose.trees == strict.trees);
    CHECK(loose.hitRate > strict.hitRate);
    CHECK(loose.falseAlarm == Approx(options.stage.minFalseAlarm).margin(0.01));
    options.stage.maxEasing = 0;
    CHECK(train(positives, options).report.stages.at(0).falseAlarm == strict.falseAlarm);
}

TEST_CASE("a stage alone meets its targets") {
    const std::vector<Row> positives = poses::positives(300, 2);
    const std::vector<Row> negatives = poses::negatives(600);
    Cascade<Axis> cascade;
    cascade.add(trainStage(poses::Pool{}, positives, negatives, GentleBoost{}, {.maxFalseAlarm = 0.1}));
    CHECK(poses::acceptedShare(cascade, positives) >= 0.995);
    CHECK(poses::acceptedShare(cascade, negatives) <= 0.1);
}

TEST_CASE("a stage gives up the positives that would spoil it, and a useless one is dropped") {
    std::vector<Row> positives = poses::positives(300, 1);
    for (std::size_t stray = 0; stray < 15; ++stray) positives.push_back(poses::negative(~stray));
    CascadeOptions options{
        .stages = 1, .stage = {.negatives = 300, .minHitRate = 1, .maxTrees = 4}, .heldOut = 115};
    CHECK(train(positives, options).report.stages.at(0).falseAlarm > 0.8);
    options.uselessFalseAlarm = 0.8;
    const auto spoilt = train(positives, options);
    CHECK((spoilt.cascade.empty() && spoilt.report.reason == CascadeEnd::noProgress));
    options.stage.worstFalseAlarm = 0.5;
    options.stage.worstHitRate = 0.8;
    const StageReport stage = train(positives, options).report.stages.at(0);
    CHECK((stage.falseAlarm <= 0.5 && stage.heldOutHitRate >= 0.8));
}

TEST_CASE("a source gives each stage new positives, of which those that get there are fitted") {
    struct Fresh {
        using Sample = Row;
        std::vector<Row> rows;

        Drawn<Row> draw(const Cascade<Axis>& cascade, int leaf, Threads /*threads*/) {
            rows = poses::positives(300, 1, cascade.path(leaf).size());
            Drawn<Row> drawn;
            for (const Row& row : rows) drawn.fitted.push_back(&row);
            return drawn;
        }
    };
    const auto [cascade, report] =
        trainCascade(poses::Pool{}, Fresh{}, poses::endless(), GentleBoost{}, chainOptions());
    REQUIRE(report.stages.size() > 2);
    for (const StageReport& stage : report.stages) {
        const auto seed = static_cast<std::uint64_t>(stage.depth);
        CHECK(stage.positives == passing(cascade, stage.parent, poses::positives(300, 1, seed)).size());
    }
}

TEST_CASE("only stages that few windows reach are strengthened, and within their limits") {
    const auto treesAt = [](int depth, StageOptions stage) {
        detail::strengthenLateStage(depth, stage, 1e9);
        CHECK((stage.minFalseAlarm == stage.maxFalseAlarm) == (stage.minTrees > 1));
        return stage.minTrees;
    };
    CHECK(treesAt(5, {.positives = 500}) == 1);
    CHECK(treesAt(8, {.positives = 500}) == 25);
    CHECK(treesAt(8, {.positives = 4000}) == 10);
    CHECK(treesAt(8, {.positives = 500, .maxTrees = 7}) == 7);
    CHECK(treesAt(8, {.positives = 500, .maxFalseAlarm = 0.9}) == 1);

    StageOptions stage{.positives = 500, .negatives = 1000};
    detail::strengthenLateStage(8, stage, 1e6);
    CHECK(stage.maxEasing == StageOptions{}.maxEasing);
    detail::strengthenLateStage(9, stage, 1e6);
    CHECK(stage.maxEasing < StageOptions{}.maxEasing);
}

TEST_CASE("training goes on when positives run short, with negatives in proportion") {
    CascadeOptions options = chainOptions();
    options.stage.positives = 200;
    options.stage.minHitRate = 0.9;
    options.branchFalseAlarm = 0;
    const StageReport last = train(poses::positives(200, 1), options).report.stages.at(3);
    CHECK(last.positives < 190);
    CHECK(last.negatives == (3 * last.positives + 1) / 2);
}

TEST_CASE("training always ends, and says why") {
    const std::vector<Row> positives = poses::positives(200, 1);
    CascadeOptions options = chainOptions();
    options.stages = 1000;

    SECTION("the false-alarm target") {
        options.branchFalseAlarm = 0.05;
        const auto [cascade, report] = train(positives, options);
        CHECK(report.reason == CascadeEnd::falseAlarmReached);
        CHECK(report.falseAlarm <= 0.05);
        CHECK(report.stages.back().passRate > 0.05);
    }
    SECTION("no negatives left") {
        const std::vector<Row> negatives = poses::negatives(1000);
        const auto [cascade, report] =
            trainCascade(poses::Pool{}, positives, RangeSource(negatives), GentleBoost{}, options);
        CHECK(report.reason == CascadeEnd::negativesUsedUp);
        CHECK(report.stages.back().negatives < 300);
        CHECK(report.falseAlarm == poses::acceptedShare(cascade, negatives));
        CHECK(report.falseAlarm < 0.02);
        CHECK(report.recall > 0.95);
    }
    SECTION("nothing to tell the classes apart") {
        const std::vector<Row> same(50, Row{});
        const auto [cascade, report] =
            trainCascade(poses::Pool{}, same, RangeSource(same), GentleBoost{}, options);
        CHECK(report.reason == CascadeEnd::noSplitFound);
        CHECK(cascade.empty());
    }
    SECTION("a given cascade that rejects every positive") {
        Cascade<Axis> closed;
        closed.add({{}, 1});
        CHECK(resume(closed, positives, options).report.reason == CascadeEnd::positivesUsedUp);
    }
    SECTION("the observer, at any event") {
        const auto event =
            GENERATE(CascadeEvent::mined, CascadeEvent::tree, CascadeEvent::stage, CascadeEvent::level);
        const auto [cascade, report] = train(positives, options, [&](const Progress& now) {
            return now.event != event || now.cascade.size() < 2;
        });
        CHECK(report.reason == CascadeEnd::stoppedByObserver);
        CHECK(report.branches == std::vector<BranchReport>{{1, CascadeEnd::stoppedByObserver}});
        options.stages = 2;
        options.branchFalseAlarm = 0;
        CHECK(cascade == train(positives, options).cascade);
    }
}

TEST_CASE("the trainer branches where that is cheaper, within its limits") {
    const std::vector<Row> positives = poses::positives(400, 4);
    const auto chain = train(positives, treeOptions(0));
    CHECK(chain.cascade.isChain());

    const int splits = GENERATE(1, 2, -1);
    const auto [cascade, report] = train(positives, treeOptions(splits));
    const std::size_t leaves = cascade.leaves().size();
    CHECK(leaves >= 2);
    if (splits > 0) CHECK(std::cmp_less_equal(leaves, splits + 1));
    CHECK(depthOf(cascade) <= 5);
    CHECK(report.branches.size() == leaves);
    CHECK(report.recall == poses::acceptedShare(cascade, positives));

    // Above the first fork the tree is the chain, so the chain has the single stage that the fork beat.
    const auto fork =
        std::ranges::find_if(report.stages, [](const StageReport& s) { return s.clusters > 1; });
    StageReport together;
    for (const StageReport& sibling : std::span(fork, static_cast<std::size_t>(fork->clusters))) {
        CHECK(sibling.parent == fork->parent);
        CHECK(sibling.positives >= 60);
        together.positives += sibling.positives;
        together.nodes += sibling.nodes;
        CHECK(sibling.falseAlarm <= 0.5);
    }
    const StageReport& single = chain.report.stages.at(static_cast<std::size_t>(fork->depth));
    CHECK(together.positives == single.positives);
    CHECK(together.nodes < single.nodes);

    // Each positive that passes a sibling goes on in one branch, whose next stage makes up for the fork.
    std::size_t goingOn = 0;
    for (const StageReport& stage : report.stages) {
        if (stage.depth != fork->depth + 1) continue;
        goingOn += stage.positives;
        CHECK(stage.falseAlarm <= 0.5 / fork->clusters);
    }
    CHECK(std::cmp_equal(goingOn, std::ranges::count_if(positives, [&, &tree = cascade](const Row& row) {
                             return std::ranges::any_of(tree.children(fork->parent), [&](int sibling) {
                                 return tree.branch(sibling).accepts(row);
                             });
                         })));
}

TEST_CASE("no branch is founded on fewer than minPos positives, or on one pose") {
    CascadeOptions options = treeOptions(-1);
    CHECK(train(poses::positives(400, 1), options).cascade.isChain());
    options.minPos = 201;
    CHECK(train(poses::positives(400, 4), options).cascade.isChain());
}

TEST_CASE("a resumed run gives the model of an unbroken one, on any threads") {
    const std::vector<Row> positives = poses::positives(400, 4);
    CascadeOptions options = treeOptions(GENERATE(0, 2));
    options.heldOut = 40;
    std::vector<std::string> checkpoints;
    const auto whole = train(positives, options, [&](const Progress& now) {
        if (now.event != CascadeEvent::level) return;
        std::ostringstream out;
        save(out, now.cascade);
        checkpoints.push_back(out.str());
    });
    REQUIRE(checkpoints.size() == depthOf(whole.cascade));
    for (const std::string& checkpoint : checkpoints) {
        options.threads = checkpoint == checkpoints[3] ? 3 : 1;
        std::istringstream in(checkpoint);
        const auto resumed = resume(load<Cascade<Axis>>(in), positives, options);
        CHECK(resumed.cascade == whole.cascade);
        CHECK(resumed.report.branches == whole.report.branches);
    }
    options.stages = 3;
    CHECK(resume(whole.cascade, positives, options).cascade == whole.cascade);
}

TEST_CASE("more stages give the model of an unbroken run, though a branch had ended") {
    const std::vector<Row> positives = poses::positives(400, 4);
    CascadeOptions options = treeOptions(-1);
    const auto isUneven = [](const Cascade<Axis>& cascade) {
        return cascade.path(cascade.leaves().front()).size() < depthOf(cascade);
    };
    auto shorter = train(positives, options);
    while (!isUneven(shorter.cascade) && ++options.seed < 20) shorter = train(positives, options);
    REQUIRE(isUneven(shorter.cascade));
    options.stages = 6;
    const auto resumed = resume(shorter.cascade, positives, options);
    const auto unbroken = train(positives, options);
    CHECK(resumed.cascade == unbroken.cascade);
    CHECK(resumed.report.branches == unbroken.report.branches);
    for (const StageReport& stage : resumed.report.stages) {
        CHECK(stage == unbroken.report.stages.at(static_cast<std::size_t>(stage.stage)));
    }
}

TEST_CASE("symmetric mode mirrors every second tree") {
    CascadeOptions options = chainOptions();
    options.symmetric = true;
    const auto [cascade, report] = trainCascade(poses::Pool{poses::axes / 2}, poses::positives(300, 1),
                                                poses::endless(), GentleBoost{}, options);
    CHECK(report.recall > 0.97);
    for (const Stage<Axis>& stage : cascade.stages()) {
        REQUIRE(stage.trees.size() >= 2);
        for (std::size_t tree = 0; tree < stage.trees.size(); ++tree) {
            CHECK((stage.trees[tree].nodes[0].feature.index >= poses::axes / 2) == (tree % 2 == 1));
        }
    }
}

TEST_CASE("bad arguments are refused by name, and a user's exception reaches the caller") {
    std::vector<Row> positives = poses::positives(50, 1);
    const std::vector<Row> none;
    CHECK_THROWS_WITH(train(none, {}), mentions("no positives"));
    CHECK_THROWS_WITH(trainCascade(poses::Pool{}, positives, RangeSource(none), GentleBoost{}),
                      mentions("no negatives"));
    CHECK_THROWS_WITH(trainCascade(poses::Pool{0}, positives, poses::endless(), GentleBoost{}),
                      mentions("pool is empty"));
    CHECK_THROWS_WITH(train(positives, {.stages = 0}), mentions("stages"));
    CHECK_THROWS_WITH(train(positives, {.stage = {.minHitRate = 99.5}}), mentions("minHitRate"));
    CHECK_THROWS_WITH(train(positives, {.stage = {.maxFalseAlarm = std::nan("")}}),
                      mentions("maxFalseAlarm"));
    CHECK_THROWS_WITH(train(positives, {.stage = {.minTrees = 9, .maxTrees = 8}}), mentions("minTrees"));
    CHECK_THROWS_WITH(train(positives, {.stage = {.trimming = 0}}), mentions("trimming"));
    CHECK_THROWS_WITH(train(positives, {.heldOut = 50}), mentions("leaves none"));
    CHECK_THROWS_WITH(
        train(positives, {.adjustStage = [](int, StageOptions& stage) { stage.negatives = 0; }}),
        mentions("1 negative"));
    CHECK_THROWS_WITH(
        trainCascade(std::vector<Axis>(1), positives, poses::endless(), GentleBoost{}, {.symmetric = true}),
        mentions("mirrored"));

    Cascade<Axis> leafless;
    leafless.add({{Tree<Axis>{}}, 0});
    CHECK_THROWS_WITH(resume(leafless, positives, {}), mentions("stage 0, tree 0"));

    const GeneratorSource failing([](std::uint64_t) -> Row { throw std::range_error("mine"); });
    CHECK_THROWS_AS(trainCascade(poses::Pool{}, positives, failing, GentleBoost{}, {.threads = 3}),
                    std::range_error);

    positives[7].fill(std::numeric_limits<float>::quiet_NaN());
    CHECK_THROWS_WITH(train(positives, {}), mentions("NaN"));
}
