#include <algorithm>
#include <filesystem>
#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/program.hpp>
#include <support/square_scene.hpp>
#include <support/temp_dir.hpp>
#include <vector>

namespace fs = std::filesystem;

namespace {

using Scene = support::SquareScene;
using support::squaresAt;

/// With S for each number that has a fraction, as the scores have.
std::string withoutScores(const std::string& text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::max(text.find_first_not_of("0123456789.", at), at + 1);
        const std::string word = text.substr(at, end - at);
        plain += word.size() > 2 && word.find('.') < word.size() - 1 ? "S" : word;
        at = end;
    }
    return plain;
}

}  // namespace

TEST_CASE("detect writes each format") {
    const Scene scene;
    const auto as = [&](const char* format) {
        const support::Outcome outcome = scene.detect({"two.pgm", "none.pgm", "--format", format});
        CHECK(outcome.status == 0);
        CHECK(outcome.err.empty());
        return outcome.out;
    };
    CHECK(as("info") == "two.pgm 2 6 10 8 8 40 10 8 8\nnone.pgm 0\n");
    CHECK(
        withoutScores(as("json")) ==
        R"({"image":"two.pgm","detections":[{"x":6,"y":10,"width":8,"height":8,"score":S,"neighbors":1,"label":null},)"
        R"({"x":40,"y":10,"width":8,"height":8,"score":S,"neighbors":1,"label":null}]})"
        "\n"
        R"({"image":"none.pgm","detections":[]})"
        "\n");
    CHECK_THAT(as("csv"), mentions("image,x,y,width,height,score,neighbors\ntwo.pgm,6,10,8,8,") &&
                              mentions(",1\ntwo.pgm,40,10,8,8,"));
    CHECK_THAT(as("table"), mentions("two.pgm      40     10      8      8 ") && mentions("none.pgm      -"));
}

TEST_CASE("detect passes each option on") {
    const Scene scene;
    const auto boxes = [&](std::vector<std::string> flags) {
        flags.insert(flags.end(), {"two.pgm", "--format", "info"});
        return scene.detect(flags).out;
    };
    CHECK(boxes({"--region", "30,0,30,30"}) == "two.pgm 1 40 10 8 8\n");
    CHECK(boxes({"--step", "5"}) == "two.pgm 1 40 10 8 8\n");
    CHECK(boxes({"--min-size", "9x9"}) == "two.pgm 0\n");
    CHECK(boxes({"--max-size", "7x7"}) == "two.pgm 0\n");
    CHECK(boxes({"--min-score", "1000"}) == "two.pgm 0\n");
    CHECK_THAT(boxes({"--mirror"}), mentions("two.pgm 4 "));
    // OpenCV searches at the nearest size if none is within the limits.
    CHECK(support::runProgram({"detect", "model.xml", "two.pgm", "--opencv", "--min-neighbors", "0",
                               "--max-size", "7x7", "--format", "info"},
                              scene.path())
              .out == "two.pgm 2 6 10 8 8 40 10 8 8\n");
    for (const std::vector<std::string>& bad :
         std::vector<std::vector<std::string>>{{"--region", "1,2,3"},
                                               {"--step", "-1"},
                                               {"--min-size", "big"},
                                               {"--threads", "-2"},
                                               {"--min-score", "nan"}}) {
        const support::Outcome outcome = scene.detect({bad[0], bad[1], "two.pgm", "none.pgm"});
        CHECK(outcome.status != 0);
        CHECK(outcome.out.empty());
        CHECK(outcome.err.find('\n') == outcome.err.size() - 1);
    }
}

TEST_CASE("detect keeps the order of a folder on any number of threads, and carries on past a bad picture") {
    const Scene scene;
    std::string expected;
    for (std::size_t index = 10; index < 40; ++index) {
        const std::string name = "in/" + std::to_string(index) + ".pgm";
        scene.write(name, index == 17 ? "P5 60 30 255\ncut short" : squaresAt({index / 2 * 2}));
        if (index != 17) expected += name + " 1 " + std::to_string(index / 2 * 2) + " 10 8 8\n";
    }
    scene.write("in/Thumbs.db", "stray");
    fs::create_directory(scene / "empty");
    for (const char* threads : {"1", "3", "16"}) {
        const support::Outcome outcome =
            scene.detect({"in", "gone.png", "--format", "info", "--threads", threads});
        CHECK(outcome.status == 1);
        CHECK(outcome.out == expected);
        CHECK_THAT(outcome.err, mentions("in/17.pgm: ") && mentions("gone.png: "));
    }
    const support::Outcome outcome = scene.detect({"empty", "none.pgm", "--format", "info"});
    CHECK(outcome.status == 1);
    CHECK(outcome.out == "none.pgm 0\n");
    CHECK_THAT(outcome.err, mentions("empty: the folder holds no pictures"));
}

TEST_CASE("a picture's name stays text in every output") {
    const Scene scene;
    const std::string name = "=a,\"b\"<c>\xC3\xA9.pgm";
    scene.write(name, squaresAt({6}));
    CHECK_THAT(scene.detect({name, "--format", "json"}).out, mentions(R"({"image":"=a,\"b\"<c>)"
                                                                      "\xC3\xA9.pgm\","));
    CHECK_THAT(scene.detect({name, "--format", "csv"}).out,
               mentions("\n\"./=a,\"\"b\"\"<c>\xC3\xA9.pgm\",6,"));
    scene.write("photo 1 2.pgm", squaresAt({6}));
    scene.write("#3.pgm", squaresAt({6}));
    scene.write("found.txt", scene.detect({"photo 1 2.pgm", "#3.pgm", name, "--format", "info"}).out);
    CHECK_THAT(support::runProgram({"info", "found.txt", "--format", "json"}, scene.path()).out,
               mentions("\"boxes\":3") && mentions("\"missing\":0"));
}

TEST_CASE("detect's COCO leaves out what it could not search, refuses streams and replaces no input") {
    const Scene scene;
    scene.write("caf\xE9.pgm", squaresAt({6}));
    const support::Outcome outcome =
        scene.detect({"two.pgm", "gone.pgm", "caf\xE9.pgm", "none.pgm", "--format", "coco"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, mentions("gone.pgm") && mentions("not UTF-8"));
    scene.write("found.json", outcome.out);
    CHECK_THAT(support::runProgram({"info", "found.json", "--check", "--format", "json"}, scene.path()).out,
               mentions(R"("images":2,"boxes":2,"classes":{"object":2},"missing":0)"));

    const support::Outcome stream = scene.detect({"none.pgm", "-", "--format", "coco"}, "cat two.pgm |");
    CHECK(stream.out.empty());
    CHECK_THAT(stream.err, mentions("a stream has none"));
    CHECK_THAT(scene.detect({"found.json", "--out", "found.json"}).err, mentions("would replace this input"));
    CHECK(scene.detect({"gone.pgm", "--out", "found.json"}).status == 1);
    CHECK(scene.detect({"two.pgm", "--out", "found.json", "--format", "csv"}).status == 2);
    CHECK(support::readFile(scene / "found.json") == outcome.out);
}

TEST_CASE("detect draws every picture, and replaces no input") {
    const Scene scene;
    scene.write("in/a/two.pgm", squaresAt({6}));
    for (int run = 0; run < 2; ++run) {
        CHECK(scene.detect({"in", "two.pgm", "in/a/two.pgm", "--draw", "in/drawn"}).status == 0);
    }
    CHECK(std::distance(fs::recursive_directory_iterator(scene / "in/drawn"), {}) == 4);
    CHECK(support::readFile(scene / "in/drawn/two-2.png") == support::readFile(scene / "in/drawn/a/two.png"));
    CHECK(support::readFile(scene / "in/drawn/two-2.png") != support::readFile(scene / "in/drawn/two.png"));
    const support::Outcome outcome = scene.detect({"in/drawn/two.png", "--draw", "in/../in/drawn"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, mentions("would replace this input"));
}

TEST_CASE("convert keeps a model through every format") {
    const Scene scene;
    CHECK(scene.convert({"model.xml", "new.xml"}).status == 0);
    CHECK(scene.convert({"new.xml", "old.xml", "--format", "old"}).err.empty());
    CHECK(scene.convert({"old.xml", "--out", "ours", "--format", "haarvest"}).err.empty());
    CHECK(scene.convert({"ours", "again.xml", "--format", "new"}).status == 0);
    CHECK_THAT(support::readFile(scene / "old.xml"), mentions("opencv-haar-classifier"));
    CHECK(support::readFile(scene / "ours").starts_with("haarvest model "));
    CHECK(support::readFile(scene / "again.xml") == support::readFile(scene / "new.xml"));

    const std::string lbp = support::stockCascade("lbpcascades/lbpcascade_frontalface.xml");
    CHECK_THAT(scene.convert({lbp, "new.xml", "--format", "old"}).err, mentions("only Haar features"));
    CHECK(support::readFile(scene / "again.xml") == support::readFile(scene / "new.xml"));
    CHECK_THAT(scene.convert({lbp, "model.json"}).err, mentions("not written as .json"));

    CHECK(scene.convert({"model.xml", "bright-square.hpp"}).status == 0);
    CHECK_THAT(support::readFile(scene / "bright-square.hpp"), mentions("HaarFeature> loadBrightSquare() {"));
    CHECK_THAT(scene.convert({"model.xml", "m.h", "--function", "2x"}).err, mentions("not a C++ identifier"));
}

TEST_CASE("convert writes tables for a microcontroller, and says what they need") {
    const Scene scene;
    const auto written =
        scene.convert({"model.xml", "bright-square.hpp", "--format", "embedded", "--frame", "80x60"});
    CHECK_THAT(written.out, mentions("frames of 80x60") && mentions("flash: ") && mentions("RAM: "));
    CHECK_THAT(support::readFile(scene / "bright-square.hpp"), mentions("HaarTables brightSquare ="));
    CHECK_THAT(scene.convert({"model.xml", "m.hpp", "--frame", "80x60"}).err,
               mentions("only to --format embedded"));
    CHECK_THAT(scene.convert({"model.xml", "int.hpp", "--format", "embedded"}).err, mentions("reserved"));
}

TEST_CASE("convert says what OpenCV will do with a tree of stages") {
    const Scene scene;
    const std::string tree = support::stockCascade("haarcascades/haarcascade_frontalface_alt_tree.xml");
    CHECK_THAT(scene.convert({tree, "tree.xml"}).err, mentions("haarvest's own format"));
    CHECK_THAT(scene.convert({tree, "old.xml", "--format", "old"}).err, mentions("as one chain"));
    CHECK_THAT(scene.convert({tree, "new.xml", "--format", "new"}).err, mentions("--format branches"));
    CHECK_FALSE(fs::exists(scene / "new.xml"));
    CHECK(scene.convert({"tree.xml", "part.xml", "--format", "branches"}).out == "part-1.xml\npart-2.xml\n");
    CHECK_THAT(support::readFile(scene / "part-1.xml"), mentions("<stageNum>23<"));
    CHECK_THAT(support::readFile(scene / "part-2.xml"), mentions("<stageNum>29<"));
}
