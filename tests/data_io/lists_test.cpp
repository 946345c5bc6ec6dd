#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <vector>

#include "fixtures.hpp"

using namespace haarvest;
using namespace fixtures;
namespace fs = std::filesystem;

TEST_CASE("an info list gives the same boxes however it was saved") {
    const support::TempDir dir;
    addPicture(dir, "pos/a.pgm");
    addPicture(dir, "pos/größe (2) 7.pgm");
    addPicture(dir, "pos/none.pgm");
    const std::string clean =
        "pos/a.pgm 2 1 2 30 40 -5 70 20 20\npos/größe (2) 7.pgm 1 5 6 7 8\npos/none.pgm 0\n";
    const auto with = [&](const std::string& from, const std::string& to) {
        std::string text = clean;
        for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
            text.replace(at, from.size(), to);
        }
        return text;
    };
    const std::string rest = clean.substr(clean.find('\n'));
    const std::vector<std::string> forms = {
        clean,
        with("\n", "\r\n"),
        with("\n", "\r"),
        with("\n", " \t\n\n  "),
        with("\n", " # checked\n# a comment\n"),
        with("\n", " "),
        clean + "\x1A",
        "\xEF\xBB\xBF" + with("\n", "\n\xEF\xBB\xBF"),
        inUtf16(with("\n", "\r\n")),
        inUtf16(clean, false),
        with("pos/", "pos\\"),
        with("pos/", ".\\POS\\"),
        with("pos/", "C:\\Users\\someone\\new folder\\pos\\"),
        with("pos/", "/home/someone/pos/"),
        with("pos/", "../../pos/"),
        with("pos/", (dir / "pos/").string()),
        with(".pgm", ".PGM"),
        with(".pgm ", ".pgm\t"),
        "\"pos/a.pgm\" 2 1 2 30 40 -5 70 20 20\n'pos/größe (2) 7.pgm'\t1 5 6 7 8\n\"pos/none.pgm\" 0",
        "pos/a.pgm  2   1.0 2.2 30,0 39.8 -5 70 2e1 +20" + rest,
        "pos/a.pgm,2,1,2,30,40,-5,70,20,20,," + rest,
        "pos/a.pgm;2;1;2;30,0;40;-5;70;20;20\n;;;;" + rest,
        "pos/a.pgm\n2\n1 2 30 40\n-5 70 20 20" + rest,
        "pos/a.pgm 1 1 2 30 40" + rest + "./pos/a.pgm 1 -5 70 20 20\npos/Thumbs.db 1 0 0 9 9"};
    for (const std::string& form : forms) {
        INFO(form);
        CHECK(outline(io::readScenes(dir.write("info.dat", form))) ==
              "a.pgm 1,2,30,40 -5,70,20,20;größe (2) 7.pgm 5,6,7,8;none.pgm;");
    }
}

TEST_CASE("odd names stay whole") {
    const support::TempDir dir;
    for (const std::string name : {"=1+1,<b>.pgm", "it's \"x\".pgm", "'a' b.pgm", "a.jpg copy.pgm",
                                   "1 2 3 4 5.pgm", "scan 12", "[1].pgm", "a;b.pgm", "P1 x.pgm", "BMW.pgm"}) {
        addPicture(dir, name);
        CHECK(outline(io::readScenes(dir.write("info.txt", name + " 1 0 0 9 9\n"))) == name + " 0,0,9,9;");
        CHECK(io::readBackgrounds({dir.write("bg.txt", name + "\n")}).path(0) == dir / name);
    }
}

TEST_CASE("a name is relative to its list, or else to the working folder") {
    const support::TempDir dir;
    addPicture(dir, "lists/neg/a.pgm");
    addPicture(dir, "neg/a.pgm");
    addPicture(dir, "neg/b.pgm");
    dir.write("lists/bg.txt", "neg/a.pgm\n\nneg/b.pgm\nneg/a.pgm\n");
    const fs::path before = fs::current_path();
    fs::current_path(dir.path());
    io::ImageFiles files;
    CHECK_NOTHROW(files = io::readBackgrounds({"lists/bg.txt"}));
    fs::current_path(before);
    REQUIRE(files.size() == 2);
    CHECK(files.path(0) == "lists/neg/a.pgm");
    CHECK(files.path(1) == "neg/b.pgm");
    CHECK(files.imageSize(1) == Size{100, 80});
}

TEST_CASE("a missing picture is not replaced by another of its name") {
    const support::TempDir dir;
    addPicture(dir, "1.pgm");
    addPicture(dir, "pos/2.pgm");
    CHECK_THAT(problemsIn(dir.write("a.txt", "pos/1.pgm\n")),
               mentions("line 1: the picture 'pos/1.pgm' was not found"));
    CHECK_THAT(problemsIn(dir.write("b.txt", "x/1.pgm\ny/1.pgm\n")),
               mentions("line 2: the picture 'y/1.pgm'"));
}

TEST_CASE("every problem of a list is named at once, with its line") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    dir.write("cut.pgm", "P5 100 80 255\nxx");
    const std::string problems = problemsIn(dir.write("info.txt",
                                                      "a.pgm 2 1 2 3 4\n"
                                                      "a.pgm 1 1 2 x 4\n"
                                                      "\n"
                                                      "gone.pgm 1 1 2 3 4\n"
                                                      "cut.pgm 1 1 2 3 4\n"
                                                      "a.pgm 1 200 2 3 4\n"
                                                      "a.pgm 1 9 9 -3 4\n"
                                                      "a.pgm\n"
                                                      "a.pgm 1 1.024 2 3 4\n"
                                                      "caf\xE9.pgm 0\n"
                                                      "a.pgm 1 0 0 1e300 5\n"));
    for (const char* expected :
         {"info.txt: line 1: the count is 2, but the line has 1 box", "line 2: 'x' is not a number",
          "line 4: the picture 'gone.pgm' was not found", "line 5: ", "cut.pgm: is a damaged PNM",
          "line 6: the box at 200,2 in 'a.pgm' lies outside", "line 7: ", "not positive",
          "line 8: 'a.pgm' has no count", "line 9: '1.024' may be", "save the file as UTF-8", "line 11: "}) {
        CHECK_THAT(problems, mentions(expected));
    }
    CHECK(std::ranges::count(problems, '\n') == 10);
}

TEST_CASE("what is not a list is diagnosed") {
    const support::TempDir dir;
    CHECK_THAT(problemsIn(dir.write("ls.txt", "total 8\n-rw-r--r-- 1 me me 562 Dec 10 11:44 a.jpg\n")),
               mentions("'ls -l'"));
    CHECK_THAT(problemsIn(dir.write("dir.txt", "Mode  Length Name\n-a----  1/2/2020 562 a.jpg\n")),
               mentions("'dir /b'"));
    CHECK_THAT(problemsIn(dir.write("raw.txt", inUtf16("a.jpg\n").substr(2))), mentions("save it as UTF-8"));
    CHECK_THAT(problemsIn(dir.write("empty.txt", "\n")), mentions("holds no pictures"));
    CHECK_THAT(problemsOf([&] { return io::readBackgrounds({dir.write("self.txt", "self.txt")}); }),
               mentions("holds no pictures"));
    CHECK_THAT(problemsIn(dir / "none.txt"), mentions("none.txt: cannot be opened"));
    addPicture(dir, "a.pgm");
    CHECK_THAT(problemsIn(dir.write("zero.txt", "a.pgm 0\n")), mentions("holds no sample"));
    CHECK_THAT(problemsOf([&] { return io::readBackgrounds({dir.write("pos.txt", "a.pgm 1 0 0 9 9")}); }),
               mentions("line 1: marks an object"));
}

TEST_CASE("strays are passed over and unreadable pictures are named, in folders and lists") {
    const support::TempDir dir;
    addPicture(dir, "neg/a.pgm");
    dir.write("neg/Thumbs.db", "x");
    dir.write("neg/output/notes.txt", "x");
    const fs::path list = dir.write("neg/bg.txt", "a.pgm\nThumbs.db\nbg.txt\noutput\n");
    std::string notes;
    CHECK(io::readBackgrounds({list}, {.note = [&](const std::string& note) { notes += note; }}).size() == 1);
    CHECK_THAT(notes, mentions("line 4: 'output' is not a picture"));
    CHECK(io::readBackgrounds({dir / "neg"}).size() == 1);
    CHECK(io::readPositives({dir / "neg"}).crops.size() == 1);

    dir.write("neg/empty.jpg", "");
    dir.write("neg/new.webp", "RIFF");
    CHECK_THAT(problemsOf([&] { return io::readBackgrounds({dir / "neg"}); }),
               mentions("empty.jpg: is empty") && mentions("new.webp: is not a JPEG"));
}

TEST_CASE("positives of several kinds add up") {
    const support::TempDir dir;
    addPicture(dir, "crops/a.pgm");
    addPicture(dir, "scenes/b.pgm");
    dir.write("scenes/info.txt", "b.pgm 2 0 0 9 9 5 5 9 9");
    fs::create_directory(dir / "vecs");
    io::writeVec(dir / "vecs/a.vec", std::vector(3, GrayImage({8, 8})));
    io::writeVec(dir / "vecs/b.VEC", std::vector(2, GrayImage({8, 8})));
    const io::Positives all =
        io::readPositives({dir / "crops", dir / "scenes", dir / "vecs", dir / "vecs/a.vec"});
    CHECK(all.patches.size() == 8);
    CHECK(all.crops.size() == 1);
    CHECK(all.count() == 11);

    io::writeVec(dir / "vecs/c.vec", std::vector(2, GrayImage({9, 9})));
    CHECK_THAT(problemsIn(dir / "vecs"), mentions("c.vec: its samples have 81 pixels"));
    dir.write("scenes/other.txt", "b.pgm 1 0 0 9 9");
    CHECK_THAT(problemsIn(dir / "scenes"), mentions("2 annotation files"));
    fs::remove(dir / "scenes/b.pgm");
    CHECK_THAT(problemsIn(dir / "scenes"), mentions("2 annotation files"));
}

TEST_CASE("real users' lists and annotations give the right counts") {
    SKIP_WITHOUT_DATA();
    struct Case {
        const char* path;
        std::size_t images;
        std::size_t boxes;
    };
    for (const Case& expected : std::vector<Case>{{"annotations/coco/cvat-export.json", 100, 273},
                                                  {"annotations/coco/large-ids.json", 100, 273},
                                                  {"annotations/voc-no-objects.xml", 1, 0},
                                                  {"annotations/voc", 15, 36},
                                                  {"annotations/yolo", 15, 36},
                                                  {"annotations/yolo/train.txt", 100, 36},
                                                  {"lists-background/absolute-windows-bg.txt", 977, 0},
                                                  {"lists-background/backslash-Bad.dat", 500, 0},
                                                  {"lists-background/bare-names-bg.txt", 1073, 0},
                                                  {"lists-background/crlf-neg.txt", 1075, 0},
                                                  {"lists-background/crlf-spaces-bg.txt", 5248, 0},
                                                  {"lists-background/dotdot-negatives.dat", 3019, 0},
                                                  {"lists-background/duplicates-bg.txt", 6, 0},
                                                  {"lists-background/pgm-bg.txt", 500, 0},
                                                  {"lists-background/spaces-and-folder-bg.txt", 71, 0},
                                                  {"lists-positive/absolute-windows-info.dat", 120, 120},
                                                  {"lists-positive/cars.info", 550, 550},
                                                  {"lists-positive/crlf-pos.txt", 131, 131},
                                                  {"lists-positive/dot-slash-info.dat", 37, 37},
                                                  {"lists-positive/double-spaces-Good.dat", 250, 250},
                                                  {"lists-positive/many-boxes-cmu_tests.dat", 117, 511},
                                                  {"lists-positive/paths-only-positives.txt", 37, 0},
                                                  {"lists-positive/spaces-info.dat", 38, 38},
                                                  {"lists-positive/zero-count-pos.txt", 14, 12}}) {
        INFO(expected.path);
        const io::detail::Dataset dataset =
            io::detail::readDataset(support::dataRoot() / "wild" / expected.path);
        std::size_t boxes = 0;
        for (const io::detail::Entry& entry : dataset.entries) boxes += entry.boxes.size();
        CHECK(dataset.problems.empty());
        CHECK(dataset.entries.size() == expected.images);
        CHECK(boxes == expected.boxes);
    }
}

TEST_CASE("real users' .vec files give the right counts, and their broken files the cause") {
    SKIP_WITHOUT_DATA();
    const fs::path wild = support::dataRoot() / "wild";
    CHECK(io::readVec(wild / "vec/cube-80x80.vec").size() == 37);
    CHECK(io::readVec(wild / "vec/dog-24x24.vec").size() == 131);
    CHECK(io::readVec(wild / "vec/owl-20x20.vec").size() == 250);
    CHECK(io::readVec(wild / "vec/ear-1152px.vec", {24, 48}).size() == 2);
    CHECK(io::readPositives({wild / "vec/merge-inputs-25x50"}, {.window = {25, 50}}).count() == 12);
    CHECK_THAT(problemsIn(wild / "vec/git-lfs-pointer.vec"), mentions("Git LFS"));
    CHECK_THAT(problemsIn(wild / "lists-background/ls-l-output-negatives.txt"), mentions("'ls -l'"));
    CHECK_THAT(problemsIn(wild / "lists-positive/count-mismatch-info.txt"),
               mentions("line 2: the count is 5") && mentions("line 10: ") && mentions("line 20: "));
}
