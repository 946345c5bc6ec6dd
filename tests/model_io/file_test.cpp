#include <algorithm>
#include <filesystem>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/model_summary.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <limits>
#include <opencv2/objdetect.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/noise.hpp>
#include <support/temp_dir.hpp>
#include <tuple>
#include <vector>

#include "models.hpp"

using namespace haarvest;
using io::CascadeFormat;
using models::replaced;
namespace fs = std::filesystem;

namespace {

const std::string newXml = R"(<?xml version="1.0"?>
<opencv_storage>
<anything>
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>10</height>
  <width>12</width>
  <stages><_>
    <stageThreshold>-1.5</stageThreshold>
    <weakClassifiers>
      <_><internalNodes>0 -1 1 1.6915600746870041e-002</internalNodes><leafValues>-1. 0.1</leafValues></_>
      <_><internalNodes>0 1 0 0.25
                        -1 -2 1 -3</internalNodes><leafValues>1 2 3</leafValues></_>
    </weakClassifiers></_></stages>
  <features>
    <_><rects><_>0 0 4 10 -1.</_><_>2 0 2 10 2.</_></rects></_>
    <_><rects><_>5 1 4 3 -1.</_><_>5 1 2 3 2.</_></rects><tilted>1</tilted></_>
  </features></anything>
</opencv_storage>
)";

const std::string oldXml = R"(<?xml version="1.0"?>
<opencv_storage>
<anything type_id="opencv-haar-classifier"><size>12 10</size>
  <stages><_><trees>
    <_><_><feature><rects><_>5 1 4 3 -1.</_><_>5 1 2 3 2.</_></rects><tilted>1</tilted></feature>
      <threshold>1.6915600746870041e-002</threshold><left_val>-1.</left_val><right_val>0.1</right_val></_></_>
    <_><_><feature><rects><_>0 0 4 10 -1.</_><_>2 0 2 10 2.</_></rects><tilted>0</tilted></feature>
      <threshold>0.25</threshold><left_val>1</left_val><right_node>1</right_node></_>
       <_><feature><rects><_>5 1 4 3 -1.</_><_>5 1 2 3 2.</_></rects><tilted>1</tilted></feature>
      <threshold>-3</threshold><left_val>2</left_val><right_val>3</right_val></_></_></trees>
    <stage_threshold>-1.5</stage_threshold><parent>-1</parent><next>-1</next></_></stages></anything>
</opencv_storage>
)";

/// What both texts describe.
ImageCascade<HaarFeature> smallModel() {
    const HaarFeature upright{{{{{0, 0, 4, 10}, -1}, {{2, 0, 2, 10}, 2}}}, false};
    const HaarFeature tilted{{{{{5, 1, 4, 3}, -1}, {{5, 1, 2, 3}, 2}}}, true};
    ImageCascade<HaarFeature> model{{}, {12, 10}};
    model.cascade.add({{{{{tilted, 1.6915600746870041e-2F}}, {-1, 0.1F}},
                        {{{upright, 0.25, {}, 0, 1}, {tilted, -3, {}, -1, -2}}, {1, 2, 3}}},
                       -1.5F});
    return model;
}

bool loadsAs(const std::string& bytes, const io::AnyCascade& model) {
    return io::parseCascade(bytes) == model;
}

/// Also checks that loading gives the model back.
CascadeFormat roundTrip(const io::AnyCascade& model, std::optional<CascadeFormat> format = {}) {
    const support::TempDir folder;
    const CascadeFormat written = io::saveCascade(folder / "model", model, format);
    CHECK((io::loadCascade(folder / "model") == model));
    CHECK(loadsAs(support::readFile(folder / "model"), model));
    return written;
}

GrayImage blobs() {
    return haarvest::resize(support::noiseImage({20, 20}, 1), {100, 100});
}

/// The windows that OpenCV accepts in `blobs`, each with its last stage's sum.
std::vector<std::tuple<int, int, int, double>> openCvWindows(const fs::path& path) {
    GrayImage noise = blobs();
    std::vector<cv::Rect> boxes;
    std::vector<int> levels;
    std::vector<double> sums;
    cv::CascadeClassifier(path.string())
        .detectMultiScale(cv::Mat(100, 100, CV_8U, noise.row(0)), boxes, levels, sums, 100, 0, 0, {}, {},
                          true);
    std::vector<std::tuple<int, int, int, double>> windows(boxes.size());
    for (std::size_t at = 0; at < boxes.size(); ++at)
        windows[at] = {boxes[at].x, boxes[at].y, levels[at], sums[at]};
    return windows;
}

template <class F>
void checkOpenCvReads(const char* stock, CascadeFormat format) {
    INFO(stock);
    ImageCascade<F> model = io::loadCascade<F>(support::stockCascade(stock));
    model.cascade = model.cascade.branch(1);
    model.objectBox = {1, 2, 8, 9};
    const support::TempDir folder;
    io::saveCascade(folder / "model.xml", model, format);
    const auto windows = openCvWindows(folder / "model.xml");
    REQUIRE(windows.size() > 10);
    const GrayImage noise = blobs();
    PreparationOf<F> prepared;
    prepared.assign(noise);
    for (const auto& [x, y, level, sum] : windows) {
        const auto window = prepared.window({x, y, model.window.width, model.window.height});
        CHECK(level == 2);
        CHECK(model.cascade.accepts(window));
        CHECK(model.cascade[1].score(window) == sum);
    }
}

struct Pixel {
    int x = 0;
    int y = 0;
    static constexpr std::string_view featureName = "pixel";

    int operator()(GrayView window) const { return window(x, y); }
    template <class Archive>
    void serialize(Archive& archive) {
        archive(x, y);
    }
    friend bool operator==(const Pixel&, const Pixel&) = default;
};

}  // namespace

TEST_CASE("both XML formats are read with OpenCV's rounding and numbering") {
    CHECK(loadsAs(newXml, smallModel()));
    CHECK(loadsAs(oldXml, smallModel()));
    CHECK(loadsAs(replaced(oldXml, "<parent>-1</parent><next>-1</next>", ""), smallModel()));
}

TEST_CASE("XML as editors and Windows save it gives the same model") {
    std::string crlf;
    for (const char letter : newXml) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
    std::string utf16 = "\xFF\xFE";
    for (const char letter : crlf) utf16 += {letter, '\0'};
    for (const std::string& variant :
         {crlf, utf16, "\xEF\xBB\xBF" + newXml, "\n\n" + newXml + "\x1A",
          replaced(newXml, "<opencv_storage>", "<!-- \xA9 A -- B & <C> --><opencv_storage><!-- D -->"),
          replaced(newXml, "1 2 3</leaf", "+1\t2 <!-- last --> 3</leaf")}) {
        CHECK(loadsAs(variant, smallModel()));
    }
}

TEST_CASE("a damaged model is refused with its cause") {
    const std::vector<std::tuple<std::string, std::string, std::string, std::string>> cases = {
        {newXml, "BOOST", "SVM", "line 4: the stage type is 'SVM'"},
        {newXml, "HAAR", "SIFT", "line 5: the feature type is 'SIFT'"},
        {newXml, "<height>10</height>", "", "<anything> has no <height>"},
        {newXml, ">12<", ">257<", "the window is 257x10"},
        {newXml, ">12<", ">99999999999<", "line 7: width is '99999999999'"},
        {newXml, "-1.5", "-1,5", "line 9: stageThreshold is '-1,5'"},
        {newXml, "-1.5", "nan", "stageThreshold is not finite"},
        {newXml, "0.25", "1e39", "line 12: a node's threshold is not finite"},
        {newXml, "-2 1 -3", "-2 2 -3", "line 13: a node uses feature 2, but there are only 2"},
        {newXml, "-2 1 -3", "-2 -1 -3", "a node's feature index is '-1'"},
        {newXml, "-2 1 -3", "-2 1", "a node's threshold is missing"},
        {newXml, "-1 -2 1", "1 -2 1", "stage 0, tree 1: node 1 links to node 1"},
        {newXml, "0 -1 1", "0 -7 1", "links to leaf 7"},
        {newXml, "1 2 3</leaf", "1 2</leaf", "has 2 leaves instead of 3"},
        {newXml, "2 0 2 10 2.", "2 1 2 10 2.", "does not fit the 12x10 window"},
        {newXml, "5 1 4 3", "2 1 4 3", "does not fit the 12x10 window"},
        {newXml, "5 1 4 3", "5 4 4 3", "does not fit the 12x10 window"},
        {newXml, "2 0 2 10 2.", "2 0 2 10 2. 5", "surplus value, '5'"},
        {newXml, "</rects>", "<_>0 0 1 1 1</_><_>0 0 1 1 1</_></rects>", "more than three rectangles"},
        {newXml, "<stages>", "<haarvest><version>2</version></haarvest><stages>", "later release"},
        {newXml, "</features></anything>\n</opencv_storage>", "", "damaged or cut short"},
        {oldXml, "<right_node>1", "<right_node>0", "right_node must be a later node"},
        {oldXml, "<right_node>1", "<right_node>2", "links to node 2"},
        {oldXml, "<left_val>1</left_val>", "", "has no <left_val>"},
        {oldXml, "-1</parent><next>-1", "0</parent><next>1", "stage 0 has the parent 0"},
        {oldXml, "<next>-1", "<next>0", "next sibling"},
        {oldXml, "12 10", "12", "the window's height is missing"}};
    for (const auto& [text, old, with, cause] : cases) {
        CHECK_THROWS_WITH(io::parseCascade(replaced(text, old, with)), mentions(cause));
    }
}

TEST_CASE("other kinds of file are named") {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"%YAML:1.0\n---\ncascade:\n", "YAML"},
        {"{\n \"cascade\": {\"stageType\": \"BOOST\"}}", "JSON"},
        {std::string("\x1F\x8B\x08\0\0", 5), "gzip"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=utf-8>", "web page"},
        {"<annotation/>", "root element is 'annotation'"},
        {"<opencv_storage><camera><rows>3</rows></camera></opencv_storage>", "'camera', which has no stages"},
        {"<opencv_storage><params><stageType/></params></opencv_storage>", "give the directory"},
        {std::string("\x89PNG\0\0", 6), "not text"},
        {"404: Not Found", "no XML"},
        {" \n", "is empty"}};
    const support::TempDir folder;
    for (const auto& [bytes, cause] : cases) {
        CHECK_THROWS_WITH(io::parseCascade(bytes), mentions(cause));
        CHECK_THROWS_WITH(io::loadCascade(folder.write("m.xml", bytes)),
                          mentions("m.xml: ") && mentions(cause));
    }
    CHECK_THROWS_WITH(io::loadCascade<LbpFeature>(folder.write("m.xml", newXml)),
                      mentions("has HAAR features, not LBP"));
    CHECK_THROWS_WITH(io::parseCascade(newXml, {.window = {24, 24}}), mentions("is 12x10, not the 24x24"));
}

TEST_CASE("a model with any one byte changed is refused, or can be run") {
    const Patch<HaarFeature> patch(support::noiseImage({12, 10}, 2));
    int refused = 0;
    int run = 0;
    detail::Random random(3);
    for (int trial = 0; trial < 4000; ++trial) {
        std::string text = trial % 2 == 0 ? newXml : oldXml;
        text[random.below(text.size())] = "0123456789- <e."[random.below(15)];
        try {
            const auto model = std::get<ImageCascade<HaarFeature>>(io::parseCascade(text));
            if (model.window != Size{12, 10}) continue;
            REQUIRE(std::isfinite(model.cascade[0].score(patch)));
            ++run;
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 1000);
    CHECK(run > 200);
}

TEST_CASE("a model past a limit is neither saved nor loaded") {
    ImageCascade<HaarFeature> model = smallModel();
    while (model.cascade.size() <= io::detail::maxStages) model.cascade.add(model.cascade[0]);
    const support::TempDir folder;
    CHECK_THROWS_WITH(io::saveCascade(folder / "m", model), mentions("limit of 4096 stages"));
    CHECK_THROWS_WITH(io::parseCascade(io::detail::newXmlText(model)), mentions("limit of 4096 stages"));
    CHECK_THROWS_WITH(io::parseCascade(io::detail::oldXmlText(model)), mentions("limit of 4096 stages"));
    std::string nodes;
    for (std::size_t node = 0; node <= io::detail::maxNodesInTree; ++node) nodes += "0 0 0 0 ";
    CHECK_THROWS_WITH(io::parseCascade(replaced(newXml, "0 1 0 0.25", nodes)),
                      mentions("65536 nodes in a tree"));
    fs::resize_file(folder.write("large.xml", newXml), io::detail::maxModelBytes + 1);
    CHECK_THROWS_WITH(io::loadCascade(folder / "large.xml"), mentions("limit of 128 MiB"));
}

TEST_CASE("every format gives back the very model") {
    const Size window{32, 20};
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        auto haar = models::randomChain(HaarPool(window, HaarSet::all), window, seed);
        haar.objectBox = {1, 2, 20, 15};
        haar.minContrast = 1 / 3.0;
        for (const io::AnyCascade& model :
             std::vector<io::AnyCascade>{haar, models::randomChain(LbpPool(window), window, seed),
                                         models::randomChain(HogPool(window), window, seed)}) {
            CHECK(roundTrip(model) == CascadeFormat::openCv);
            roundTrip(model, CascadeFormat::haarvest);
        }
        CHECK(roundTrip(models::forked(haar)) == CascadeFormat::haarvest);
        roundTrip(models::forked(haar), CascadeFormat::openCvOld);
    }
}

TEST_CASE("what OpenCV would misread or refuse is saved in our format") {
    const auto withStage = [](std::vector<Tree<HaarFeature>> trees) {
        ImageCascade<HaarFeature> model{{}, {12, 10}};
        model.cascade.add({std::move(trees), 0});
        return model;
    };
    const HaarFeature feature = smallModel().cascade[0].trees[0].nodes[0].feature;
    const auto swapped = withStage({{{{feature, 0.5, {}, -1, 0}}, {1, 2}}});
    const support::TempDir folder;
    for (const auto& model :
         {ImageCascade<HaarFeature>{{}, {12, 10}}, withStage({}), withStage({{{}, {1}}}), swapped,
          withStage({{{{feature, std::numeric_limits<double>::infinity()}}, {1, 2}}})}) {
        CHECK(roundTrip(model) == CascadeFormat::haarvest);
        CHECK_THROWS_AS(io::saveCascade(folder / "m.xml", model, CascadeFormat::openCv),
                        std::invalid_argument);
    }
    CHECK_FALSE(fs::exists(folder / "m.xml"));
    io::saveCascade(folder / "m.xml", swapped);
    CHECK_THROWS_AS(cv::CascadeClassifier((folder / "m.xml").string()), cv::Exception);

    CHECK(loadsAs(io::detail::newXmlText(swapped), withStage({{{{feature, 0.5}}, {1, 2}}})));
    CHECK(roundTrip(withStage({{{{feature, 0.1}}, {1e-300, 1 / 3.0}}})) == CascadeFormat::openCv);
}

TEST_CASE("a file named .xml is XML, even if OpenCV's format cannot hold the model") {
    ImageCascade<HaarFeature> tree = smallModel();
    tree.cascade.add(tree.cascade[0], noStage);
    const support::TempDir folder;
    CHECK(io::saveCascade(folder / "m.xml", tree) == CascadeFormat::haarvest);
    CHECK(pugi::xml_document().load_file((folder / "m.xml").c_str()).status == pugi::status_ok);
    CHECK((io::loadCascade<HaarFeature>(folder / "m.xml") == tree));
}

TEST_CASE("a model on a custom feature is saved and loaded by its type") {
    const auto model = models::randomChain(std::vector<Pixel>{{1, 2}, {3, 0}}, {4, 4}, 1);
    const support::TempDir folder;
    CHECK(io::saveCascade(folder / "m", model) == CascadeFormat::haarvest);
    CHECK((io::loadCascade<Pixel>(folder / "m") == model));
    CHECK_THROWS_WITH(io::loadCascade(folder / "m"), mentions("custom features"));
    CHECK(io::describeModel(folder / "m")->featureType == "pixel");
}

TEST_CASE("OpenCV runs what we write as we run the model") {
    for (const CascadeFormat format : {CascadeFormat::openCv, CascadeFormat::openCvOld}) {
        checkOpenCvReads<HaarFeature>("haarcascades/haarcascade_frontalface_default.xml", format);
        checkOpenCvReads<HaarFeature>("haarcascades/haarcascade_eye_tree_eyeglasses.xml", format);
    }
    checkOpenCvReads<LbpFeature>("lbpcascades/lbpcascade_frontalface.xml", CascadeFormat::openCv);
}

TEST_CASE("every stock cascade loads and comes back from a file") {
    REQUIRE(support::stockCascades().size() >= 20);
    for (const fs::path& path : support::stockCascades()) {
        INFO(path);
        const bool isTree = path.stem() == "haarcascade_frontalface_alt_tree";
        CHECK(roundTrip(io::loadCascade(path)) == (isTree ? CascadeFormat::haarvest : CascadeFormat::openCv));
    }
}

TEST_CASE("the stock alt_tree gets its links back") {
    const fs::path path = support::stockCascade("haarcascades/haarcascade_frontalface_alt_tree.xml");
    const Cascade<HaarFeature> tree = io::loadCascade<HaarFeature>(path).cascade;
    CHECK(tree.leaves() == std::vector{39, 46});
    CHECK(tree.path(9) == std::vector{0, 1, 2, 3, 4, 5, 7, 9});
    CHECK(tree.path(46).size() == 5 + 18 + 6);
    const auto chain = io::loadCascade<HaarFeature>(path, {.restoreAltTree = false});
    CHECK(chain.cascade.isChain());
    CHECK((chain.cascade.stages() == tree.stages()));
    roundTrip(chain);
}

TEST_CASE("users' cascades load with the right shape") {
    SKIP_WITHOUT_DATA();
    const std::vector<std::tuple<std::string, std::string, Size, int, int>> cases = {
        {"new/haar-beacon-32x24", "haar", {32, 24}, 15, 1},
        {"new/haar-eyeglasses-deep-20x20", "haar", {20, 20}, 30, 1},
        {"new/hog-car-48x24", "hog", {48, 24}, 14, 1},
        {"new/hog-matlab-stopsign-32x35", "hog", {32, 35}, 4, 1},
        {"new/lbp-animeface-24x24", "lbp", {24, 24}, 20, 1},
        {"new/lbp-car-50x25", "lbp", {50, 25}, 15, 1},
        {"old/ear-40x100", "haar", {40, 100}, 18, 1},
        {"old/hand-fist-24x24", "haar", {24, 24}, 17, 1},
        {"old/mcs-eyepair-22x5", "haar", {22, 5}, 17, 1},
        {"old/tree-cbcl1-19x19", "haar", {19, 19}, 53, 5}};
    for (const auto& [name, featureType, window, stages, branches] : cases) {
        INFO(name);
        const fs::path path = support::dataRoot() / "wild" / ("cascades-" + name + ".xml");
        const io::ModelSummary summary = io::describeModel(path).value();
        CHECK(summary.format == (name.starts_with("old") ? "opencv-old" : "opencv"));
        CHECK(summary.featureType == featureType);
        CHECK(summary.window == window);
        CHECK(summary.counts->stages == stages);
        CHECK(summary.counts->branches == branches);
        roundTrip(io::loadCascade(path));
    }
}
