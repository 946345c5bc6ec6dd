#include <algorithm>
#include <haarvest/detection/class_evaluation.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/model/archive.hpp>
#include <haarvest/training/looks/channel_plan.hpp>
#include <haarvest/training/scenes/priority_sample.hpp>
#include <haarvest/training/scenes/symmetry_guess.hpp>
#include <haarvest/training/train.hpp>
#include <sstream>
#include <support/colored_shapes.hpp>
#include <support/isa.hpp>
#include <vector>

using namespace haarvest;

namespace {

/// The default recipe with about this share of its samples.
TrainJob smallJob(double share) {
    const auto part = [&](double all) { return static_cast<std::size_t>(all * share); };
    TrainJob job{{.stages = 4, .positives = part(3000), .negatives = part(4000)}};
    SceneRecipe& recipe = job.options.recipe.channels;
    recipe.variation.leastCount = recipe.variation.mostCount = part(400);
    recipe.proposals.candidates = 200;
    recipe.look.edges = {2, 16, 3, 0.3, part(8000)};
    recipe.look.objects = {2, 16, 3, 0.4, part(10000)};
    recipe.look.classes = {2, 8, 2, 0.5, part(5000)};
    recipe.look.positives = part(6000);
    return job;
}

ClassEvaluation evaluate(const Detector& detector, const support::EggScenes& scenes, double overlap,
                         const DetectOptions& options) {
    ClassEvaluation evaluation(detector.labels().size(), overlap);
    for (std::size_t i = 0; i < scenes.images.size(); ++i) {
        const Annotation& marks = scenes.marks[i];
        evaluation.add(detector.detectLabeled(scenes.images[i], options), marks.boxes,
                       classesAmong(detector.labels(), marks.labels, marks.boxes.size()));
    }
    return evaluation;
}

/// The best box in a picture with one red egg.
LabeledDetection bestIn(const Detector& detector, Rect egg, DetectOptions options = {}) {
    Image image = support::coloredTexture({220, 200}, 999);
    support::drawEgg(image, egg, 0);
    options.all = true;
    const std::vector<LabeledDetection> found = detector.detectLabeled(image, options);
    return found.empty() ? LabeledDetection{} : found.front();
}

}  // namespace

TEST_CASE("marked scenes give a channel model that tells classes by colour and fits their boxes") {
    const support::EggScenes training(0, 50);
    const support::EggScenes test(100, 25);
    const TrainedModel trained = train(training.set(), smallJob(0.2));
    const auto& model = std::get<ChannelModel>(trained.model);
    const Detector detector(model);
    REQUIRE(detector.labels() == std::vector<std::string>{"green", "red"});

    CHECK(evaluate(detector, test, 0.5, {.all = true}).averagePrecision() > 0.95);
    CHECK(evaluate(detector, test, 0.75, {.all = true}).averagePrecision() > 0.85);
    const OperatingPoint printed = evaluate(detector, test, 0.5, {}).pooled().curve().back();
    CHECK((printed.f1() > 0.9 && printed.threshold >= model.minScore && printed.threshold <= 1));
    CHECK((trained.report.averagePrecision > 0.9 && trained.report.classes.size() == 2));

    // Half and twice the learnt sizes, and across the border.
    for (const Rect egg : {Rect{50, 60, 12, 12}, Rect{70, 50, 70, 64}, Rect{-9, 100, 30, 30}}) {
        INFO(egg);
        const LabeledDetection best = bestIn(detector, egg);
        CHECK(intersectionOverUnion(best.box, intersection(egg, {0, 0, 220, 200})) > 0.55);
        CHECK(best.label == 1);
    }
    const Rect huge{20, 20, 160, 160};
    CHECK(intersectionOverUnion(bestIn(detector, huge).box, huge) < 0.5);
    CHECK(intersectionOverUnion(bestIn(detector, huge, {.maxSize = {200, 200}}).box, huge) > 0.55);
    const Rect egg{150, 120, 30, 26};
    CHECK(intersectionOverUnion(bestIn(detector, egg, {.region = {120, 100, 90, 90}, .mirror = true}).box,
                                egg) > 0.7);
    CHECK(bestIn(detector, egg, {.minSize = {40, 40}}).score < bestIn(detector, egg).score);

    const std::vector<LabeledDetection> found =
        detector.detectLabeled(test.images[0], {.threads = 1, .all = true});
    Detector::Workspace workspace;
    support::forEachIsa([&] {
        CHECK(detector.detectLabeled(test.images[0], {.threads = 3, .all = true}, workspace) == found);
    });
    for (const Size size : {Size{}, Size{1, 1}, Size{3, 500}, Size{500, 9}})
        CHECK(detector.detect(Image(size, PixelFormat::bgr)).empty());
    CHECK_THROWS_WITH(detector.detect(test.images[0], {.openCv = true}), mentions("OpenCV cannot run"));

    std::stringstream file;
    save(file, model);
    CHECK(load<ChannelModel>(file) == model);
    ChannelModel damaged = model;
    damaged.look.object[0].nodes[0].feature.first.x = 200;
    CHECK_THROWS_WITH(Detector(damaged), mentions("does not fit"));
}

TEST_CASE("threads, memory, instruction set and interruptions leave a channel model unchanged") {
    const support::EggScenes training(0, 12);
    TrainJob job = smallJob(0.03);
    job.options.threads = 1;
    std::vector<AnyModel> checkpoints;
    const AnyModel expected = train(training.set(), job, [&](const TrainProgress& progress) {
                                  if (progress.checkpoint != nullptr)
                                      checkpoints.push_back(*progress.checkpoint);
                                  return true;
                              }).model;
    job.options.threads = 3;
    support::forEachIsa([&] { CHECK(train(training.set(), job).model == expected); });

    REQUIRE(checkpoints.size() == 3);
    job.resume = checkpoints[1];
    job.options.memory = 1;
    CHECK_THROWS_WITH(train(training.set(), job), mentions("memory budget"));
    // This leaves no room for any picture.
    const SceneRecipe& recipe = job.options.recipe.channels;
    job.options.memory = detail::bytesForLooks(std::get<ChannelModel>(expected).look.window, 2, recipe.look);
    CHECK(train(training.set(), job).model == expected);
    const auto stop = [](const TrainProgress& progress) { return progress.event != TrainEvent::working; };
    CHECK(train(training.set(), job, stop).report.reason == CascadeEnd::stoppedByObserver);
}

TEST_CASE("objects are not mirrored if that makes them another class") {
    const bool named = GENERATE(false, true);
    support::EggScenes scenes(0, 30);
    for (std::size_t i = 0; i < scenes.images.size(); ++i) {
        const bool left = i % 2 == 0;
        support::drawEgg(scenes.images[i], {40, 10, 60, 60}, 1);
        support::drawEgg(scenes.images[i], {left ? 40 : 70, 15, 30, 50}, 0);
        scenes.marks[i] = {{{40, 10, 60, 60}}, {}, {named && left ? "left" : "right"}};
    }
    const std::vector<std::string> names = {"left", "right"};
    detail::SceneStore store(names, ColorView::planes, 1, 1U << 30U);
    store.add(detail::picturesOf(scenes.set()));
    detail::Workers workers(1);
    const detail::Symmetry symmetry = detail::SymmetryGuess(store, workers).guess();
    CHECK(symmetry.mirror == !named);
    CHECK_FALSE(symmetry.turns);
}

TEST_CASE("a priority sample's weights add up to the number of items offered") {
    detail::PrioritySample sample(2000);
    detail::Random random(1);
    for (std::size_t item = 0; item < 20'000; ++item)
        sample.offer(item % 10 == 0 ? 30 : 1, item, random, [](std::size_t) {});
    double total = 0;
    std::size_t important = 0;
    for (const detail::PrioritySample::Entry& entry : sample.kept()) {
        total += sample.weightOf(entry);
        important += entry.importance > 1 ? 1U : 0U;
    }
    CHECK(total == Approx(20'000).epsilon(0.1));
    CHECK(important > 1400);
}
