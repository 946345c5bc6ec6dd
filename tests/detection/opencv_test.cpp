#include <algorithm>
#include <filesystem>
#include <haarvest/detection/detector.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/image_file.hpp>
#include <opencv2/core.hpp>
#include <opencv2/objdetect.hpp>
#include <string>
#include <support/data.hpp>
#include <support/isa.hpp>
#include <support/temp_dir.hpp>
#include <support/textures.hpp>
#include <vector>

namespace fs = std::filesystem;
using haarvest::Detector;
using haarvest::GrayImage;
using haarvest::detail::Random;

namespace {

haarvest::io::AnyCascade loadAsOpenCvDoes(const fs::path& file) {
    return haarvest::io::loadCascade(file, {.restoreAltTree = false});
}

cv::Mat matOf(GrayImage& image) {
    return {image.height(), image.width(), CV_8U, image.row(0)};
}

struct Arguments {
    double scaleFactor = 1.1;
    cv::Size minSize{};
    cv::Size maxSize{};
};

/// Compares raw windows with their last scores, and groups with their sizes. Returns the number of raw
/// windows.
std::size_t compare(const Detector& ours, cv::CascadeClassifier& theirs, const cv::Mat& image,
                    Arguments with) {
    cv::setNumThreads(1);
    std::vector<cv::Rect> raw;
    std::vector<cv::Rect> groups;
    std::vector<int> levels;
    std::vector<int> sizes;
    std::vector<double> weights;
    theirs.detectMultiScale(image, raw, levels, weights, with.scaleFactor, 0, 0, with.minSize, with.maxSize,
                            true);
    theirs.detectMultiScale(image, groups, sizes, with.scaleFactor, 2, 0, with.minSize, with.maxSize);
    support::forEachIsa([&] {
        std::vector<cv::Rect> boxes;
        std::vector<int> counts;
        std::vector<double> scores;
        ours.detectMultiScale(image, boxes, counts, scores, with.scaleFactor, 0, 0, with.minSize,
                              with.maxSize, true);
        REQUIRE(boxes.size() == raw.size());
        REQUIRE((boxes == raw));
        REQUIRE((counts == levels));
        REQUIRE((scores == weights));
        ours.detectMultiScale(image, boxes, counts, with.scaleFactor, 2, 0, with.minSize, with.maxSize);
        REQUIRE((boxes == groups));
        REQUIRE((counts == sizes));
    });
    return raw.size();
}

struct ShortCascade {
    explicit ShortCascade(const fs::path& file) : ours(shorten(file)), theirs(folder / "short.xml") {}

    [[nodiscard]] haarvest::io::AnyCascade shorten(const fs::path& file) const {
        haarvest::io::AnyCascade model = loadAsOpenCvDoes(file);
        std::visit([](auto& held) { held.cascade = held.cascade.branch(2); }, model);
        haarvest::io::saveCascade(folder / "short.xml", model);
        return model;
    }

    support::TempDir folder;
    Detector ours;
    cv::CascadeClassifier theirs;
};

}  // namespace

TEST_CASE("every stock cascade, cut to three stages, gives OpenCV's boxes at odd sizes and with any limits") {
    Random random(1);
    for (const fs::path& file : support::stockCascades()) {
        ShortCascade cascade(file);
        std::size_t windows = 0;
        for (int trial = 0; trial < 12; ++trial) {
            const auto [width, height] = cascade.ours.window();
            const int spare = trial == 0 ? 600 : trial < 3 ? 30 : 90;
            GrayImage image = support::texturedImage({width + random.between(spare / 2, spare),
                                                      height + random.between(0, trial == 0 ? 12 : spare)},
                                                     random.next());
            Arguments with{random.uniform(1.05, 1.6)};
            if (trial % 2 == 1) with.minSize = {random.between(0, 2 * width), random.between(0, 2 * height)};
            if (trial % 3 == 2) with.maxSize = {random.between(0, 3 * width), random.between(0, 3 * height)};
            CAPTURE(file, trial, image.width(), image.height(), with.scaleFactor);
            windows += compare(cascade.ours, cascade.theirs, matOf(image), with);
        }
        CAPTURE(file);
        CHECK(windows > 0);
    }
}

TEST_CASE("a colour image of many tiles gives OpenCV's boxes on any number of threads") {
    ShortCascade cascade(support::stockCascade("haarcascades/haarcascade_frontalface_alt.xml"));
    std::vector<GrayImage> planes;
    planes.reserve(3);
    for (std::uint64_t seed = 0; seed < 3; ++seed)
        planes.push_back(support::texturedImage({1111, 201}, 10 * seed));
    cv::Mat image;
    cv::merge(std::vector{matOf(planes[0]), matOf(planes[1]), matOf(planes[2])}, image);
    std::vector<cv::Rect> expected;
    cv::setNumThreads(1);
    cascade.theirs.detectMultiScale(image, expected, 1.45, 0);
    REQUIRE(expected.size() > 1000);

    // A stage limit must act as the cut did.
    const Detector whole(
        loadAsOpenCvDoes(support::stockCascade("haarcascades/haarcascade_frontalface_alt.xml")));
    for (const int threads : {1, 2, 5}) {
        std::vector<cv::Rect> boxes;
        for (const auto& [box, neighbors, score] : whole.detect(image, {.scaleFactor = 1.45,
                                                                        .minNeighbors = 0,
                                                                        .threads = threads,
                                                                        .stageLimit = 3,
                                                                        .openCv = true})) {
            boxes.emplace_back(box.x, box.y, box.width, box.height);
        }
        CHECK((boxes == expected));
    }
}

TEST_CASE("whole stock and wild cascades give OpenCV's boxes on a photograph") {
    SKIP_WITHOUT_DATA();
    GrayImage image = haarvest::resize(
        haarvest::io::readImage(support::dataRoot() / "data/cmu-mit/newtest/audrybt1.png"), {141, 203});
    std::vector<fs::path> files = support::stockCascades();
    for (const fs::path& file :
         support::filesIn(support::dataRoot() / "wild", {"cascades-new", "cascades-old"})) {
        const std::string name = file.filename();
        if (!name.starts_with("hog-") && !name.starts_with("tree-") && !name.starts_with("git-"))
            files.push_back(file);
    }
    std::size_t windows = 0;
    for (const fs::path& file : files) {
        CAPTURE(file);
        cv::CascadeClassifier theirs(file);
        windows += compare(Detector(loadAsOpenCvDoes(file)), theirs, matOf(image), {});
    }
    CHECK(windows > 100);
}

TEST_CASE("detectMultiScale takes OpenCV's call shapes") {
    ShortCascade cascade(support::stockCascade("lbpcascades/lbpcascade_frontalface.xml"));
    GrayImage image = support::texturedImage({90, 70}, 3);
    std::vector<cv::Rect> expected;
    std::vector<int> expectedLevels;
    std::vector<double> expectedWeights;
    cv::setNumThreads(1);
    cascade.theirs.detectMultiScale(matOf(image), expected, expectedLevels, expectedWeights, 1.1, 3, 0,
                                    {30, 30}, {}, true);
    REQUIRE_FALSE(expected.empty());

    std::vector<cv::Rect> boxes;
    std::vector<int> levels;
    std::vector<double> weights;
    cascade.ours.detectMultiScale(matOf(image), boxes, levels, weights, 1.1, 3, 0, cv::Size(30, 30),
                                  cv::Size(), true);
    CHECK(boxes == expected);
    CHECK(levels == expectedLevels);
    CHECK(weights == expectedWeights);

    std::vector<haarvest::Rect> own;
    cascade.ours.detectMultiScale(image, own, 1.1, 3, cv::CASCADE_SCALE_IMAGE, {30, 30});
    CHECK(own.size() == expected.size());
    cascade.ours.detectMultiScale(GrayImage({10, 10}), own);
    CHECK(own.empty());
}
