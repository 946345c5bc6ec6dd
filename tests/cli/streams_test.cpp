// detect on streams and lists, and what it prints and draws of them.

#include <algorithm>
#include <haarvest/io/image_file.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/square_scene.hpp>

using support::squaresAt;
using support::SquareScene;

TEST_CASE("detect gives a result for each frame of a pipe or a file") {
    const SquareScene scene;
    const std::string pixels = squaresAt({6}).substr(13);
    scene.write("film.pgm", squaresAt({6}) + squaresAt({}) + squaresAt({40}));
    scene.write("film.y4m", "YUV4MPEG2 W60 H30 F25:1 Cmono\nFRAME\n" + pixels + "FRAME\n" + pixels);
    CHECK(scene.detect({"-", "none.pgm", "--format", "info"}, "cat film.pgm |").out ==
          "stdin#0 1 6 10 8 8\nstdin#1 0\nstdin#2 1 40 10 8 8\nnone.pgm 0\n");
    CHECK(std::ranges::count(scene.detect({"/dev/stdin", "--format", "json"}, "cat film.pgm |").out, '\n') ==
          3);
    CHECK_THAT(scene.detect({"film.pgm", "--format", "json"}).out,
               mentions(R"({"image":"film.pgm","frame":1,"detections":[]})"));
    CHECK(scene.detect({"film.y4m", "--format", "info", "--draw", "out"}).out ==
          "film.y4m#0 1 6 10 8 8\nfilm.y4m#1 1 6 10 8 8\n");
    CHECK(haarvest::io::readColorImage(scene / "out/film-000001.png").row(14)[3 * 6 + 1] == 230);

    const support::Outcome cut = scene.detect({"-", "--format", "info"}, "head -c 3000 film.pgm |");
    CHECK(cut.status == 1);
    CHECK(cut.out == "stdin#0 1 6 10 8 8\n");
    CHECK_THAT(cut.err, mentions("standard input: frame 1: is cut short"));
}

TEST_CASE("a frame's result does not wait for the next frame") {
    const SquareScene scene;
    const std::string second =
        "for i in $(seq 300); do [ -e out/frame-000000.png ] && cat none.pgm && break; sleep 0.1; done";
    CHECK(scene.detect({"-", "--format", "info", "--draw", "out"}, "(cat none.pgm; " + second + ") |").out ==
          "stdin#0 0\nstdin#1 0\n");
}

TEST_CASE("detect takes a list of pictures, and names one that is missing") {
    const SquareScene scene;
    scene.write("list.txt", "two.pgm\r\ngone.pgm\r\nnone.pgm\r\n");
    const support::Outcome outcome = scene.detect({"list.txt", "--format", "info"});
    CHECK(outcome.out == "two.pgm 2 6 10 8 8 40 10 8 8\nnone.pgm 0\n");
    CHECK_THAT(outcome.err, mentions("gone.pgm"));
    CHECK(outcome.status == 1);
}

TEST_CASE("control characters of a name stay out of CSV and lists") {
    const SquareScene scene;
    const std::string name = "a\x1B[2J\xC2\x9B\t.pgm";
    scene.write(name, squaresAt({6}));
    CHECK_THAT(scene.detect({name, "--format", "csv"}).out, mentions("\na\\x1b[2J\\u009b\\x09.pgm,6,10,"));
    const support::Outcome list = scene.detect({name, "--format", "info"});
    CHECK(list.status == 1);
    CHECK(list.out.empty());
}

TEST_CASE("a flag's leading zero is decimal") {
    const SquareScene scene;
    CHECK(scene.detect({"two.pgm", "--region", "040,010,08,08", "--threads", "09", "--format", "info"}).out ==
          "two.pgm 1 40 10 8 8\n");
}
