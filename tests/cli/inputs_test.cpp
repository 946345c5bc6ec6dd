// The commands that look at users' data: info, eval, samples and createsamples.

#include <algorithm>
#include <cmath>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/vec_file.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/noise.hpp>
#include <support/program.hpp>
#include <vector>

using namespace haarvest;
using nlohmann::json;
using support::runProgram;

namespace {

std::vector<std::string> wordsOf(const std::string& line) {
    std::istringstream words(line);
    return {std::istream_iterator<std::string>(words), {}};
}

void succeed(const std::string& line, const support::TempDir& dir) {
    const support::Outcome outcome = runProgram(wordsOf(line), dir.path());
    INFO(line << ": " << outcome.err);
    REQUIRE(outcome.status == 0);
}

json jsonFrom(std::vector<std::string> arguments, const std::filesystem::path& folder = ".") {
    arguments.insert(arguments.end(), {"--format", "json"});
    const support::Outcome outcome = runProgram(arguments, folder);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return json::parse(outcome.out);
}

std::string faceModel() {
    return support::stockCascade("haarcascades/haarcascade_frontalface_alt2.xml");
}

}  // namespace

TEST_CASE("misuse gets one line and status 2, and every command's help has an example") {
    for (const char* line : {"bogus", "info", "info a --bogus", "samples", "createsamples -num x"}) {
        const support::Outcome outcome = runProgram(wordsOf(line));
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK(std::ranges::count(outcome.err, '\n') == 1);
    }
    CHECK_THAT(runProgram(wordsOf("createsamples -width 24")).err, mentions("did you mean -w?"));
    std::vector<std::string> commands = {"samples merge", "samples extract", "samples sheet"};
    const std::string help = runProgram({"--help"}).out;
    std::istringstream lines(help.substr(help.find("Subcommands:\n") + 13));
    for (std::string line; std::getline(lines, line) && !line.empty();) commands.push_back(wordsOf(line)[0]);
    CHECK(commands.size() > 8);
    for (const std::string& command : commands) {
        CHECK_THAT(runProgram(wordsOf(command + " --help")).out, mentions("  haarvest " + command));
    }
    CHECK_THAT(runProgram({"--version"}).out, mentions("haarvest 0."));
}

TEST_CASE("info counts what is named, found or not") {
    const support::TempDir dir;
    io::writeImage(dir / "a.png", GrayImage({30, 20}));
    dir.write("info.txt", "a.png 1 0 0 9 9\ngone.png 2 0 0 9 9 1 1 9 9\n./a.png 0\n");
    CHECK(jsonFrom({"info", "info.txt"}, dir.path()) ==
          json{{"kind", "info-list"}, {"images", 2}, {"boxes", 3}, {"missing", 1}});
    CHECK(jsonFrom({"info", "a.png"}, dir.path())["size"] == "30x20");
    CHECK_THAT(runProgram({"info", "info.txt"}, dir.path()).out, mentions("boxes    3\n"));
    CHECK_THAT(runProgram({"info", "info.txt", "--check"}, dir.path()).err,
               mentions("line 2: the picture 'gone.png'"));

    io::writeVec(dir / "a.vec", std::vector(3, GrayImage({50, 20})));
    CHECK(jsonFrom({"info", "a.vec"}, dir.path()) == json{{"kind", "vec"}, {"samples", 3}, {"pixels", 1000}});
    CHECK(jsonFrom({"info", faceModel()})["stages"] == 20);

    dir.write("bad.txt", "a.png 2 0 0 9 9\na.png 3 0 0 9 9\n");
    const support::Outcome bad = runProgram({"info", "bad.txt", "--quiet"}, dir.path());
    CHECK(bad.status == 1);
    CHECK(bad.out.empty());
    CHECK_THAT(bad.err, mentions("haarvest: bad.txt: line 1: ") && mentions("\nhaarvest: bad.txt: line 2: "));
}

TEST_CASE("commands take a data set's splits, and close with the number of entries that they skipped") {
    const support::TempDir dir;
    for (const std::string name : {"train/a", "train/b", "valid/a", "valid/b", "valid/c"}) {
        dir.write(name + ".txt", "0 0.5 0.5 0.5 0.5");
        io::writeImage(dir / (name + ".png"), GrayImage({60, 60}));
    }
    dir.write("data.yaml", "train: train\nval: valid\nnames: [cat]");
    CHECK(jsonFrom({"info", "."}, dir.path())["splits"] == json{{"train", 2}, {"validation", 3}});
    CHECK(jsonFrom({"eval", faceModel(), "data.yaml"}, dir.path())["images"] == 3);
    dir.write("train/b.png", "");
    const support::Outcome outcome = runProgram(wordsOf("createsamples -info . -vec a.vec"), dir.path());
    CHECK(io::readVec(dir / "a.vec").size() == 1);
    CHECK_THAT(outcome.err, mentions("b.png: is empty"));
    CHECK(outcome.err.ends_with("1 bad entry of the input was skipped; it is named above\n"));
}

TEST_CASE("info reads every stage directory of real users") {
    SKIP_WITHOUT_DATA();
    const std::filesystem::path wild = support::dataRoot() / "wild";
    CHECK(jsonFrom({"info", "haartraining-dirs/tree-cbcl1-19x19"}, wild)["stages"] == 53);
    for (const char* kind : {"haartraining-dirs", "traincascade-dirs"}) {
        for (const auto& folder : std::filesystem::directory_iterator(wild / kind)) {
            CHECK(jsonFrom({"info", folder.path()})["stages"] >= 3);
        }
    }
}

TEST_CASE("samples survive merging and extracting, and a sheet shows them") {
    const support::TempDir dir;
    const std::vector samples = {support::noiseImage({10, 8}, 1), support::noiseImage({10, 8}, 2),
                                 support::noiseImage({10, 8}, 3)};
    io::writeVec(dir / "a.vec", std::span(samples).first(2));
    io::writeVec(dir / "b.vec", std::span(samples).last(1));
    succeed("samples merge a.vec b.vec --window 10x8 --out a.vec", dir);
    succeed("samples extract a.vec --window 10x8 --out crops", dir);
    succeed("samples merge crops --window 10x8 --out c.vec", dir);
    CHECK(io::readVec(dir / "c.vec", {10, 8}) == samples);
    CHECK_THAT(runProgram(wordsOf("samples extract b.vec --window 10x8 --out crops"), dir.path()).err,
               mentions("exists already"));

    const support::Outcome quiet =
        runProgram(wordsOf("samples sheet c.vec --window 10x8 --zoom 1 -o s.png -q"), dir.path());
    CHECK((quiet.out + quiet.err).empty());
    CHECK(GrayImage(GrayView(io::readImage(dir / "s.png")).crop({14, 2, 10, 8})) == samples[1]);
}

TEST_CASE("createsamples cuts marked boxes in order, up to -num") {
    const support::TempDir dir;
    GrayImage picture = support::noiseImage({40, 30}, 1);
    io::writeImage(dir / "a.png", picture);
    dir.write("info.txt", "a.png 3 20 10 8 6 2 2 16 12 0 0 8 6\n");
    succeed("createsamples -info info.txt -vec a.vec -num 2 -w 8 -h 6", dir);
    const std::vector<GrayImage> samples = io::readVec(dir / "a.vec", {8, 6});
    REQUIRE(samples.size() == 2);
    CHECK(samples[0] == GrayImage(picture.view().crop({20, 10, 8, 6})));
    CHECK(samples[1](0, 0) == (picture(2, 2) + picture(3, 2) + picture(2, 3) + picture(3, 3) + 2) / 4);
}

TEST_CASE("createsamples distorts as its flags say") {
    const support::TempDir dir;
    GrayImage object({24, 24}, 10);
    for (int y = 8; y < 16; ++y) std::fill_n(object.row(y) + 2, 20, 200);
    io::writeImage(dir / "bar.png", object);
    std::filesystem::create_directory(dir / "bg");
    io::writeImage(dir / "bg/a.png", GrayImage({200, 150}, 90));
    const auto made = [&](const std::string& flags) {
        succeed(
            "createsamples -img bar.png -vec a.vec -num 60 -maxxangle 0 -maxyangle 0 -maxzangle 0 -maxidev "
            "0 " +
                flags,
            dir);
        return io::readVec(dir / "a.vec");
    };
    const auto centres = [&](const std::string& flags) {
        std::vector<int> values;
        for (const GrayImage& sample : made(flags)) values.push_back(sample(12, 12));
        return std::ranges::minmax(values);
    };
    CHECK(made("").size() == 60);
    CHECK(made("")[0](0, 0) == 0);
    CHECK(made("-bgthresh 5")[0](3, 3) == 10);
    CHECK(made("-bg bg")[7](0, 0) == 90);
    CHECK(centres("-inv").max == 55);
    CHECK(centres("-randinv").min + centres("-randinv").max == 255);
    const auto lit = centres("-maxidev 20");
    CHECK((lit.min >= 180 && lit.min < 185 && lit.max > 215 && lit.max < 220));
    CHECK(made("-maxyangle 1") == made("-maxyangle 1"));
    CHECK(made("-maxyangle 1") != made("-maxyangle 1 -rngseed 2"));

    // The bar's principal axis gives its rotation.
    double steepest = 0;
    for (const GrayImage& sample : made("-maxzangle 0.4")) {
        double cross = 0;
        double spread = 0;
        for (int y = 0; y < 24; ++y) {
            for (int x = 0; x < 24; ++x) {
                cross += sample(x, y) * 2 * (x - 11.5) * (y - 11.5);
                spread += sample(x, y) * ((x - 11.5) * (x - 11.5) - (y - 11.5) * (y - 11.5));
            }
        }
        steepest = std::max(steepest, std::abs(std::atan2(cross, spread) / 2));
    }
    CHECK(steepest == Approx(0.39).margin(0.03));

    succeed("createsamples -img bar.png -bg bg -info test/info.txt -num 5 -bgthresh 5 -maxidev 0", dir);
    const std::vector<std::string> record = wordsOf(support::readFile(dir / "test/info.txt"));
    REQUIRE(record.size() == 6);
    const GrayImage scene = io::readImage(dir / "test" / record[0]);
    const int side = std::stoi(record[4]);
    CHECK(scene(std::stoi(record[2]) + side / 2, std::stoi(record[3]) + side / 2) > 180);
    CHECK(scene(0, 0) == 90);
}

TEST_CASE("a file's name stays text in the report") {
    const support::TempDir dir;
    const std::string name = "=<img src=x onerror='a'>, \"b\" & c.png";
    io::writeImage(dir / name, GrayImage({60, 60}, 128));
    dir.write("<b>.txt", name + " 1 -5 10 40 40\n");
    const json facts = jsonFrom({"eval", faceModel(), "<b>.txt", "--report", "r.html"}, dir.path());
    CHECK(facts["objects"] == 1);
    CHECK(facts["recall"] == 0);
    CHECK(facts["suggested_threshold"].is_null());
    const std::string page = support::readFile(dir / "r.html");
    CHECK_THAT(page, mentions("=&lt;img src=x onerror=&#39;a&#39;&gt;, &quot;b&quot; &amp; c.png"));
    CHECK_THAT(page, !mentions("<img") && !mentions("<b>") && !mentions("http") && !mentions("<script"));
    CHECK_THAT(runProgram({"eval", faceModel(), "<b>.txt", "--report", "no/r.html"}, dir.path()).err,
               mentions("does not exist"));
}

TEST_CASE("the threshold that eval suggests keeps in detect what eval says") {
    SKIP_WITHOUT_DATA();
    const support::TempDir dir;
    const std::filesystem::path set = support::dataRoot() / "data/cmu-mit";
    std::istringstream lines(support::readFile(set / "test.txt"));
    std::vector<std::string> detect = {"detect", faceModel(), "--format", "csv", "--min-neighbors", "1"};
    std::string truth;
    for (std::string line; detect.size() < 18 && std::getline(lines, line);) {
        truth += (set / line).string() + '\n';
        detect.push_back(set / wordsOf(line)[0]);
    }
    const json facts = jsonFrom({"eval", faceModel(), dir.write("truth.txt", truth), "--min-neighbors", "1"});
    CHECK(facts["average_precision"] > 0.7);
    detect.insert(detect.end(), {"--min-score", facts["suggested_threshold"].dump()});
    const int kept = facts["hits_at_threshold"].get<int>() + facts["false_alarms_at_threshold"].get<int>();
    CHECK(kept < facts["hits"].get<int>() + facts["false_alarms"].get<int>());
    CHECK(std::ranges::count(runProgram(detect).out, '\n') == 1 + kept);
}
