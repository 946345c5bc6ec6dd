#include <array>
#include <haarvest/io/image_file.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/program.hpp>
#include <vector>

#include "../../examples/demo/toy_scenes.hpp"

namespace fs = std::filesystem;
using support::readFile;
using support::runProgram;

namespace {

/// The folders crops/ and backgrounds/.
struct Folders : support::TempDir {
    Folders() {
        fs::create_directory(path() / "crops");
        fs::create_directory(path() / "backgrounds");
        for (unsigned seed = 0; seed < 24; ++seed) {
            const std::string name = std::to_string(seed) + ".pgm";
            const toy::Scene scene = toy::scene({120, 120}, 1, seed);
            haarvest::io::writeImage(path() / "crops" / name, scene.image.view().crop(scene.faces.at(0)));
            if (seed < 3)
                haarvest::io::writeImage(path() / "backgrounds" / name,
                                         toy::scene({200, 150}, 0, 100 + seed).image);
        }
    }

    [[nodiscard]] support::Outcome train(const std::vector<std::string>& more,
                                         const std::string& prefix = "") const {
        std::vector<std::string> arguments = {"train",       "--pos",
                                              "crops",       "--neg",
                                              "backgrounds", "--stage-positives",
                                              "200",         "--stage-negatives",
                                              "200"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return runProgram(arguments, path(), prefix);
    }
};

/// Runs a command and kills it outright as soon as its first checkpoint exists.
const std::string killEarly =
    R"(sh -c '"$@" & while kill -0 $! && [ ! -e model.haarvest.checkpoint ]; do sleep 0.002; done; kill -9 $!; wait $!' sh)";

}  // namespace

TEST_CASE("train needs only two folders, and reports") {
    const Folders folders;
    const std::string features = GENERATE("haar", "lbp", "hog");
    const auto outcome = folders.train({"--stages", "2", "--features", features, "--format", "json"});
    REQUIRE(outcome.status == 0);
    CHECK_THAT(outcome.err, mentions("24 objects") && mentions("window 25x25") && mentions("stage  2"));
    CHECK_THAT(outcome.out,
               mentions("\"stages\":2") && mentions("\"recall\":") && mentions("number of stages"));
    CHECK_FALSE(fs::exists(folders / "model.haarvest.checkpoint"));
    CHECK_THAT(runProgram({"info", "model.haarvest", "--format", "json"}, folders.path()).out,
               mentions("\"stages\":2"));
}

TEST_CASE("marked grey scenes give a cascade for OpenCV, which eval scores and describes") {
    const support::TempDir dir;
    std::array<std::string, 2> lists;
    for (unsigned seed = 0; seed < 30; ++seed) {
        const std::string name = std::to_string(seed) + ".pgm";
        const toy::Scene scene = toy::scene({320, 240}, 4, seed);
        haarvest::io::writeImage(dir / name, scene.image);
        std::ostringstream line;
        line << name << ' ' << scene.faces.size();
        for (const haarvest::Rect box : scene.faces)
            line << ' ' << box.x << ' ' << box.y << ' ' << box.width << ' ' << box.height;
        lists[seed < 20 ? 0 : 1] += line.str() + '\n';
    }
    dir.write("train.txt", lists[0]);
    dir.write("test.txt", lists[1]);
    REQUIRE(runProgram({"train", "--pos", "train.txt", "--out", "faces.xml", "--stage-positives", "400",
                        "--stage-negatives", "400"},
                       dir.path())
                .status == 0);
    CHECK_THAT(runProgram({"info", "faces.xml", "--format", "json"}, dir.path()).out,
               mentions(R"("format":"opencv")"));
    const auto facts = nlohmann::json::parse(
        runProgram({"eval", "faces.xml", "test.txt", "--report", "r.html", "--format", "json"}, dir.path())
            .out);
    CHECK(facts["average_precision"] > 0.9);
    CHECK_THAT(readFile(dir / "r.html"), mentions("The first stages' features") && mentions("<polygon"));
}

TEST_CASE("a killed training keeps the old model, and resumes to the model of an unbroken one") {
    const Folders folders;
    folders.write("model.haarvest", "the old model");
    REQUIRE(folders.train({"--stages", "20"}, killEarly).status == 128 + 9);
    CHECK(readFile(folders / "model.haarvest") == "the old model");
    CHECK(runProgram({"detect", "model.haarvest.checkpoint", "crops/0.pgm"}, folders.path()).status == 0);

    CHECK_THAT(folders.train({"--seed", "1"}).err,
               mentions("model.haarvest.checkpoint") && mentions("differ"));
    fs::rename(folders / "crops/0.pgm", folders / "0.pgm");
    CHECK(folders.train({}).status == 1);
    fs::rename(folders / "0.pgm", folders / "crops/0.pgm");

    CHECK_THAT(folders.train({"--stages", "4", "--threads", "1", "--memory", "64"}).err,
               mentions("resuming"));
    REQUIRE(folders.train({"--stages", "4", "--out", "unbroken.haarvest"}).status == 0);
    CHECK(readFile(folders / "model.haarvest") == readFile(folders / "unbroken.haarvest"));
}

TEST_CASE("resuming with fewer stages keeps the checkpoint that has more") {
    const Folders folders;
    const std::string killLater =
        R"(sh -c '"$@" & while kill -0 $! && ! grep -qs "<stageNum>[2-9]" model.haarvest.checkpoint; do sleep 0.002; done; kill -9 $!; wait $!' sh)";
    REQUIRE(folders.train({"--stages", "20"}, killLater).status == 128 + 9);
    const std::string saved = readFile(folders / "model.haarvest.checkpoint");
    CHECK_THAT(folders.train({"--stages", "1", "--format", "json"}).out, mentions("\"stages\":1"));
    CHECK(readFile(folders / "model.haarvest.checkpoint") == saved);
}

TEST_CASE("with no settings, train learns a real set, and its report and threshold hold on other pictures") {
    SKIP_WITHOUT_DATA();
    const support::TempDir folder;
    const fs::path set = support::dataRoot() / "data/scenes/minimap";
    const auto factsOf = [&](const std::vector<std::string>& arguments) {
        return nlohmann::json::parse(runProgram(arguments, folder.path()).out);
    };
    const auto report =
        factsOf({"train", "--pos", (set / "train.json").string(), "--out", "m.xml", "--format", "json"});
    const auto test = factsOf({"eval", "m.xml", (set / "test.json").string(), "--format", "json"});
    const auto f1 = [&](const std::string& suffix) {
        return 2 / (1 / test["recall" + suffix].get<double>() + 1 / test["precision" + suffix].get<double>());
    };
    CHECK(test["average_precision"].get<double>() > 0.88);
    CHECK(report["average_precision"].get<double>() ==
          Approx(test["average_precision"].get<double>()).margin(0.1));
    CHECK(f1("") > f1("_at_threshold") - 0.08);
    CHECK_THAT(readFile(folder / "m.xml"),
               mentions("<label>\"champion\"</label>") && mentions("<maxDepth>3"));
}

TEST_CASE("with no settings, real marked photographs give an accurate channel model") {
    SKIP_WITHOUT_DATA();
    const support::TempDir folder;
    const fs::path set = support::dataRoot() / "data/scenes/minimap";
    const auto factsOf = [&](const std::vector<std::string>& arguments) {
        return nlohmann::json::parse(runProgram(arguments, folder.path()).out);
    };
    const auto report = factsOf({"train", "--pos", (set / "train.json").string(), "--format", "json"});
    const auto test = factsOf({"eval", "model.haarvest", (set / "test.json").string(), "--format", "json"});
    CHECK(test["average_precision"].get<double>() > 0.95);
    CHECK(report["average_precision"].get<double>() ==
          Approx(test["average_precision"].get<double>()).margin(0.1));
    CHECK((test["recall"].get<double>() > 0.85 && test["precision"].get<double>() > 0.85));
}

TEST_CASE("train refuses bad input before it starts") {
    const Folders folders;
    const auto refusal = [](const support::Outcome& outcome) {
        CHECK(outcome.status != 0);
        CHECK_THAT(outcome.err, !mentions("stage  1"));
        return outcome.err;
    };
    CHECK_THAT(refusal(folders.train({"--out", "absent/model.xml"})), mentions("absent"));
    CHECK_THAT(refusal(folders.train({"--window", "300x300"})), mentions("300x300"));
    CHECK_THAT(refusal(folders.train({}, "HAARVEST_ISA=mmx")), mentions("HAARVEST_ISA"));
    CHECK_THAT(refusal(runProgram({"train", "--pos", "crops"}, folders.path())), mentions("--neg"));
    // One bad picture is skipped, but two in five are too many.
    folders.write("backgrounds/broken.jpg", "no picture");
    folders.write("backgrounds/broken.png", "no picture");
    CHECK_THAT(refusal(folders.train({})), mentions("broken.jpg") && mentions("too many to skip"));
}
