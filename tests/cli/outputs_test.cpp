// No command loses a user's file, and old scripts run.

#include <zlib.h>

#include <filesystem>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/output_files.hpp>
#include <haarvest/io/vec_file.hpp>
#include <iterator>
#include <sstream>
#include <string>
#include <support/catch.hpp>
#include <support/square_scene.hpp>
#include <support/textures.hpp>
#include <vector>

namespace fs = std::filesystem;
using namespace haarvest;

namespace {

struct Project : support::SquareScene {
    Project() {
        io::writeImage(path() / "bg.png", support::texturedImage({120, 90}, 1));
        write("bg.txt", "bg.png\n");
        write("marks.txt", "two.pgm 2 6 10 8 8 40 10 8 8\n");
        write("voc/two.xml",
              "<annotation><filename>two.pgm</filename><object><name>a</name><bndbox><xmin>7</xmin>"
              "<ymin>11</ymin><xmax>14</xmax><ymax>18</ymax></bndbox></object></annotation>");
        fs::copy_file(path() / "two.pgm", path() / "voc/two.pgm");
    }

    [[nodiscard]] support::Outcome run(const std::string& line) const {
        std::istringstream words(line);
        return support::runProgram({std::istream_iterator<std::string>(words), {}}, path());
    }

    void writePacked(const std::string& name, const std::string& text, int times = 1) const {
        gzFile file = gzopen((path() / name).c_str(), "wb1");
        while (times-- > 0) gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
        gzclose(file);
    }
};

}  // namespace

TEST_CASE("no output replaces an input, under any name") {
    const Project project;
    fs::create_symlink("marks.txt", project / "soft.txt");
    fs::create_hard_link(project / "marks.txt", project / "hard.txt");
    for (const std::string line :
         {"train --pos marks.txt --out marks.txt", "train --pos marks.txt --out soft.txt",
          "train --pos marks.txt --out hard.txt", "train --pos marks.txt --neg bg.txt --out bg.png",
          "train --pos voc --out voc/two.xml", "samples merge marks.txt --window 8x8 --out ./marks.txt",
          "samples sheet marks.txt --out two.pgm", "eval model.xml marks.txt --report two.pgm",
          "eval model.xml marks.txt --report model.xml", "convert model.xml model.xml",
          "createsamples -info marks.txt -vec marks.txt", "createsamples -img two.pgm -vec two.pgm",
          "createsamples -img two.pgm -bg bg.txt -info bg.txt",
          "createsamples -img two.pgm -bg bg.txt -info marks.txt"}) {
        INFO(line);
        const fs::path output = project / line.substr(line.rfind(' ') + 1);
        const std::string before = support::readFile(output);
        const support::Outcome outcome = project.run(line);
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.err, mentions("would replace"));
        CHECK(support::readFile(output) == before);
    }
}

TEST_CASE("a file that a training has reserved is refused to another, until it ends") {
    const Project project;
    {
        const io::OutputLock other(project / "m.xml");
        CHECK_THAT(project.run("train --pos marks.txt --out ./m.xml").err, mentions("another job"));
    }
    CHECK_FALSE(fs::exists(project / ".m.xml.lock"));
    CHECK_NOTHROW(io::OutputLock(project / "m.xml"));
}

TEST_CASE("writing to /dev/stdout appends to a log") {
    const Project project;
    project.write("log", "earlier\n");
    const std::string line = "cd " + support::shellQuoted(project.path()) + " && " +
                             support::shellQuoted(HAARVEST_PROGRAM) + " convert model.xml /dev/stdout >> log";
    REQUIRE(std::system(line.c_str()) == 0);
    CHECK(support::readFile(project / "log").starts_with("earlier\n<?xml"));
}

TEST_CASE("samples are joined without their shape, and never with the result of an earlier run") {
    const Project project;
    fs::create_directory(project / "parts");
    io::writeVec(project / "parts/a.vec", std::vector(2, GrayImage({20, 10}, 1)));
    io::writeVec(project / "parts/b.vec", std::vector(3, GrayImage({20, 10}, 2)));
    CHECK(project.run("samples merge parts --out parts/all.vec").status == 0);
    CHECK(project.run("samples merge parts --out parts/all.vec").status == 1);
    CHECK(fs::file_size(project / "parts/all.vec") == 2017);
    io::writeVec(project / "c.vec", std::vector(1, GrayImage({8, 8})));
    CHECK_THAT(project.run("samples merge parts c.vec --out d.vec").err,
               mentions("c.vec: its samples have 64 pixels"));
}

TEST_CASE("the compatible commands pass over what OpenCV's tools do, and name it") {
    const Project project;
    const std::string start = "createsamples -img two.pgm -bg bg.txt ";
    CHECK_THAT(project.run(start + "-num 3 -vec a.vec maxzangle 0.5").err,
               mentions("'maxzangle'") && mentions("did you mean -maxzangle?") && mentions("'0.5'"));
    CHECK(fs::file_size(project / "a.vec") == 3471);
    for (int run = 0; run < 2; ++run)
        CHECK(project.run(start + "-info out/info.lst -pngoutput out").status == 0);
    CHECK(project.run(start + "-vec a.vec -num 0100.5 -w 024 -h 24 -width 9").status == 0);
    CHECK(io::readVec(project / "a.vec", {24, 24}).size() == 100);

    const support::Outcome trained = project.run(
        "traincascade -data d -vec a.vec -bg bg.txt -nonsym -numPos 10 -numNeg 20 -numStages 1 -numpos 50 "
        "-featureType lbp");
    CHECK(trained.status == 0);
    CHECK_THAT(trained.err,
               mentions("'-nonsym'") && mentions("did you mean -numPos?") && mentions("did you mean LBP?"));
    CHECK_THAT(support::readFile(project / "d/cascade.xml"), mentions("HAAR"));
    CHECK(project.run("detect model.xml two.pgm -nonsym").status == 2);
}

TEST_CASE("a model may be packed with gzip, within the limits") {
    const Project project;
    project.writePacked("packed", support::squareModel);
    CHECK(project.run("detect packed two.pgm --min-neighbors 0").out ==
          project.run("detect model.xml two.pgm --min-neighbors 0").out);
    CHECK_THAT(project.run("info packed").out, mentions("cascade"));
    fs::resize_file(project / "packed", fs::file_size(project / "packed") - 5);
    CHECK_THAT(project.run("detect packed two.pgm").err, mentions("cut short"));

    std::string elements;
    while (elements.size() < 1U << 20U) elements += "<a/>";
    project.writePacked("many.xml.gz", elements, 33);
    CHECK_THAT(project.run("detect many.xml.gz two.pgm").err, mentions("limit of 8388608 XML elements"));
    project.writePacked("large.xml.gz", elements, 129);
    CHECK_THAT(project.run("detect large.xml.gz two.pgm").err, mentions("limit of 128 MiB"));
}

TEST_CASE("a header's function cannot be a keyword") {
    CHECK_THAT(Project().run("convert model.xml a.hpp --function int").err, mentions("reserved in C++"));
}
