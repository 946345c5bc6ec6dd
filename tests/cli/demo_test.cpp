// The demo, and the program on the channel model that it trains. A training is slow, so all checks are
// sections of one test.

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/model/archive.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <string>
#include <support/catch.hpp>
#include <support/program.hpp>
#include <vector>

namespace fs = std::filesystem;
using nlohmann::json;
using support::readFile;
using support::shellQuoted;

namespace {

using Words = std::vector<std::string>;

const fs::path build = fs::path(HAARVEST_PROGRAM).parent_path();
const Words signs = {"ahead", "danger", "stop", "yield"};

class Demo {
public:
    Demo()
        : status_(shell(shellQuoted(HAARVEST_SOURCE_DIR "/examples/demo/run") + ' ' + shellQuoted(build) +
                        " .")) {}

    [[nodiscard]] bool succeeded() const { return status_ == 0; }
    fs::path operator/(const fs::path& name) const { return dir_ / "demo" / name; }

    /// Runs a command beside the demo's folder. All that it prints is then in `log`.
    [[nodiscard]] int shell(const std::string& command) const {
        return std::system(("cd " + shellQuoted(dir_.path()) + " && " + command + " >log 2>&1").c_str());
    }
    [[nodiscard]] std::string log() const { return readFile(dir_ / "log"); }

    /// The words of `line` are separated by blanks.
    [[nodiscard]] support::Outcome run(const std::string& line, const std::string& prefix = "") const {
        std::istringstream words(line);
        return support::runProgram({std::istream_iterator<std::string>(words), {}}, *this / ".", prefix);
    }

    [[nodiscard]] std::string output(const std::string& line) const {
        const support::Outcome outcome = run(line);
        INFO(line << ": " << outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    }

    [[nodiscard]] json facts(const std::string& line) const {
        return json::parse(output(line + " --format json"));
    }

    /// What the model finds in the test pictures, as truth in which it makes no error.
    [[nodiscard]] json ownBoxes() const {
        return json::parse(output("detect signs.haarvest test --format coco"));
    }

    void write(const std::string& name, const json& value) const { dir_.write("demo/" + name, value.dump()); }

    template <class Change>
    void saveChanged(const std::string& name, Change change) const {
        std::ifstream in(*this / "signs.haarvest", std::ios::binary);
        auto model = haarvest::load<haarvest::ChannelModel>(in);
        change(model);
        std::ofstream out(*this / name, std::ios::binary);
        haarvest::save(out, model);
    }

private:
    support::TempDir dir_;
    int status_;
};

Words labelsOf(const json& classes) {
    Words labels;
    for (const json& one : classes) labels.push_back(one["label"]);
    return labels;
}

/// Kills a training as soon as its first checkpoint exists.
const std::string killEarly =
    R"(sh -c '"$@" & while kill -0 $! && [ ! -e two.haarvest.checkpoint ]; do sleep 0.01; done; kill -9 $!; wait $!' sh)";

}  // namespace

TEST_CASE("the demo trains a model of four classes, which every command takes") {
    static const Demo demo;
    INFO(demo.log());
    REQUIRE(demo.succeeded());

    SECTION("it finds the signs of new pictures") {
        const json facts = demo.facts("eval signs.haarvest test.json");
        CHECK(facts["average_precision"] > 0.95);
        CHECK(facts["recall"] > 0.9);
        CHECK(facts["precision"] > 0.9);
        CHECK(labelsOf(facts["classes"]) == signs);
        for (const json& one : facts["classes"]) CHECK(one["average_precision"] > 0.9);
        CHECK_THAT(readFile(demo / "report.html"),
                   mentions("Mean average precision") && mentions("What the model looks at"));
        CHECK_THAT(demo.output("eval signs.haarvest test.json"),
                   mentions("\nclass ") && mentions("\nyield "));
    }

    SECTION("info names its classes") {
        const json facts = demo.facts("info signs.haarvest");
        CHECK(facts["kind"] == "channel-model");
        CHECK(facts["classes"] == json(signs));
    }

    SECTION("each box has a label, a score from 0 to 1 and the colour of its class") {
        const json found = demo.facts("detect signs.haarvest test/0.png")["detections"];
        const haarvest::Image drawn = haarvest::io::readColorImage(demo / "found/0.png");
        std::map<std::string, std::set<std::string>> colors;
        std::set<std::string> distinct;
        for (const json& one : found) {
            const auto* corner = drawn.row(one["y"].get<int>() + 1) + 3 * one["x"].get<int>();
            colors[one["label"]].emplace(corner, corner + 3);
            distinct.emplace(corner, corner + 3);
        }
        CHECK(colors.size() > 1);
        CHECK(distinct.size() == colors.size());
        for (const auto& [label, own] : colors) CHECK(own.size() == 1);

        const json all = demo.facts("detect signs.haarvest test/0.png --all")["detections"];
        CHECK(all.size() >= found.size());
        for (const json& one : all) {
            CHECK((one["score"] >= 0 && one["score"] <= 1));
            CHECK(std::ranges::count(signs, one["label"].get<std::string>()) == 1);
        }
        CHECK(demo.shell(shellQuoted(build / "examples/demo/print_boxes") +
                         " demo/signs.haarvest demo/test/0.png") == 0);
        const std::string printed = demo.log();
        CHECK(printed.starts_with(found[0]["label"].get<std::string>() + ' ' + found[0]["x"].dump() + ','));
        CHECK(std::ranges::count(printed, '\n') == std::ssize(found));
    }

    SECTION("COCO output is read back, from any folder and with a picture that has no box") {
        haarvest::io::writeImage(demo / "blank.png", haarvest::GrayImage({200, 100}, 128));
        fs::create_directory(demo / "labels");
        CHECK(
            demo.output("detect signs.haarvest test blank.png ./test/0.png --out labels/found.json").empty());
        const json coco = json::parse(readFile(demo / "labels/found.json"));
        CHECK(coco["images"].size() == 21);
        CHECK(coco["images"].back() ==
              json{{"id", 21}, {"file_name", "../blank.png"}, {"width", 200}, {"height", 100}});
        CHECK(coco["annotations"] == demo.ownBoxes()["annotations"]);
        const json facts = demo.facts("eval signs.haarvest labels/found.json");
        CHECK(facts["images"] == 21);
        CHECK(facts["hits"] == coco["annotations"].size());
        CHECK(facts["false_alarms"] == 0);

        const support::Outcome trained = demo.run(
            "train --pos labels/found.json --validation valid.json --label yield --label stop --stages 1 "
            "--out two.haarvest",
            killEarly);
        INFO(trained.err);
        CHECK(demo.facts("info two.haarvest.checkpoint")["classes"] == json{"stop", "yield"});
    }

    SECTION("eval gives the cause of each miss") {
        haarvest::io::writeImage(demo / "blank.png", haarvest::GrayImage({500, 500}, 128));
        json truth = json::parse(demo.output("detect signs.haarvest test/0.png blank.png --format coco"));
        json& boxes = truth["annotations"];
        const std::size_t found = boxes.size();
        REQUIRE(found >= 2);
        const std::size_t misnamed = boxes[0]["category_id"].get<std::size_t>() % 4;
        boxes[0]["category_id"] = misnamed + 1;
        boxes[1]["bbox"][3] = boxes[1]["bbox"][3].get<int>() * 2 / 5;
        for (const int side : {3, 40, 480})
            boxes.push_back(
                {{"id", 100 + side}, {"image_id", 2}, {"category_id", 1}, {"bbox", {5, 5, side, side}}});
        demo.write("wrong.json", truth);

        const json facts = demo.facts("eval signs.haarvest wrong.json --report wrong.html");
        CHECK(facts["misses"] == json{{"too_small", 1},
                                      {"too_large", 1},
                                      {"rejected", 1},
                                      {"below_threshold", 0},
                                      {"loose_box", 1},
                                      {"wrong_class", 1}});
        CHECK(facts["classes"][misnamed]["misses"]["wrong_class"] == 1);
        CHECK(facts["false_alarms"] == 2);
        CHECK_THAT(readFile(demo / "wrong.html"), mentions(">wrong class: 1<") && mentions(">too small: 1<"));
        CHECK(demo.facts("eval signs.haarvest wrong.json --min-score 2")["misses"]["below_threshold"] ==
              found - 2);
        CHECK(demo.facts("eval signs.haarvest wrong.json --label *")["hits"] == found - 1);
    }

    SECTION("eval pairs the model's classes with the truth's") {
        json truth = demo.ownBoxes();
        demo.write("own.json", truth);
        const json all = demo.facts("eval signs.haarvest own.json")["classes"];
        const json two = demo.facts("eval signs.haarvest own.json --label yield --label danger");
        CHECK(two["classes"] == json{all[1], all[3]});
        CHECK(two["false_alarms"] == 0);
        CHECK_THAT(demo.run("eval signs.haarvest own.json --label cat").err, mentions("no class 'cat'"));

        truth["categories"][0]["name"] = "cat";
        demo.write("cat.json", truth);
        const json lacking = demo.facts("eval signs.haarvest cat.json");
        CHECK(lacking["unknown_classes"] == json{{"cat", all[0]["objects"]}});
        CHECK(lacking["false_alarms"] == all[0]["objects"]);
        CHECK(lacking["classes"][0]["average_precision"].is_null());

        demo.saveChanged("stop.haarvest",
                         [](haarvest::ChannelModel& model) { model.classes = {model.classes[2]}; });
        CHECK(demo.facts("eval stop.haarvest own.json")["objects"] == all[2]["objects"]);
        CHECK(demo.facts("eval stop.haarvest own.json --label yield")["objects"] == all[3]["objects"]);
    }

    SECTION("a class's name stays text in every output") {
        const std::string name = "=<img src='x'>,\"{}\"";
        demo.saveChanged("odd.haarvest",
                         [&](haarvest::ChannelModel& model) { model.classes[2].name = name; });
        json truth = json::parse(demo.output("detect odd.haarvest test --format coco"));
        CHECK(truth["categories"][2]["name"] == name);
        CHECK_THAT(demo.output("detect odd.haarvest test --format csv"),
                   mentions(R"(,"'=<img src='x'>,""{}""")"));
        std::swap(truth["categories"][2]["name"], truth["categories"][3]["name"]);
        truth["categories"][0]["name"] = "<script>";
        demo.write("odd.json", truth);
        CHECK(demo.facts("eval odd.haarvest odd.json --report odd.html")["classes"][2]["label"] == name);
        CHECK_THAT(readFile(demo / "odd.html"),
                   mentions("as <bdi>=&lt;img src=&#39;x&#39;&gt;,&quot;{}&quot;<") &&
                       mentions("&lt;script&gt;") && !mentions("<img") && !mentions("<script"));
    }

    SECTION("OpenCV's XML is refused for channels, and for several classes") {
        for (const auto& [flags, cause] : {std::pair{"--features channels", "cannot hold a channel model"},
                                           {"--label stop --label yield", "a cascade finds one class"}}) {
            const support::Outcome outcome =
                demo.run(std::string("train --pos train.json --out m.xml ") + flags);
            CHECK(outcome.status == 1);
            CHECK_THAT(outcome.err, mentions(cause));
            CHECK_FALSE(fs::exists(demo / "m.xml"));
        }
    }
}
