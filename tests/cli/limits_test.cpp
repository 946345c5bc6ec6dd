// Input that is damaged or past a limit, and output that cannot be written, through the program.

#include <unistd.h>
#include <zlib.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <support/catch.hpp>
#include <support/program.hpp>
#include <support/textures.hpp>
#include <vector>

namespace fs = std::filesystem;
using namespace std::string_literals;

namespace {

// Small stacks and one arena keep many threads within the cap. Sanitizers reserve terabytes, so get none.
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || __has_feature(address_sanitizer) || \
    __has_feature(thread_sanitizer)
const std::string capped;
#else
const std::string capped = "ulimit -v 300000 && ulimit -t 10 && ulimit -Ss 1024 && MALLOC_ARENA_MAX=1";
#endif

std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

/// A model, a picture, crops and their .vec file, and a list of backgrounds.
struct Project : support::TempDir {
    Project() {
        fs::copy_file(HAARVEST_SOURCE_DIR "/tests/model_io/saved/haar.xml", path() / "model.xml");
        for (int index = 0; index < 40; ++index) addPicture("crops/" + std::to_string(index) + ".pgm", 16);
        addPicture("a.pgm", 150);
        write("bg.txt", "a.pgm\n");
        REQUIRE(run("samples merge crops --window 16x16 --out pos.vec").status == 0);
    }

    void addPicture(const std::string& name, int side) {
        const haarvest::GrayImage image = support::texturedImage({side, side}, seed += 3);
        write(name, haarvest::detail::concat("P5 ", side, ' ', side, " 255\n") +
                        std::string(image.row(0), image.row(0) + image.size().area()));
    }

    /// The rest of the file is a hole, which takes no room.
    void writeSparse(const std::string& name, const std::string& start, std::uintmax_t mebibytes) const {
        fs::resize_file(write(name, start), mebibytes << 20U);
    }

    [[nodiscard]] support::Outcome run(const std::string& line, const std::string& prefix = "") const {
        std::istringstream words(line);
        return support::runProgram({std::istream_iterator<std::string>(words), {}}, path(), prefix);
    }

    void checkRefuses(const std::string& line, const std::string& cause,
                      const std::string& prefix = capped) const {
        INFO(line);
        const support::Outcome outcome = run(line, prefix);
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.err, mentions(cause));
    }

    [[nodiscard]] std::map<fs::path, std::string> filesIn(const fs::path& folder) const {
        std::map<fs::path, std::string> files;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path() / folder)) {
            if (entry.is_regular_file()) files[entry] = support::readFile(entry);
        }
        return files;
    }

    /// Has each command replace what it made before in out/, after `obstruct`, and expects no change.
    template <class Obstruct>
    void checkKeepsModels(Obstruct obstruct, const std::string& prefix, const std::string& cause) const {
        const std::string train =
            "train -q --pos crops --neg bg.txt --stage-positives 50 --stage-negatives 50 ";
        const std::string data = " -q -vec pos.vec -bg bg.txt -w 16 -h 16 ";
        const std::string traincascade =
            "traincascade -data out -numPos 30 -numNeg 30 -maxWeakCount 1 -maxFalseAlarmRate 0" + data;
        const std::string haartraining = "haartraining -data out/old -npos 30 -nneg 30" + data;
        REQUIRE(run(traincascade + "-numStages 1").status == 0);
        REQUIRE(run(haartraining + "-nstages 1").status == 0);
        const auto before = filesIn("out");
        obstruct();
        for (const std::string& line :
             {train + "--stages 2 --out out/cascade.xml", traincascade + "-numStages 2",
              traincascade + "-numStages 1", haartraining + "-nstages 1",
              "convert model.xml out/cascade.xml"s, "convert model.xml out/cascade.xml --format header"s}) {
            checkRefuses(line, "cannot be written: " + cause, prefix);
            CHECK((filesIn("out") == before));
        }
    }

    std::uint64_t seed = 0;
};

}  // namespace

TEST_CASE("a picture past the limit is refused in little memory") {
    const Project project;
    project.writeSparse("wide.pgm", "P5 30000 30000 255\n", 900);
    project.writeSparse("film.mp4", "\0\0\0 ftyp"s, 900);
    project.write("short.ppm", "P6 16000 16000 255\nabc");
    project.write("box.txt", "a.pgm 1 0 0 2000000000 9");
    project.checkRefuses("detect model.xml wide.pgm", "wide.pgm: has 30000x30000 pixels");
    project.checkRefuses("train --pos crops --neg wide.pgm", "wide.pgm: has 30000x30000 pixels");
    project.checkRefuses("detect model.xml film.mp4", "film.mp4: is not a JPEG");
    project.checkRefuses("train --pos film.mp4", "film.mp4: is not text");
    project.checkRefuses("detect model.xml short.ppm", "cut short");
    project.checkRefuses("train --pos box.txt", "8 times as large");
}

TEST_CASE("a large picture within the limit is read") {
    const Project project;
    project.writeSparse("large.pgm", "P5 6000 6000 255\n", 35);
    CHECK(project.run("detect model.xml large.pgm --scales 100 --threads 1", capped).status == 0);
}

TEST_CASE("the packed notes of a PNG file are not unpacked") {
    const std::vector<Bytef> note(7'900'000, 'a');
    std::vector<Bytef> chunk = {'z', 'T', 'X', 't', 'k', 0, 0};
    const std::size_t start = chunk.size();
    uLongf packed = 20'000;
    chunk.resize(start + packed);
    REQUIRE(compress(&chunk[start], &packed, note.data(), note.size()) == Z_OK);
    chunk.resize(start + packed);
    const auto word = [](std::size_t value) {
        return std::string{static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
                           static_cast<char>(value >> 8U), static_cast<char>(value)};
    };
    const std::string whole = word(chunk.size() - 4) + std::string(chunk.begin(), chunk.end()) +
                              word(crc32_z(0, chunk.data(), chunk.size()));
    constexpr std::size_t afterHeader = 33;
    std::string png = support::readFile(HAARVEST_SOURCE_DIR "/tests/fuzz/seeds/pictures/interlaced.png");
    const Project project;
    project.write("notes.png", png.insert(afterHeader, repeated(whole, 990)));
    CHECK(project.run("detect model.xml notes.png --threads 1", capped).status == 0);
}

TEST_CASE("a file past the limit is refused unread") {
    const Project project;
    project.writeSparse("list.txt", repeated("a.pgm\n", 1000), 2049);
    project.writeSparse("many.vec", "", 2049);
    project.writeSparse("large.xml", "<opencv_storage>", 129);
    project.checkRefuses("train --pos list.txt", "list.txt: is larger than the limit of 2048 MiB");
    project.checkRefuses("train --pos many.vec", "many.vec: is larger than the limit of 2048 MiB");
    project.checkRefuses("detect large.xml a.pgm", "large.xml: is larger than the limit of 128 MiB");
}

TEST_CASE("a model past a limit is refused before it is read to its end") {
    const Project project;
    const auto check = [&](const std::string& body, const std::string& cause) {
        project.write("model", "haarvest model 1\nimage-cascade 'haar\n[" + body);
        project.checkRefuses("detect model a.pgm", cause);
    };
    const std::string start = "16 16 0 0 0 0 10 [";
    check(start + "9999\n" + repeated("-1 0 0\n", 5000), "model: it is past the limit of 4096 stages");
    check(start + "1 -1 0 1 65537", "limit of 65536 nodes in a tree");
    check(start + "1 -1 0 9999999 " + repeated("0 1 0\n", 1'100'000), "limit of 1048576 nodes");
    check("257 16 0 0 0 0 10 [0]]\nend\n", "must be 1 to 256");
}

TEST_CASE("a setting past a limit is refused before any work") {
    const Project project;
    project.checkRefuses("detect model.xml a.pgm --scale-factor 1.0000001", "over 4096 scales");
    project.checkRefuses("detect model.xml a.pgm --scales 0.001", "at least 0.25");
    project.checkRefuses("detect model.xml a.pgm --step 257", "to 256");
    project.checkRefuses("train --pos crops --neg bg.txt --threads 1 --window 5000x5000", "to 256");
    project.checkRefuses("train --pos crops --neg bg.txt --threads 1 --stage-positives 10000000",
                         "memory budget");
    project.checkRefuses("traincascade -data d -vec pos.vec -bg bg.txt -w 257", "to 256");
    project.checkRefuses("traincascade -data d -vec pos.vec -bg bg.txt -numStages 4097",
                         "at most 4096 stages");
    project.checkRefuses("createsamples -img a.pgm -vec out.vec -num 100000000", "2 GiB");
}

TEST_CASE("deep nesting and long lines cost no more than their length") {
    const Project project;
    const std::string nest = repeated("<a>", 300'000) + repeated("</a>", 300'000);
    project.write("deep.xml", "<opencv_storage>" + nest + "</opencv_storage>");
    project.write("voc.xml", "<annotation>" + nest + "</annotation>");
    project.write("coco.json", "{\"images\":" + repeated("[", 1'000'000));
    project.write("quotes.txt", repeated("'x.jpg 0 ", 100'000));
    std::string paths;
    for (int index = 0; index < 200; ++index)
        paths += repeated("x/", 2000) + std::to_string(index) + "/x.jpg\n";
    project.write("paths.txt", paths);
    project.checkRefuses("detect deep.xml a.pgm", "has no stages");
    project.checkRefuses("train --threads 1 --pos voc.xml", "not found");
    project.checkRefuses("train --threads 1 --pos coco.json", "cut short");
    project.checkRefuses("train --threads 1 --pos quotes.txt", "not found");
    project.checkRefuses("train --threads 1 --pos paths.txt", "not found");
}

TEST_CASE("work goes on where no thread can be started") {
    if (capped.empty()) {
        std::puts("SKIPPED: sanitizers allow no cap on memory");
        return;
    }
    const Project project;
    const std::string line = "detect model.xml crops --threads 4";
    const support::Outcome outcome = project.run(line, "ulimit -v 300000 && ulimit -Ss 400000 &&");
    CHECK(outcome.status == 0);
    CHECK(outcome.out == project.run(line).out);
}

TEST_CASE("one run names the problems of all inputs, with damage in the middle of a picture") {
    const Project project;
    std::string png = support::readFile(HAARVEST_SOURCE_DIR "/docs/demo.png");
    project.write("crops/0.png", png.replace(png.size() / 2, 4, "torn"));
    project.write("torn.txt", "crops/0.png\n");
    const std::string model = support::readFile(project / "model.xml");
    CHECK_THAT(project.run("train --pos crops --neg no-neg --validation no-validation").err,
               mentions("0.png: is a damaged PNG") && mentions("no-neg") && mentions("no-validation"));
    CHECK_THAT(project.run("traincascade -data . -vec no.vec -bg no.txt").err,
               mentions("no.vec") && mentions("no.txt"));
    project.write("cascade.xml", model);
    project.checkRefuses("traincascade -data . -vec pos.vec -bg torn.txt -w 16 -h 16 -numPos 30",
                         "0.png: is a damaged PNG", "");
    CHECK(support::readFile(project / "cascade.xml") == model);
}

TEST_CASE("a full disk leaves the old model as it was") {
    // No file may grow past 512 bytes, which leaves room for the message.
    Project().checkKeepsModels([] {}, "ulimit -f 1 &&", "File too large");
}

TEST_CASE("a read-only folder leaves the old model as it was") {
    // Root obeys permissions only without this capability.
    const std::string prefix =
        geteuid() == 0 ? "setpriv --bounding-set -dac_override --inh-caps -dac_override" : "";
    const Project project;
    const fs::path locked = project / "out";
    if (std::system((prefix + " true").c_str()) != 0) {
        std::puts("SKIPPED: root cannot give up its rights here");
        return;
    }
    project.checkKeepsModels(
        [&] { fs::permissions(locked, fs::perms::owner_write, fs::perm_options::remove); }, prefix,
        "Permission denied");
    fs::permissions(locked, fs::perms::owner_all);
}
