#include <filesystem>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/cascade_header.hpp>
#include <haarvest/io/checkpoint.hpp>
#include <haarvest/io/fingerprint.hpp>
#include <haarvest/io/model_summary.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <opencv2/core/persistence.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/temp_dir.hpp>
#include <vector>

#include "models.hpp"
#include "saved/haar.hpp"

using namespace haarvest;
using models::replaced;
namespace fs = std::filesystem;

namespace {

const std::string params = R"(<?xml version="1.0"?>
<opencv_storage><params><stageType>BOOST</stageType><featureType>HAAR</featureType>
  <height>6</height><width>6</width>
  <stageParams><boostType>GAB</boostType><minHitRate>0.99</minHitRate><maxFalseAlarm>0.5</maxFalseAlarm>
    <weightTrimRate>0.95</weightTrimRate><maxDepth>1</maxDepth><maxWeakCount>100</maxWeakCount></stageParams>
  <featureParams><maxCatCount>0</maxCatCount><featSize>1</featSize><mode>BASIC</mode></featureParams>
</params></opencv_storage>)";

/// Stumps on feature 2 of the pool, the smallest horizontal line.
std::string stageOfLines(const std::vector<std::string>& thresholds) {
    std::string text = "<opencv_storage><stage0><stageThreshold>0.</stageThreshold><weakClassifiers>";
    for (const std::string& threshold : thresholds) {
        text += "<_><internalNodes>0 -1 2 " + threshold + "</internalNodes><leafValues>-1 1</leafValues></_>";
    }
    return text + "</weakClassifiers></stage0></opencv_storage>";
}

const std::string textStage =
    "1\r\n1\r\n2\r\n3 0 2 2 0 -1\r\n3 0 1 2 0 2\r\ntilted_haar_x2\r\n"
    "1.500000e-001 0 -1\r\n-1.000000e+000 5.000000e-001 \r\n-2.500000e-001\r\n";

fs::path wild(const std::string& name) {
    return support::dataRoot() / "wild" / name;
}

}  // namespace

TEST_CASE("the weight of lines in a traincascade directory is worked out") {
    const support::TempDir folder;
    folder.write("params.xml", params);
    std::vector<std::string> notes;
    const auto lineWeight = [&](int given = 0) {
        notes.clear();
        const auto model = io::loadCascade<HaarFeature>(
            folder.path(),
            {.lineWeight = given, .note = [&](const std::string& note) { notes.push_back(note); }});
        const HaarFeature feature = model.cascade[0].trees[0].nodes[0].feature;
        CHECK(feature.terms[0] == HaarFeature::Term{{0, 0, 3, 1}, -1});
        return feature.terms[1].weight;
    };
    folder.write("stage0.xml", stageOfLines({"-1", "1", "-1", "1", "1", "-1", "-1", "-1"}));
    CHECK(lineWeight() == 3);
    CHECK(notes.empty());
    folder.write("stage0.xml", stageOfLines(std::vector<std::string>(8, "-1")));
    CHECK(lineWeight() == 2);
    CHECK(notes.empty());

    folder.write("stage0.xml", stageOfLines({"-1"}));
    CHECK(lineWeight() == 2);
    CHECK(notes.size() == 1);
    CHECK(lineWeight(3) == 3);
    io::saveCascade(folder / "cascade.xml", io::loadCascade(folder.path(), {.lineWeight = 3}));
    CHECK(lineWeight() == 3);
    CHECK(notes.empty());
}

TEST_CASE("a faulty traincascade directory is refused with the file and the cause") {
    const support::TempDir folder;
    CHECK_THROWS_WITH(io::loadCascade(folder.path()), mentions("is a folder without params.xml"));
    CHECK_FALSE(io::describeModel(folder.path()));
    folder.write("params.xml", params);
    CHECK_THROWS_WITH(io::loadCascade(folder.path()), mentions("no finished first stage"));
    CHECK(io::describeModel(folder.path())->counts->stages == 0);
    folder.write("stage0.xml", replaced(stageOfLines({"1"}), "0 -1 2", "0 -1 999999"));
    CHECK_THROWS_WITH(io::loadCascade(folder.path()),
                      mentions("stage0.xml: line 1: a node uses feature 999999"));
    folder.write("stage0.xml", stageOfLines({"1"}));
    folder.write("stage2.xml", stageOfLines({"1"}));
    CHECK_THROWS_WITH(io::loadCascade(folder.path()),
                      mentions("stage2.xml: follows a stage that is missing"));
    for (const auto& [old, with] : {std::pair{"BASIC", "SOME"}, {"<width>6", "<width>2000000000"}}) {
        folder.write("params.xml", replaced(params, old, with));
        CHECK_THROWS_AS(io::loadCascade(folder.path()), Error);
    }
    fs::remove(folder / "params.xml");
    CHECK_THROWS_WITH(io::loadCascade(folder.path()), mentions("params.xml: cannot be opened"));
}

TEST_CASE("a haartraining directory needs its window, but can be described without") {
    const support::TempDir folder;
    folder.write("0/AdaBoostCARTHaarClassifier.txt", textStage);
    folder.write("1/AdaBoostCARTHaarClassifier.txt", textStage + "\r\n0\r\n-1\r\n");
    fs::create_directory(folder / "2");
    const HaarFeature feature{{{{{3, 0, 2, 2}, -1}, {{3, 0, 1, 2}, 2}}}, true};
    ImageCascade<HaarFeature> expected{{}, {6, 6}};
    while (expected.cascade.size() < 2) expected.cascade.add({{{{{feature, 0.15F}}, {-1, 0.5}}}, -0.25F});
    CHECK((io::loadCascade<HaarFeature>(folder.path(), {.window = {6, 6}}) == expected));
    CHECK_THROWS_WITH(io::loadCascade(folder.path()), mentions("does not record its window"));
    CHECK_THROWS_WITH(io::loadCascade(folder.path(), {.window = {4, 6}}), mentions("does not fit the 4x6"));

    const io::ModelSummary summary = io::describeModel(folder.path()).value();
    CHECK(summary.kind == "haartraining-directory");
    CHECK(summary.window.empty());
    CHECK(summary.counts->stages == 2);

    folder.write("2/AdaBoostCARTHaarClassifier.txt", textStage.substr(0, 38));
    CHECK_THROWS_WITH(io::describeModel(folder.path()), mentions("2/AdaBoostCARTHaarClassifier.txt: line 6"));
}

TEST_CASE("the directories that we write give back the very model") {
    const Size window{24, 16};
    auto haar =
        models::randomChain(HaarPool(window, {.set = HaarSet::all, .unbalancedLines = true}), window, 1, 9);
    haar.minContrast = 2.5;
    for (const io::AnyCascade& model :
         std::vector<io::AnyCascade>{haar, models::randomChain(LbpPool(window), window, 2),
                                     models::randomChain(HogPool(window), window, 3)}) {
        const support::TempDir folder;
        io::detail::writeTraincascadeDirectory(folder.path(), {model, "1abc", {.mode = "ALL"}, 2}, 0);
        CHECK((io::loadCascade(folder.path()) == model));
        CHECK(io::detail::readStageDirectory(folder.path(), {}).fingerprint == "1abc");
        const cv::FileStorage oracle((folder / "params.xml").string(), cv::FileStorage::READ);
        CHECK(static_cast<int>(oracle["params"]["width"]) == window.width);
    }
    const support::TempDir folder;
    io::detail::writeHaartrainingDirectory(folder.path(), {models::forked(haar), "1abc"}, 0);
    CHECK((io::loadCascade<HaarFeature>(folder.path()) == models::forked(haar)));
}

TEST_CASE("stage files name each kind of Haar feature as opencv_haartraining does") {
    const HaarPool pool({12, 12}, HaarSet::all);
    // The origin (4, 0) with a unit of one pixel has every shape, in order.
    const std::size_t first = pool.indexOf({{{{{4, 0, 2, 1}, -1}, {{5, 0, 1, 1}, 2}}}}).value();
    for (std::size_t shape = 0; shape < detail::haarShapes.size(); ++shape) {
        const HaarFeature feature = pool[first + shape];
        CHECK(io::detail::featureName(feature) == detail::haarShapes[shape].name);
        if (!feature.tilted)
            CHECK(io::detail::featureName(pool.mirrored(feature)) == detail::haarShapes[shape].name);
    }
}

// The files in saved/ were written by the first release. Never write them again.
TEST_CASE("what the first release saved still loads, in every format") {
    const fs::path saved = fs::path(HAARVEST_SOURCE_DIR) / "tests/model_io/saved";
    const ImageCascade<HaarFeature> haar = loadSavedHaar();
    CHECK(haar.minContrast == 9.9);
    CHECK(haar.cascade[1].threshold == 0.16096318F);
    CHECK(haar.cascade[0].trees[0].nodes[1].feature.terms[1] == HaarFeature::Term{{5, 4, 6, 1}, 3});
    for (const char* name : {"haar.xml", "haar.haarvest", "haartraining.xml", "haartraining"}) {
        CHECK((io::loadCascade<HaarFeature>(saved / name) == haar));
    }
    const auto lbp = io::loadCascade<LbpFeature>(saved / "traincascade");
    CHECK(lbp.cascade[0].trees[0].nodes[0].subset.words[6] == 0x80008088U);
    CHECK((io::loadCascade<LbpFeature>(saved / "traincascade/cascade.xml") == lbp));
}

TEST_CASE("a checkpoint of the first release still loads, and fingerprints are computed as then") {
    const fs::path file = fs::path(HAARVEST_SOURCE_DIR) / "tests/model_io/saved/train.checkpoint";
    const auto model = io::loadCascade<HaarFeature>(file);
    CHECK(model.cascade[0].trees.size() == 8);
    CHECK(model.objectBox == Rect{2, 2, 25, 25});
    CHECK_THROWS_WITH(io::loadCheckpoint(file, "f333c431e594e1c0"), mentions("recipe of another release"));
    const support::TempDir folder;
    ImageCascade<HaarFeature> tree = model;
    tree.cascade.add(model.cascade[0], noStage);
    for (ImageCascade<HaarFeature> saved : {model, tree}) {
        saved.label = "7 \"caf\xC3\xA9\" <&> 100%";
        saved.minScore = 1.0 / 3;
        io::saveCheckpoint(folder / "new", saved, "1234");
        CHECK((io::loadCheckpoint(folder / "new", "1234") == AnyModel(saved)));
        CHECK_THROWS_WITH(io::loadCheckpoint(folder / "new", "0000"), mentions("differ"));
    }
    const io::Positives positives{.patches = {GrayImage({3, 5}, 7)}};
    CHECK(io::Fingerprint()(positives, Size{24, 20}, std::string("haar"), true, 0.5).text() ==
          "80fd9dbf0cb61624");
}

TEST_CASE("a stage directory becomes a model file, and a header like the one that is compiled here") {
    const fs::path stages = fs::path(HAARVEST_SOURCE_DIR) / "tests/model_io/saved/haartraining";
    const support::TempDir folder;
    const io::AnyCascade model = io::loadCascade(stages, {.window = {16, 16}});
    const io::CascadeFormat format = io::saveCascade(folder / "model.xml", model);
    io::saveCascadeHeader(folder / "model.hpp", model, "loadModel");
    CHECK(format == io::CascadeFormat::openCv);
    // The stream's versions differ in their first and last lines.
    const auto shared = [](std::string text) {
        for (const char* line : {"haarvest model ", "[16 16 ", "-1]"}) {
            const std::size_t at = text.rfind(line);
            text.erase(at, text.find('\n', at) - at);
        }
        return text;
    };
    CHECK(shared(replaced(support::readFile(folder / "model.hpp"), "loadModel", "loadSavedHaar")) ==
          shared(support::readFile(stages.parent_path() / "haar.hpp")));
}

TEST_CASE("users' stage directories give the models that their trainers finished") {
    SKIP_WITHOUT_DATA();
    for (const auto& [name, window] : {std::pair{"holmes-20x20", Size{20, 20}},
                                       {"pie4-18x20", {18, 20}},
                                       {"tree-cbcl1-19x19", {19, 19}}}) {
        CHECK((io::loadCascade(wild("haartraining-dirs") / name, {.window = window}) ==
               io::loadCascade(wild("cascades-old/") += name + std::string(".xml"))));
    }
    CHECK(io::describeModel(wild("haartraining-dirs/ear-tiny-stages"))->counts->stages == 17);
    CHECK((io::loadCascade(wild("traincascade-dirs/haar-all-beacon-32x24")) ==
           io::loadCascade(wild("cascades-new/haar-beacon-32x24.xml"))));
    for (const char* name : {"haar-all-owl-20x20", "haar-basic-crlf-24x24", "lbp-cube-80x80"}) {
        const support::TempDir stagesAlone;
        fs::copy(wild("traincascade-dirs") / name, stagesAlone.path());
        fs::remove(stagesAlone / "cascade.xml");
        CHECK((io::loadCascade(stagesAlone.path()) ==
               io::loadCascade(wild("traincascade-dirs") / name / "cascade.xml")));
    }
    CHECK(io::describeModel(wild("traincascade-dirs/haar-stale-108x108"))->counts->stages == 3);
}
