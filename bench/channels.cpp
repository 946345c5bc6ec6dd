// The channel detector on each set of marked photographs in HAARVEST_DATA/data/scenes: trained with no
// settings on train.json, then scored and timed on test.json. Arguments name the sets; the default is all.
//
// HAARVEST_PEER is a command that prints the milliseconds that a peer takes for one picture, such as
// "python bench/yolo.py nano.onnx". It runs just before each timing. HAARVEST_MODELS names a folder in which
// models are kept, and from which they are then loaded in place of training.

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <haarvest/haarvest.hpp>
#include <haarvest/io.hpp>
#include <haarvest/training/train.hpp>
#include <limits>
#include <string>
#include <support/data.hpp>
#include <vector>

using namespace haarvest;
namespace fs = std::filesystem;

namespace {

template <class Work>
double secondsOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// 0 without a peer.
double peerMilliseconds() {
    const char* command = std::getenv("HAARVEST_PEER");
    std::FILE* output = command == nullptr ? nullptr : popen(command, "r");
    if (output == nullptr) return 0;
    std::array<char, 64> line{};
    const bool read = std::fgets(line.data(), line.size(), output) != nullptr;
    return pclose(output) == 0 && read ? std::strtod(line.data(), nullptr) : 0;
}

/// On one thread: the mean over the pictures of the best of five searches.
double millisecondsFor(const Detector& detector, const std::vector<Image>& pictures) {
    Detector::Workspace workspace;
    double sum = 0;
    for (const Image& picture : pictures) {
        double best = std::numeric_limits<double>::max();
        for (int run = 0; run < 5; ++run)
            best = std::min(best, secondsOf([&] {
                                static_cast<void>(detector.detectLabeled(picture, {.threads = 1}, workspace));
                            }));
        sum += best;
    }
    return 1000 * sum / static_cast<double>(pictures.size());
}

/// A 1920x1080 frame that is tiled with the pictures.
Image frameOf(const std::vector<Image>& pictures) {
    Image frame({1920, 1080}, PixelFormat::rgb);
    std::size_t next = 0;
    for (int top = 0, height = 0; top < 1080; top += height) {
        height = 1080 - top;
        for (int left = 0; left < 1920;) {
            const Image& picture = pictures[next++ % pictures.size()];
            if (picture.format() != PixelFormat::rgb) continue;
            const int width = std::min(picture.size().width, 1920 - left);
            height = std::min(height, picture.size().height);
            for (int y = 0; y < height; ++y)
                std::copy_n(picture.row(y), 3 * width, frame.row(top + y) + 3 * left);
            left += width;
        }
    }
    return frame;
}

void run(const fs::path& folder) {
    const char* kept = std::getenv("HAARVEST_MODELS");
    const fs::path file = kept == nullptr ? fs::path() : kept / folder.filename() += ".haarvest";
    TrainedModel trained;
    double seconds = 0;
    if (fs::exists(file)) {
        trained.model = io::loadModel(file);
    } else {
        seconds = secondsOf([&] {
            trained =
                train(io::trainingSetOf(io::readPositives({folder / "train.json"}, {.allClasses = true})));
        });
        if (kept != nullptr) io::saveModel(file, trained.model);
    }
    const Detector detector(trained.model);
    ClassEvaluation loose(detector.labels().size());
    ClassEvaluation tight(detector.labels().size(), 0.75);
    ClassEvaluation printed = loose;
    std::vector<Image> pictures;
    for (const io::Scene& scene : io::readScenes(folder / "test.json", {.allClasses = true})) {
        const Image& picture = pictures.emplace_back(io::readColorImage(scene.file));
        const std::vector<int> classes = classesAmong(detector.labels(), scene.labels, scene.boxes.size());
        for (ClassEvaluation* evaluation : {&loose, &tight, &printed})
            evaluation->add(detector.detectLabeled(picture, {.all = evaluation != &printed}), scene.boxes,
                            classes, scene.ignored);
    }
    double printedF1 = 0;
    double bestF1 = 0;
    for (std::size_t label = 0; label < detector.labels().size(); ++label) {
        printedF1 +=
            printed.classes()[label].curve().back().f1() / static_cast<double>(detector.labels().size());
        bestF1 += loose.classes()[label].best().f1() / static_cast<double>(detector.labels().size());
    }
    const double peer = peerMilliseconds();
    const double own = millisecondsFor(detector, pictures);
    std::printf("| %s | %.3f | %.2f | %.2f | %.2f | %.2f | %.0f | %.2f | %.1f | %.1f | %.0f |\n",
                folder.filename().c_str(), loose.averagePrecision(), tight.averagePrecision(),
                trained.report.averagePrecision.value_or(0), printedF1, bestF1, seconds, own, peer,
                peer / own, millisecondsFor(detector, {frameOf(pictures)}));
    std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<fs::path> folders;
    for (int i = 1; i < argc; ++i) folders.push_back(support::dataRoot() / "data/scenes" / argv[i]);
    if (folders.empty()) folders = support::filesIn(support::dataRoot() / "data", {"scenes"});
    std::puts(
        "| Set | AP | AP at 0.75 | Report's AP | F1 | Best F1 | Training s | Search ms | Peer ms | Ratio | "
        "1920x1080 ms |");
    std::puts("|---|---|---|---|---|---|---|---|---|---|---|");
    for (const fs::path& folder : folders) run(folder);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("\nPeak memory: %ld MiB\n", usage.ru_maxrss / 1024);
}
