// Models that OpenCV 4 cannot run, and so cannot be compared with it.

#include <cstdlib>
#include <haarvest/detection/detector.hpp>
#include <haarvest/detection/evaluation.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/training_data.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/temp_dir.hpp>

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
    SKIP_WITHOUT_DATA();
    const char* const trainer = std::getenv("HAARVEST_TRAINCASCADE");
    if (trainer == nullptr) {
        std::puts("SKIPPED: HAARVEST_TRAINCASCADE does not name opencv_traincascade");
        return;
    }
    const support::TempDir folder;
    const auto positives = support::dataRoot() / "data/faces24/train-faces.vec";
    const std::string command = detail::concat(
        "cd ", support::dataRoot() / "data/backgrounds", " && ", std::filesystem::path(trainer), " -data ",
        folder.path(), " -bg bg.txt -vec ", positives,
        " -numPos 1500 -numNeg 1000 -numStages 6 -w 24 -h 24 -featureType HOG -minHitRate 0.98 > ",
        folder / "log");
    REQUIRE(std::system(command.c_str()) == 0);

    // The last stage began with 1500 of the first `consumed` positives, and its last row has its hit rate.
    const std::string log = support::readFile(folder / "log");
    const int consumed = std::stoi(log.substr(log.find("1500 :", log.rfind("POS count")) + 6));
    const double hitRate = std::stod(log.substr(log.find('|', log.rfind("\n|") + 2) + 1));
    const Detector detector(io::loadCascade(folder / "cascade.xml"));
    const std::vector<GrayImage> patches = io::readVec(positives, {24, 24});
    double accepted = 0;
    for (const GrayImage& patch : std::span(patches).first(static_cast<std::size_t>(consumed))) {
        accepted +=
            detector.detect(patch, {.minNeighbors = 0, .threads = 1, .scales = {1}, .openCv = true}).empty()
                ? 0
                : 1;
    }
    CHECK(accepted / consumed == Approx(1500 * hitRate / consumed).margin(0.01));
    CHECK(accepted / consumed < 0.95);
}
