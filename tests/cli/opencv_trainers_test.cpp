#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/io/vec_file.hpp>
#include <iterator>
#include <sstream>
#include <string>
#include <support/catch.hpp>
#include <support/program.hpp>
#include <support/temp_dir.hpp>
#include <support/textures.hpp>
#include <support/traincascade.hpp>
#include <vector>

using namespace haarvest;
namespace fs = std::filesystem;

namespace {

constexpr int side = 16;

/// Stages that miss their target, so that training never ends early.
const std::string weakStages = " -maxFalseAlarmRate 0.01 -maxWeakCount 3";

/// Texture with a faint bright square on it, so that no stage is trivial. With two poses, every second
/// square is dark.
std::vector<GrayImage> squares(int count, int poses = 1) {
    std::vector<GrayImage> samples;
    for (int index = 0; index < count; ++index) {
        const int large = side * (1 + index / 2 % 3);
        const auto seed = 100 + 3 * static_cast<std::uint64_t>(index);
        GrayImage image = haarvest::resize(support::texturedImage({large, large}, seed), {side, side});
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const bool inside = x >= 5 && x < 11 && y >= 5 && y < 11;
                const int lift = inside != (index % poses == 1) ? 20 * poses : 0;
                image(x, y) = static_cast<std::uint8_t>(image(x, y) / 2 + lift);
            }
        }
        samples.push_back(image);
    }
    return samples;
}

struct Project : support::TempDir {
    Project() {
        io::writeVec(path() / "pos.vec", squares(150));
        for (const std::uint64_t seed : {1U, 5U}) {
            const GrayImage image = support::texturedImage({240, 180}, seed);
            write(std::to_string(seed) + ".pgm",
                  "P5 240 180 255\n" + std::string(image.row(0), image.row(0) + image.size().area()));
        }
        write("bg.txt", "1.pgm\n5.pgm\n");
    }

    [[nodiscard]] support::Outcome run(const std::string& line) const {
        std::istringstream words(line);
        return support::runProgram({std::istream_iterator<std::string>(words), {}}, path());
    }

    /// A flag that is repeated in `flags` replaces the one here.
    [[nodiscard]] support::Outcome traincascade(const std::string& flags) const {
        return run("traincascade " + traincascadeFlags + flags);
    }

    [[nodiscard]] support::Outcome haartraining(const std::string& flags) const {
        return run("haartraining -vec pos.vec -bg bg.txt -w 16 -h 16 -npos 120 -nneg 120 -nstages 3 " +
                   flags);
    }

    [[nodiscard]] std::string read(const fs::path& name) const {
        REQUIRE(fs::exists(path() / name));
        return support::readFile(path() / name);
    }

    /// The model in one form, whatever file or directory holds it.
    [[nodiscard]] std::string model(const std::string& name) const {
        REQUIRE(run("convert " + name + " plain --format haarvest").status == 0);
        return read("plain");
    }

    std::string traincascadeFlags =
        "-vec pos.vec -bg bg.txt -w 16 -h 16 -numPos 120 -numNeg 120 -numStages 3 ";
};

}  // namespace

TEST_CASE("traincascade resumes to the model of an unbroken run") {
    const Project project;
    const std::string flags =
        GENERATE("-mode ALL -maxDepth 2 -bt RAB", "-featureType LBP -bt LB", "-featureType HOG -bt DAB") +
        weakStages;
    INFO(flags);
    REQUIRE(project.traincascade(flags + " -data whole -numThreads 1").status == 0);
    CHECK_THAT(project.read("whole/cascade.xml"), mentions("<stageNum>3<"));
    CHECK(project.model("whole") == project.model("whole/cascade.xml"));

    REQUIRE(project.traincascade(flags + " -data parts -numStages 2").status == 0);
    const std::string shorter = project.read("parts/cascade.xml");
    // params.xml supplies the flags that are left out.
    REQUIRE(
        project.traincascade("-data parts -numThreads 3 -precalcValBufSize 0 -precalcIdxBufSize 0").status ==
        0);
    CHECK(project.read("parts/cascade.xml") == project.read("whole/cascade.xml"));

    REQUIRE(project.traincascade(flags + " -data whole -numStages 2").status == 0);
    CHECK(project.read("whole/cascade.xml") == shorter);
    CHECK(project.read("whole/stage2.xml") == project.read("parts/stage2.xml"));
}

TEST_CASE("traincascade gives its flags OpenCV's meaning") {
    const Project project;
    const auto stageCount = [&](const std::string& flags) {
        fs::remove_all(project / "out");
        REQUIRE(project.traincascade("-data out -stageType BOOST " + flags).status == 0);
        return std::distance(fs::directory_iterator(project / "out"), {}) - 2;
    };
    CHECK(stageCount("-acceptanceRatioBreakValue 0.9") == 1);
    CHECK(stageCount(
              "-acceptanceRatioBreakValue -1 -maxFalseAlarmRate 0.01 -maxWeakCount 2 -minHitRate 0.75") == 3);
    CHECK_THAT(project.read("out/stage2.xml"), mentions("<maxWeakCount>2<"));
    CHECK_THAT(project.read("out/params.xml"), mentions("<minHitRate>0.75<"));
    CHECK(stageCount("-baseFormatSave -numStages 1") == 1);
    CHECK_THAT(project.read("out/cascade.xml"), mentions("opencv-haar-classifier"));

    const support::Outcome few = project.traincascade("-data few -numPos 500");
    CHECK(few.status == 0);
    CHECK_THAT(few.err, mentions("of the 500 positives"));
}

TEST_CASE("the trainers refuse bad flags before they write anything") {
    const Project project;
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"-numPos 0.9*120", "0.9*120"},    {"-numNeg 0", "numNeg"},
        {"-minHitRate 1.5", "minHitRate"}, {"-weightTrimRate nan", "trimming"},
        {"-w 20", "256 pixels"},           {"-h 0", "16x0"},
        {"-maxDepth 0", "maxDepth"},       {"-vec bg.txt", "bg.txt"},
        {"-bg gone.txt", "gone.txt"},      {"-featureType LBP -baseFormatSave", "needs Haar"}};
    for (const auto& [flags, cause] : cases) {
        const support::Outcome outcome = project.traincascade("-data out " + flags);
        CHECK(outcome.status != 0);
        CHECK_THAT(outcome.err, mentions(cause));
    }
    CHECK_FALSE(fs::exists(project / "out"));
}

TEST_CASE("a directory of ours is not resumed with other data or settings") {
    const Project project;
    REQUIRE(project.traincascade("-data new -numStages 1").status == 0);
    REQUIRE(project.haartraining("-data old -nstages 1").status == 0);
    const std::string before = project.read("new/cascade.xml") + project.read("old.xml");
    CHECK_THAT(project.traincascade("-data new -bt RAB").err, mentions("was trained with -bt GAB, not RAB"));
    CHECK_THAT(project.traincascade("-data new -numNeg 121").err,
               mentions("other data or with other settings"));
    CHECK_THAT(project.haartraining("-data old -nonsym").err, mentions("other data or with other settings"));
    CHECK_THAT(project.haartraining("-data new").err, mentions("a directory of traincascade"));
    CHECK_THAT(project.traincascade("-data old").err, mentions("a directory of haartraining"));
    project.write("5.pgm", project.read("1.pgm"));
    CHECK_THAT(project.traincascade("-data new").err, mentions("other data"));
    CHECK(project.read("new/cascade.xml") + project.read("old.xml") == before);

    fs::rename(project / "new/stage0.xml", project / "new/stage1.xml");
    CHECK_THAT(project.traincascade("-data new").err, mentions("stage1.xml: follows a missing stage"));
    fs::remove(project / "new/stage1.xml");
    CHECK(project.traincascade("-data new -bt RAB -numStages 1").status == 0);
}

TEST_CASE("haartraining resumes a tree of stages that was killed while it wrote a level") {
    const Project project;
    io::writeVec(project / "pos.vec", squares(240, 2));
    const std::string flags =
        " -npos 240 -nneg 240 -maxtreesplits 1 -minpos 30 -maxfalsealarm 0.1 -nstages 2 -nonsym";
    const support::Outcome whole = project.haartraining("-data whole/" + flags);
    REQUIRE(whole.status == 0);
    CHECK_THAT(whole.err, mentions("OpenCV 4 will run this tree of 2 branches as one chain"));
    CHECK(project.model("whole") == project.model("whole.xml"));

    REQUIRE(fs::exists(project / "whole/2"));
    fs::copy(project / "whole", project / "parts", fs::copy_options::recursive);
    const bool forksAtRoot = project.read("whole/0/AdaBoostCARTHaarClassifier.txt").ends_with("\n1\n");
    fs::remove_all(project / (forksAtRoot ? "parts/2" : "parts/1"));
    REQUIRE(project.haartraining("-data parts -mem 50" + flags).status == 0);
    CHECK(project.read("parts.xml") == project.read("whole.xml"));
}

TEST_CASE("each flag of haartraining changes the model") {
    const Project project;
    std::vector<GrayImage> noise(200);
    for (std::size_t index = 0; index < noise.size(); ++index)
        noise[index] = support::noiseImage({side, side}, 1000 + index);
    io::writeVec(project / "neg.vec", noise);
    std::vector<std::string> models;
    for (const char* flags :
         {"-sym", "-nonsym", "-eqw", "-nsplits 3", "-weighttrimming 0.5", "-minhitrate 0.8", "-bt LB",
          "-bt DAB", "-bt DAB -err gini", "-bt RAB -err entropy", "-bg neg.vec -bg-vecfile"}) {
        INFO(flags);
        fs::remove_all(project / "out");
        REQUIRE(project
                    .haartraining(
                        std::string("-data out -nstages 1 -nneg 600 -maxfalsealarm 0 -minhitrate 1 ") + flags)
                    .status == 0);
        const std::string model = project.model("out.xml");
        CHECK(std::ranges::count(models, model) == 0);
        models.push_back(model);
    }

    // Only a tilted feature runs along a faint diagonal line.
    std::vector<GrayImage> diagonals;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        GrayImage& image = diagonals.emplace_back(support::noiseImage({side, side}, seed));
        for (int along = 0; along < side; ++along) image(along, along) |= 0xC0U;
    }
    io::writeVec(project / "pos.vec", diagonals);
    for (const std::string mode : {"CORE", "ALL"}) {
        const std::string flags =
            detail::concat("-nstages 1 -nonsym -bg neg.vec -bg-vecfile -data ", mode, " -mode ", mode);
        REQUIRE(project.haartraining(flags).status == 0);
        CHECK((project.read(mode + ".xml").find("<tilted>1") != std::string::npos) == (mode == "ALL"));
    }
}

TEST_CASE("haartraining goes on from the stages of OpenCV's program") {
    const Project project;
    const std::string stage =
        "1\n1\n2\n2 2 12 12 0 -1\n6 6 4 4 0 9\nhaar_point\n0.000000e+000 0 -1\n"
        "-1.000000e+000 1.000000e+000 \n0.000000e+000\n\n-1\n-1\n";
    project.write("out/0/AdaBoostCARTHaarClassifier.txt", stage);
    REQUIRE(project.haartraining("-data out -nstages 2").status == 0);
    CHECK(project.read("out/0/AdaBoostCARTHaarClassifier.txt") == stage);
    CHECK(project.read("out/1/AdaBoostCARTHaarClassifier.txt").ends_with("\n0\n-1\n"));
    CHECK_THAT(project.read("out.xml"), mentions("6 6 4 4 9."));
}

TEST_CASE("directories that the first release began are resumed") {
    const Project project;
    fs::copy(fs::path(HAARVEST_SOURCE_DIR) / "tests/model_io/saved", project.path(),
             fs::copy_options::recursive);
    CHECK_THAT(project.traincascade("-data traincascade").out, mentions("3 stages"));
    CHECK_THAT(project.haartraining("-data haartraining -mode ALL -nsplits 2 -maxfalsealarm 0.05").out,
               mentions("3 stages"));
}

TEST_CASE("traincascade and opencv_traincascade resume each other's directories") {
    const Project project;
    const std::string kind = GENERATE("HAAR", "LBP", "HOG");
    INFO(kind);
    const std::string flags = project.traincascadeFlags + "-featureType " + kind + weakStages;
    support::traincascadeOutput(project, kind, flags + " -numStages 1", {"params.xml", "stage0.xml"});
    const std::string first = project.read(kind + "/stage0.xml");
    const support::Outcome ours = project.traincascade("-data " + kind + " -numStages 3 -maxWeakCount 50");
    REQUIRE(ours.status == 0);
    CHECK_THAT(ours.err, mentions("was trained with -maxWeakCount 3, not 50"));
    CHECK(project.read(kind + "/stage0.xml") == first);
    REQUIRE(fs::exists(project / kind / "stage2.xml"));

    // What it makes of our stages cannot be saved, as they change with the trainer.
    if (!support::hasTraincascade()) return;
    const auto stages = [&] {
        const std::string text = project.model(kind + "/cascade.xml");
        return text.substr(text.find("\n-1 "));
    };
    const std::string ourStages = stages();
    support::runTraincascade(project, kind, flags);
    CHECK_THAT(project.read(kind + "/log"), mentions("Stages 0-2 are loaded"));
    CHECK(stages() == ourStages);
}
