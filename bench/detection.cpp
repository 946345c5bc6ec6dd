// Detection beside OpenCV, for every stock cascade at three image sizes. HAARVEST_DATA must name the data.
// The time is the processor time of OpenCV's mode on one thread, for one photograph, with no workspace. The
// counters are ratios:
//   speedup   OpenCV's time over that time
//   avx2      the same with AVX2 forced, where the processor has it
//   default   the default mode's time over that time
//   threads2  one thread's wall time over two threads', each with a workspace
// The groups must equal OpenCV's. The benchmarks named ranking/ measure how well the score ranks faces.
// Use --benchmark_filter to choose, and HAARVEST_ISA for another instruction set.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <haarvest/detection/detector.hpp>
#include <haarvest/detection/evaluation.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/training_data.hpp>
#include <iostream>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>
#include <string>
#include <support/data.hpp>
#include <vector>

namespace fs = std::filesystem;

namespace {

using Photographs = std::vector<cv::Mat>;

/// Every `spacing`-th picture of a list whose lines start with a file name, if it is at least 480 pixels
/// wide.
Photographs readSome(const fs::path& list, int spacing) {
    Photographs photographs;
    std::ifstream lines(list);
    std::string line;
    for (int index = 0; std::getline(lines, line); ++index) {
        if (index % spacing != 0) continue;
        const cv::Mat image =
            cv::imread(list.parent_path() / line.substr(0, line.find(' ')), cv::IMREAD_GRAYSCALE);
        if (image.cols >= 480) photographs.push_back(image);
    }
    return photographs;
}

/// The middle of a photograph, at the given size.
cv::Mat fitted(const cv::Mat& image, cv::Size size) {
    const int width = std::min(image.cols, image.rows * size.width / size.height);
    const int height = width * size.height / size.width;
    cv::Mat result;
    cv::resize(image({(image.cols - width) / 2, (image.rows - height) / 2, width, height}), result, size, 0,
               0, cv::INTER_AREA);
    return result;
}

/// Photographs with people alternate with ones without. The largest size is a montage of nine.
std::vector<Photographs> photographSets() {
    const Photographs people = readSome(support::dataRoot() / "data/cmu-mit/test.txt", 5);
    const Photographs places = readSome(support::dataRoot() / "data/backgrounds/bg-test.txt", 15);
    const auto photograph = [&](int i) {
        return (i % 2 == 0 ? people : places).at(static_cast<std::size_t>(i / 2));
    };
    std::vector<Photographs> sets = {{}, {}, {cv::Mat(1080, 1920, CV_8U)}};
    for (int i = 0; i < 9; ++i) {
        if (i < 8) sets[0].push_back(fitted(photograph(i), {320, 240}));
        if (i < 4) sets[1].push_back(fitted(photograph(i), {640, 480}));
        fitted(photograph(i), {640, 360}).copyTo(sets[2][0]({i % 3 * 640, i / 3 * 360, 640, 360}));
    }
    return sets;
}

using Clock = double (*)();

double processorSeconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double wallSeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <class Work>
double secondsFor(const Photographs& photographs, Clock now, Work work) {
    const double start = now();
    for (const cv::Mat& image : photographs) work(image);
    return (now() - start) / static_cast<double>(photographs.size());
}

/// The median of three passes or more, which hides the first use of a workspace. They last long enough for
/// the system to spread threads over its cores.
template <class Work>
double medianSecondsFor(const Photographs& photographs, Clock now, Work work) {
    std::vector<double> times;
    for (const double start = now(); times.size() < 3 || now() < start + 0.1;)
        times.push_back(secondsFor(photographs, now, work));
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void compare(benchmark::State& state, const fs::path& file, const Photographs& photographs) {
    const haarvest::Detector detector(haarvest::io::loadCascade(file, {.restoreAltTree = false}));
    cv::CascadeClassifier classifier(file);
    std::vector<cv::Rect> boxes;
    // OpenCV's first call sets up more than later ones.
    classifier.detectMultiScale(photographs[0], boxes, 3);
    std::vector<std::vector<cv::Rect>> expected;
    const double theirs = secondsFor(photographs, processorSeconds, [&](const cv::Mat& image) {
        classifier.detectMultiScale(image, expected.emplace_back());
    });
    for (std::size_t i = 0; i < photographs.size(); ++i) {
        detector.detectMultiScale(photographs[i], boxes);
        if (boxes != expected[i]) return state.SkipWithError("the boxes differ from OpenCV's");
    }
    const auto alone = [&](bool openCv) {
        return medianSecondsFor(photographs, processorSeconds, [&](const cv::Mat& image) {
            benchmark::DoNotOptimize(detector.detect(image, {.threads = 1, .openCv = openCv}));
        });
    };
    const auto withThreads = [&](int threads) {
        haarvest::Detector::Workspace workspace;
        return medianSecondsFor(photographs, wallSeconds, [&](const cv::Mat& image) {
            benchmark::DoNotOptimize(
                detector.detect(image, {.threads = threads, .openCv = true}, workspace).size());
        });
    };
    for ([[maybe_unused]] const auto iteration : state) {
        const double ours = alone(true);
        state.SetIterationTime(ours);
        state.counters["speedup"] = theirs / ours;
        if (haarvest::detail::isSupported(haarvest::Isa::avx2)) {
            const haarvest::Isa chosen = haarvest::detail::chosenIsa().exchange(haarvest::Isa::avx2);
            state.counters["avx2"] = theirs / alone(true);
            haarvest::detail::chosenIsa() = chosen;
        }
        state.counters["default"] = alone(false) / ours;
        state.counters["threads2"] = withThreads(1) / withThreads(2);
    }
}

/// The average precision on cmu-mit when detections are ranked by their scores, and by their neighbours.
void rank(benchmark::State& state, const fs::path& file, bool restoreAltTree) {
    const haarvest::Detector detector(haarvest::io::loadCascade(file, {.restoreAltTree = restoreAltTree}));
    // This model draws its boxes closer round the face.
    const char* const truth =
        file.stem() == "lbpcascade_frontalface_improved" ? "test-tight.txt" : "test.txt";
    const std::vector<haarvest::io::Scene> scenes =
        haarvest::io::readScenes(support::dataRoot() / "data/cmu-mit" / truth);
    for ([[maybe_unused]] const auto iteration : state) {
        haarvest::Evaluation byScore;
        haarvest::Evaluation byNeighbors;
        for (const haarvest::io::Scene& scene : scenes) {
            std::vector<haarvest::Detection> found =
                detector.detect(haarvest::io::readImage(scene.file), {.all = true});
            byScore.add(found, scene.boxes);
            for (haarvest::Detection& one : found) one.score = one.neighbors;
            byNeighbors.add(found, scene.boxes);
        }
        state.counters = {{"apScore", byScore.averagePrecision()},
                          {"apNeighbors", byNeighbors.averagePrecision()},
                          {"recallScore", byScore.recallAt(10)},
                          {"recallNeighbors", byNeighbors.recallAt(10)}};
    }
}

void addRanking(const fs::path& file) {
    const std::string name = "ranking/" + file.stem().string();
    if (name.find("frontalface") == std::string::npos) return;
    for (const bool restore : {true, false}) {
        if (!restore && !name.ends_with("alt_tree")) continue;
        benchmark::RegisterBenchmark((restore ? name : name + "/chain").c_str(), rank, file, restore)
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond);
    }
}

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (support::dataRoot().empty()) {
        std::cerr << "HAARVEST_DATA is not set\n";
        return 1;
    }
    cv::setNumThreads(1);
    const std::vector<Photographs> sets = photographSets();
    for (const fs::path& file : support::stockCascades()) {
        for (const Photographs& photographs : sets) {
            const std::string name = "speed/" + file.stem().string() + "/" +
                                     std::to_string(photographs[0].cols) + "x" +
                                     std::to_string(photographs[0].rows);
            benchmark::RegisterBenchmark(name.c_str(), compare, file, photographs)
                ->UseManualTime()
                ->Iterations(1)
                ->Unit(benchmark::kMillisecond);
        }
    }
    for (const fs::path& file : support::stockCascades()) addRanking(file);
    benchmark::AddCustomContext("instruction set", std::string(haarvest::isaName(haarvest::activeIsa())));
    benchmark::RunSpecifiedBenchmarks();
}
