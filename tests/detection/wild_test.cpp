// Models that OpenCV 4 cannot run, and so cannot be compared with it.

#include <cstdint>
#include <haarvest/detection/detector.hpp>
#include <haarvest/detection/evaluation.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/training_data.hpp>
#include <haarvest/io/vec_file.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/temp_dir.hpp>
#include <support/textures.hpp>
#include <support/traincascade.hpp>
#include <vector>

using namespace haarvest;

namespace {

/// The share of the objects in the first scenes of a list that are found before the tenth false alarm.
double recallOf(const io::AnyCascade& model, const char* list, std::size_t scenes, double minOverlap = 0.5) {
    const Detector detector(model);
    const std::vector<io::Scene> all = io::readScenes(support::dataRoot() / list);
    Evaluation evaluation(minOverlap);
    for (const io::Scene& scene : std::span(all).first(scenes)) {
        evaluation.add(detector.detect(io::readImage(scene.file), {.minNeighbors = 1}), scene.boxes);
    }
    return evaluation.recallAt(10);
}

}  // namespace

TEST_CASE("the stock tree of stages finds far more faces with its links than as a chain") {
    SKIP_WITHOUT_DATA();
    const auto file = support::stockCascade("haarcascades/haarcascade_frontalface_alt_tree.xml");
    const double tree = recallOf(io::loadCascade(file), "data/cmu-mit/test.txt", 20);
    const double chain =
        recallOf(io::loadCascade(file, {.restoreAltTree = false}), "data/cmu-mit/test.txt", 20);
    CHECK(tree > chain + 0.15);
}

TEST_CASE("a HOG cascade that somebody trained on cars finds cars") {
    SKIP_WITHOUT_DATA();
    const io::AnyCascade model = io::loadCascade(support::dataRoot() / "wild/cascades-new/hog-car-48x24.xml");
    CHECK(recallOf(model, "data/uiuc-cars/test-single.txt", 170, 0.4) > 0.8);
}

TEST_CASE("a HOG cascade from opencv_traincascade accepts the share of positives that its log reports") {
    std::vector<GrayImage> patches;
    for (std::uint64_t seed = 100; patches.size() < 700; seed += 3) {
        GrayImage& patch = patches.emplace_back(support::texturedImage({24, 24}, seed));
        for (int y = 8; y < 16; ++y) {
            for (int x = 8; x < 16; ++x) patch(x, y) = static_cast<std::uint8_t>(patch(x, y) * 7 / 8 + 31);
        }
    }
    const support::TempDir folder;
    io::writeVec(folder / "objects.vec", patches);
    support::writeBackgrounds(
        folder, std::vector{support::texturedImage({400, 300}, 1), support::texturedImage({400, 300}, 5)});
    support::traincascadeOutput(
        folder, "hit-rates",
        "-bg bg.txt -vec objects.vec -numPos 500 -numNeg 300 -numStages 4 -w 24 -h 24 "
        "-featureType HOG -minHitRate 0.97",
        {"cascade.xml", "log"});

    // The last stage began with 500 of the first `consumed` positives, and its last row has its hit rate.
    const std::string log = support::readFile(folder / "hit-rates/log");
    const int consumed = std::stoi(log.substr(log.find("500 :", log.rfind("POS count")) + 5));
    const double hitRate = std::stod(log.substr(log.find('|', log.rfind("\n|") + 2) + 1));
    const Detector detector(io::loadCascade(folder / "hit-rates/cascade.xml"));
    double accepted = 0;
    for (const GrayImage& patch : std::span(patches).first(static_cast<std::size_t>(consumed))) {
        accepted +=
            detector.detect(patch, {.minNeighbors = 0, .threads = 1, .scales = {1}, .openCv = true}).empty()
                ? 0
                : 1;
    }
    CHECK(accepted / consumed == Approx(500 * hitRate / consumed).margin(0.01));
    CHECK(accepted / consumed < 0.95);
}
