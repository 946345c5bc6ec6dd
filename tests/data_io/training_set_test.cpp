#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/evaluation.hpp>
#include <haarvest/io/training_set.hpp>
#include <haarvest/training/detector_report.hpp>
#include <haarvest/training/training_plan.hpp>
#include <memory>
#include <opencv2/core.hpp>
#include <support/catch.hpp>
#include <support/noise.hpp>
#include <vector>

#include "fixtures.hpp"

using namespace haarvest;

namespace {

/// Makes colour pictures on demand, and lets a test see whether it still exists.
struct Frames {
    std::shared_ptr<int> count = std::make_shared<int>(3);

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(*count); }
    cv::Mat operator[](std::size_t index) const {
        return {60, 80, CV_8UC3, cv::Scalar(0, 0, 100 * static_cast<double>(index))};
    }
};

template <class Image>
concept GivesView = requires { std::declval<Image>().view(); };

static_assert(GivesView<const GrayImage&> && !GivesView<GrayImage>);

}  // namespace

TEST_CASE("a source of colour matrices gives their grey pixels, whether it holds or makes them") {
    const Frames made;
    const std::vector<cv::Mat> held = {made[0], made[1], made[2]};
    for (const detail::AnyImages& images : {detail::AnyImages(made), detail::AnyImages(held)}) {
        GrayImage loaded;
        CHECK(GrayImage(images.view(2, loaded)) == GrayImage({80, 60}, 60));
    }
}

TEST_CASE("a temporary source lives as long as any set or plan that has it") {
    Frames frames;
    const std::weak_ptr<int> alive = frames.count;
    {
        auto set = std::make_unique<TrainingSet>();
        set->addBackgrounds(std::move(frames));
        set->addCrops(std::vector{support::noiseImage({24, 24}, 1)});
        const TrainingPlan plan(*set);
        set.reset();
        CHECK_FALSE(alive.expired());
        CHECK(plan.objects() == 1);
    }
    CHECK(alive.expired());
}

TEST_CASE("a source that is refused adds nothing to a training set") {
    TrainingSet set;
    set.addBackgrounds(Frames{});
    CHECK_THROWS_WITH(set.addCrops(std::vector{GrayImage({24, 24}), GrayImage()}),
                      mentions("picture 1 is empty"));
    CHECK_THROWS_WITH(TrainingPlan(set), mentions("no object"));
}

TEST_CASE("what the readers find becomes a training set") {
    const support::TempDir dir;
    for (const char* name : {"crops/a.pgm", "crops/b.pgm", "backgrounds/a.pgm", "scene.pgm"})
        fixtures::addPicture(dir, name);
    const std::filesystem::path crops = dir / "crops";
    const std::filesystem::path annotations = dir.write("info.txt", "scene.pgm 1 10 10 50 40\n");
    const std::filesystem::path backgrounds = dir / "backgrounds";
    const TrainingSet set =
        io::trainingSetOf(io::readPositives({crops, annotations}), io::readBackgrounds({backgrounds}));
    CHECK(TrainingPlan(set).objects() == 3);
}

TEST_CASE("a detector's report prints what was measured, and nothing else") {
    CHECK(detail::concat(DetectorReport{CascadeEnd::stagesReached, 0.9567, 0.016, 50, "More.", 0.5, 0.4,
                                        Quality::poor, 99, "these"}) ==
          "This model is poor. More.\nAverage precision 0.40, recall 95.7%, precision 50.0%, 0.02 false "
          "alarms per picture.\n"
          "Measured on these.\nTraining stopped because the number of stages was reached.\n");
    CHECK(detail::concat(DetectorReport{CascadeEnd::stoppedByObserver}) ==
          "Training stopped because the observer stopped the training.\n");
}

TEST_CASE("detections and OpenCV's boxes serve wherever boxes do") {
    const std::vector<Detection> found = {{{10, 10, 20, 20}, 4, 2.5}};
    CHECK(rectAs<cv::Rect>(found[0]) == cv::Rect(10, 10, 20, 20));
    const std::vector<cv::Rect2f> truth = {{10.4F, 9.6F, 20, 20}};
    Evaluation evaluation;
    evaluation.add(found, truth);
    CHECK(evaluation.hits().at(0).box == found[0].box);

    const support::TempDir dir;
    io::writeImage(dir / "found.png", GrayImage({40, 40}), found);
    io::writeImage(dir / "plain.png", GrayImage({40, 40}), {{10, 10, 20, 20}});
    CHECK(support::readFile(dir / "found.png") == support::readFile(dir / "plain.png"));
    CHECK(io::readImage(dir / "found.png")(10, 10) > 0);
}
