#include <algorithm>
#include <haarvest/detection/evaluation.hpp>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/training/train_detector.hpp>
#include <string>
#include <support/isa.hpp>
#include <support/noise.hpp>

#include "../../examples/demo/toy_scenes.hpp"

using namespace haarvest;

namespace {

struct Scenes {
    std::vector<GrayImage> images;
    std::vector<Annotation> labels;
    TrainingSet set;

    Scenes(unsigned first, unsigned count) {
        for (unsigned seed = first; seed < first + count; ++seed) {
            toy::Scene scene = toy::scene({240, 160}, 3, seed);
            images.push_back(std::move(scene.image));
            labels.push_back({scene.faces});
        }
        set.addScenes(images, labels);
    }
};

const TrainingOptions quick{.stages = 4, .positives = 300, .negatives = 300};

/// A plan for crops, with noise as their background.
template <class Inspect>
void withPlanFor(const std::vector<GrayImage>& crops, Inspect inspect) {
    const std::vector backgrounds = {support::noiseImage({200, 200}, 0)};
    TrainingSet set;
    set.addCrops(crops);
    set.addBackgrounds(backgrounds);
    inspect(TrainingPlan(set));
}

}  // namespace

TEST_CASE("a detector learnt from marked scenes alone finds the objects of other scenes") {
    const Scenes training(0, 24);
    const Scenes test(100, 10);
    const TrainingPlan plan(training.set, {.stages = 10, .positives = 500, .negatives = 500});
    const auto [model, report] = trainDetector(HaarPool(plan.window()), plan);
    CHECK(plan.sources() <= 24);
    CHECK(model.objectBox == plan.objectBox());
    CHECK((report.recall > 0.8 && report.averagePrecision > 0.9 && report.quality == Quality::good));
    CHECK((report.unseenPictures >= 4 && report.unseenPictures <= 7));
    CHECK((model.minScore > 0 && model.minScore == report.threshold));
    Evaluation evaluation;
    for (std::size_t i = 0; i < test.images.size(); ++i)
        evaluation.add(Detector(model).detect(test.images[i], {.all = true}), test.labels[i].boxes);
    CHECK(evaluation.averagePrecision() > 0.95);
}

TEST_CASE("threads, memory, instruction set and interruptions leave the model unchanged") {
    const Scenes scenes(0, 8);
    const TrainingPlan plan(scenes.set, quick);
    const HaarPool pool(plan.window());
    const ImageCascade<HaarFeature> model = trainDetector(pool, plan).model;
    REQUIRE(model.cascade.size() == 4);

    TrainingOptions other = quick;
    other.threads = 3;
    other.memory = 24U << 20U;
    support::forEachIsa([&] { CHECK(trainDetector(pool, TrainingPlan(scenes.set, other)).model == model); });

    const auto untilThird = [](const CascadeProgress<HaarFeature>& progress) {
        return progress.stage.depth < 2;
    };
    const auto stopped = trainDetector(pool, plan, untilThird);
    CHECK(stopped.report.reason == CascadeEnd::stoppedByObserver);
    REQUIRE(stopped.model.cascade.size() == 2);
    CHECK(trainDetector(pool, plan, {}, stopped.model.cascade).model == model);
    CHECK(trainDetector(pool, plan, {}, model.cascade).model == model);
}

TEST_CASE("a validation set gives the held-out objects and the unseen pictures") {
    const Scenes training(0, 4);
    const Scenes validation(50, 3);
    TrainingOptions options = quick;
    CHECK_FALSE(trainDetector(HaarPool({20, 20}),
                              TrainingPlan(training.set, {.window = {20, 20}, .stages = 1, .positives = 100}))
                    .report.recall.has_value());
    options.validation = validation.set;
    const TrainingPlan plan(training.set, options);
    const DetectorReport report = trainDetector(HaarPool(plan.window()), plan).report;
    CHECK(report.unseenPictures == 3);

    // The figures are those of the finished model's own boxes.
    const Detector detector(trainDetector(HaarPool(plan.window()), plan).model);
    Evaluation printed;
    for (std::size_t i = 0; i < 3; ++i)
        printed.add(detector.detect(validation.images[i]), validation.labels[i].boxes);
    CHECK((report.recall == printed.curve().back().recall &&
           report.precision == printed.curve().back().precision));
}

TEST_CASE("a stray box is named, and copies, double roles and small objects are counted") {
    Scenes scenes(0, 16);
    const std::vector odd = {toy::scene({240, 160}, 0, 77).image};
    scenes.set.addScenes(odd, {{.boxes = {{90, 40, 40, 40}, {5, 5, 6, 6}}}});
    scenes.set.addScenes(std::vector{scenes.images[0]}, {scenes.labels[0]});
    scenes.set.addBackgrounds(std::vector{scenes.images[1]});
    const TrainingPlan plan(scenes.set, {.stages = 1, .positives = 400, .negatives = 400, .label = "face"});
    const auto [model, report] = trainDetector(HaarPool(plan.window()), plan);
    CHECK(std::ranges::count(report.suspects, Rect{90, 40, 40, 40}, &MarkedBox::box) == 1);
    CHECK((report.copies == 1 && report.tooSmall == 1));
    CHECK(report.twoRoles == std::vector<std::string>{"background 0"});
    CHECK(model.label == "face");
}

TEST_CASE("objects that the window cannot find make a poor model, and the report says why") {
    const Scenes scenes(0, 10);
    TrainingSet tiny;
    tiny.addScenes(std::vector{scenes.images[0].view().crop({0, 0, 200, 150})},
                   {{.boxes = std::vector(40, Rect{3, 3, 8, 8})}});
    TrainingOptions options{.stages = 1, .validation = tiny, .positives = 200, .negatives = 200};
    const TrainingPlan plan(scenes.set, options);
    const DetectorReport report = trainDetector(HaarPool(plan.window()), plan).report;
    CHECK(report.recall == 0);
    CHECK_THAT(detail::concat(report),
               mentions("This model is poor. The likely cause is that 40 of") && mentions("too small"));
}

TEST_CASE("any updater serves, with stumps alone and with branches allowed") {
    const Scenes scenes(0, 8);
    TrainingOptions options = quick;
    options.stumps = true;
    const auto trained = [&] {
        const TrainingPlan plan(scenes.set, options);
        return trainDetector(HaarPool(plan.window()), plan).model.cascade;
    };
    const Cascade<HaarFeature> gentle = trained();
    REQUIRE(gentle.size() == 4);
    CHECK(std::ranges::all_of(gentle[3].trees, [](const auto& tree) { return tree.nodes.size() == 1; }));
    options.updater = RealBoost{};
    options.maxTreeSplits = 1;
    CHECK(trained()[0].trees[0].leaves != gentle[0].trees[0].leaves);
}

TEST_CASE("equal files, and variants of one picture, are one source and measure nothing") {
    const GrayImage original = resample(support::noiseImage({16, 16}, 3), {0, 0, 16, 16}, {48, 48});
    std::vector<GrayImage> variants;
    variants.reserve(50);
    for (int i = 0; i < 50; ++i)
        variants.push_back(resample(original, {i % 5, i % 7, 40 + i % 3, 40 + i % 2}, {24, 24}));
    for (const auto& crops : {std::vector(50, original), variants}) {
        withPlanFor(crops, [](const TrainingPlan& plan) {
            CHECK((plan.sources() == 1 && plan.heldOutObjects() == 0));
            CHECK(plan.options().mirror == false);
        });
    }
    withPlanFor({original}, [](const TrainingPlan& plan) { CHECK(plan.options().mirror == false); });
}

TEST_CASE("the window follows the boxes, with a margin only where they have surroundings") {
    const Size box = GENERATE(Size{60, 60}, Size{150, 50}, Size{40, 100}, Size{16, 16});
    const std::vector images = {support::noiseImage({300, 300}, 1)};
    TrainingSet set;
    set.addScenes(images, {{.boxes = {{20, 20, box.width, box.height}}}});
    const TrainingPlan plan(set);
    const Rect object = plan.objectBox();
    CHECK(1.0 * object.width / object.height == Approx(1.0 * box.width / box.height).epsilon(0.05));
    CHECK(object.width <= box.width);
    CHECK((object.x >= 1 && 8 * object.x <= std::min(object.width, object.height)));
    CHECK(plan.window() == Size{object.width + 2 * object.x, object.height + 2 * object.y});
    withPlanFor({support::noiseImage(box, 2)},
                [&](const TrainingPlan& cropped) { CHECK(cropped.objectBox().size() == cropped.window()); });
}

TEST_CASE("shifted and mirrored copies count as one source") {
    std::vector<GrayImage> originals;
    std::vector<GrayImage> copies;
    for (unsigned seed = 0; seed < 60; ++seed) {
        const GrayImage picture = toy::scene({100, 100}, 0, seed).image;
        originals.push_back(resample(picture, {4, 4, 92, 92}, {24, 24}));
        copies.push_back(originals.back());
        copies.push_back(detail::mirrored(resample(picture, {6, 3, 92, 92}, {24, 24})));
        copies.push_back(resample(picture, {2, 5, 94, 94}, {24, 24}));
    }
    withPlanFor(originals, [](const TrainingPlan& plan) { CHECK(plan.sources() >= 55); });
    withPlanFor(copies,
                [](const TrainingPlan& plan) { CHECK((plan.sources() >= 45 && plan.sources() <= 63)); });
}

TEST_CASE("objects that all face one way are not mirrored") {
    std::vector<GrayImage> wedges;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        GrayImage& image = wedges.emplace_back(support::noiseImage({24, 24}, seed));
        for (int y = 0; y < 24; ++y) {
            for (int x = 0; x < 24; ++x)
                image(x, y) =
                    static_cast<std::uint8_t>(image(x, y) / 2 + (x > 2 * std::abs(y - 12) ? 120 : 0));
        }
    }
    withPlanFor(wedges, [](const TrainingPlan& plan) { CHECK(plan.options().mirror == false); });
    for (std::size_t i = 0; i < wedges.size(); i += 2) wedges[i] = detail::mirrored(wedges[i]);
    withPlanFor(wedges, [](const TrainingPlan& plan) { CHECK(plan.options().mirror == true); });
}

TEST_CASE("faint objects lower the contrast gate") {
    std::vector<GrayImage> crops{support::noiseImage({20, 20}, 1)};
    const auto gate = [](const TrainingPlan& plan) {
        return plan.modelOf(Cascade<HaarFeature>{}).minContrast;
    };
    withPlanFor(crops, [&](const TrainingPlan& plan) { CHECK(gate(plan) == 10); });
    std::for_each(crops[0].row(0), crops[0].row(20), [](std::uint8_t& pixel) { pixel /= 16; });
    withPlanFor(crops, [&](const TrainingPlan& plan) { CHECK((gate(plan) > 3 && gate(plan) < 4.6)); });
}

TEST_CASE("data that cannot be learnt from is refused with the cause") {
    const std::vector small = {support::noiseImage({10, 10}, 1)};
    const std::vector crops = {support::noiseImage({24, 24}, 2)};
    TrainingSet set;
    set.addBackgrounds(small);
    CHECK_THROWS_WITH(TrainingPlan(set), mentions("no object"));
    CHECK_THROWS_WITH(set.addScenes(small, {{.boxes = {{10, 0, 5, 5}}}}), mentions("outside"));
    set.addCrops(crops);
    CHECK_THROWS_WITH(TrainingPlan(set), mentions("no background as large"));

    const Scenes scenes(0, 2);
    const TrainingPlan plan(scenes.set, {.memory = 1U << 20U});
    CHECK_THROWS_WITH(trainDetector(HaarPool({9, 9}), plan), mentions("plan's window"));
    CHECK_THROWS_WITH(trainDetector(HaarPool(plan.window()), plan), mentions("need a memory budget of"));
}

TEST_CASE("a pool for a larger window is refused before it reads outside the samples") {
    const std::vector positives(4, Patch<HaarFeature>(support::noiseImage({12, 12}, 1)));
    const std::vector negatives(30, Patch<HaarFeature>(support::noiseImage({12, 12}, 2)));
    for (const bool exact : {false, true}) {
        CHECK_THROWS_WITH(trainCascade(HaarPool({14, 14}), positives, RangeSource(negatives), GentleBoost{},
                                       {.stage = {.search = {.exact = exact}}}),
                          mentions("does not fit the 12x12 samples"));
    }
}
