// Cascades on the face data in HAARVEST_DATA: a feature of the user's own, and a tree of stages beside a
// chain.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <haarvest/haarvest.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/training_data.hpp>
#include <haarvest/io/vec_file.hpp>
#include <iostream>
#include <opencv2/objdetect.hpp>
#include <span>
#include <support/data.hpp>
#include <vector>

#include "../examples/pixel_pair.hpp"

using namespace haarvest;

namespace {

constexpr Size window{24, 24};

std::filesystem::path data(const char* name) {
    return support::dataRoot() / "data" / name;
}

template <class Work>
double secondsOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The job faces-haar with another feature. Detection is timed on one thread, beside OpenCV's stock cascade.
void pixelPairs(benchmark::State& state) {
    ImageCascade<PixelPair> model{{}, window};
    while (state.KeepRunning()) {
        const std::vector<GrayImage> faces = io::readVec(data("faces24/train-faces.vec"));
        const io::ImageFiles backgrounds = io::readBackgrounds({data("backgrounds/bg.txt")});
        const std::vector<Patch<PixelPair>> positives(faces.begin(), faces.end());
        const CascadeOptions options{.stages = 16, .stage = {.positives = 3000, .negatives = 3000}};
        model.cascade = trainCascade(allPixelPairs(window), positives,
                                     NegativeMiner<PixelPair>(backgrounds, window), GentleBoost{}, options)
                            .cascade;
    }

    const Detector detector(model);
    cv::CascadeClassifier stock(
        support::stockCascade("haarcascades/haarcascade_frontalface_default.xml").string());
    cv::setNumThreads(1);
    Evaluation evaluation;
    double ours = 0;
    double theirs = 0;
    for (const io::Scene& scene : io::readScenes(data("cmu-mit/test.txt"))) {
        GrayImage image = io::readImage(scene.file);
        std::vector<Detection> found;
        ours += secondsOf([&] { found = detector.detect(image, {.threads = 1, .all = true}); });
        evaluation.add(found, scene.boxes);
        std::vector<cv::Rect> boxes;
        theirs += secondsOf([&] {
            stock.detectMultiScale(cv::Mat(image.height(), image.width(), CV_8U, image.row(0)), boxes, 1.1,
                                   1);
        });
    }
    for (const Stage<PixelPair>& stage : model.cascade.stages())
        state.counters["trees"].value += static_cast<double>(stage.trees.size());
    state.counters["stages"] = model.cascade.size();
    state.counters["average_precision"] = evaluation.averagePrecision();
    state.counters["recall_at_10"] = evaluation.recallAt(10);
    state.counters["detect_s"] = ours;
    state.counters["times_opencv_stock"] = theirs / ours;
}

/// Every second face is turned on its side.
std::vector<Patch<HaarFeature>> inTwoPoses(std::span<const GrayImage> faces) {
    std::vector<Patch<HaarFeature>> patches;
    for (const GrayImage& face : faces) {
        GrayImage turned(window);
        for (int y = 0; y < window.height; ++y) {
            for (int x = 0; x < window.width; ++x) turned(window.height - 1 - y, x) = face(x, y);
        }
        patches.emplace_back(patches.size() % 2 == 0 ? face : turned);
    }
    return patches;
}

/// The arguments are `maxTreeSplits` and the positives in 1000 that a stage may miss. Every figure comes from
/// faces and backgrounds that training never saw.
void twoPoses(benchmark::State& state) {
    const std::vector<GrayImage> faces = io::readVec(data("faces24/train-faces.vec"));
    const io::ImageFiles backgrounds = io::readBackgrounds({data("backgrounds/bg.txt")});
    const auto positives = inTwoPoses(std::span(faces).first(4000));
    const CascadeOptions options{.stages = 10,
                                 .stage = {.minHitRate = 1 - static_cast<double>(state.range(1)) / 1000},
                                 .maxTreeSplits = static_cast<int>(state.range(0)),
                                 .closingNegatives = 0};
    ImageCascade<HaarFeature> model{{}, window};
    while (state.KeepRunning()) {
        model.cascade = trainCascade(HaarPool(window), positives,
                                     NegativeMiner<HaarFeature>(backgrounds, window), GentleBoost{}, options)
                            .cascade;
    }
    std::cout << outline(model.cascade);

    const auto unseen = inTwoPoses(io::readVec(data("faces24/test-faces.vec")));
    const auto found =
        std::ranges::count_if(unseen, [&](const auto& face) { return model.cascade.accepts(face); });
    const Detector detector(model);
    const io::ImageFiles pictures = io::readBackgrounds({data("backgrounds/bg-test.txt")});
    ScanStatistics scanned;
    for (std::size_t index = 0; index < pictures.size(); ++index)
        scanned += detector.statistics(pictures[index], {.minNeighbors = 0, .step = 4});
    state.counters["branches"] = static_cast<double>(model.cascade.leaves().size());
    state.counters["recall"] = static_cast<double>(found) / static_cast<double>(unseen.size());
    state.counters["false_alarm"] =
        static_cast<double>(scanned.accepted) / static_cast<double>(scanned.windows - scanned.gated);
    state.counters["features_per_window"] =
        static_cast<double>(scanned.features) / static_cast<double>(scanned.windows - scanned.gated);
}

}  // namespace

BENCHMARK(pixelPairs)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime()->MeasureProcessCPUTime();
BENCHMARK(twoPoses)
    ->Args({1, 5})
    ->Args({0, 5})
    ->Args({0, 2})
    ->Iterations(1)
    ->Unit(benchmark::kSecond)
    ->UseRealTime()
    ->MeasureProcessCPUTime();

int main(int count, char** arguments) {
    if (support::dataRoot().empty()) {
        std::cerr << "Set HAARVEST_DATA to the folder that holds data/faces24, data/backgrounds and "
                     "data/cmu-mit.\n";
        return 1;
    }
    benchmark::Initialize(&count, arguments);
    benchmark::RunSpecifiedBenchmarks();
}
