// Whole data sets: their class names, their splits and their few bad entries.

#include <haarvest/io/dataset_summary.hpp>
#include <string>
#include <support/catch.hpp>
#include <vector>

#include "fixtures.hpp"

using namespace haarvest;
using namespace fixtures;
using detail::concat;
using io::Split;
namespace fs = std::filesystem;

namespace {

const std::string yoloCat = "0 0.2 0.2 0.2 0.2\n";
const std::string theCat = " cat:10,8,20,16;";

/// The names of the classes 0 and 1, in a set that has one box of the first and two of the second.
std::string namesIn(const fs::path& path) {
    std::vector<std::string> names(3);
    for (const auto& [name, count] : io::summarizeDataset(path).classes) names.at(count) = name;
    return names[1] + '/' + names[2];
}

void addYoloPair(const support::TempDir& dir, const fs::path& pictures, const fs::path& labels) {
    addPicture(dir, pictures / "a.pgm");
    dir.write(labels / "a.txt", yoloCat + "1 0.5 0.5 0.1 0.1\n1 0.7 0.7 0.1 0.1\n");
}

}  // namespace

TEST_CASE("data.yaml is read as YAML") {
    const support::TempDir dir;
    addYoloPair(dir, "images", "labels");
    dir.write("a.names", "x\ny\n");
    const auto with = [&](const std::string& text) {
        return namesIn(dir.write("data.yaml", text).parent_path());
    };
    CHECK(with("names: ['cup, mug', \"a # b\", dog]") == "cup, mug/a # b");
    CHECK(with("names:\n  '1': dog\n  '0': cat\n") == "cat/dog");
    CHECK(with("roboflow:\n  names: [p, q]\nall: &all [cat, no]\nnames: *all") == "cat/no");
    CHECK(namesIn(dir / "data.yaml") == "cat/no");
    CHECK(io::summarizeDataset(dir / "labels").nameFiles.size() == 1);
    CHECK_THROWS_WITH(with("nc: 2\nnames: [cat, dog"), mentions("data.yaml: line ") && mentions("malformed"));
}

TEST_CASE("class names come only from a file that belongs to the set") {
    const support::TempDir dir;
    addYoloPair(dir, "darknet/data/obj", "darknet/data/obj");
    dir.write("darknet/data/coco.names", "person\nbicycle\n");
    dir.write("darknet/data/obj.names", "helmet\nperson\n");
    const fs::path list = dir.write("darknet/data/train.txt", "data/obj/a.pgm\n");
    CHECK(namesIn(list) == "0/1");
    for (const char* place : {"darknet/cfg/obj.data", "darknet/data/obj.data"}) {
        const fs::path data =
            dir.write(place, "classes = 2\ntrain = data/train.txt\nnames = data/obj.names\n");
        for (const fs::path& path : {list, data, dir / "darknet", dir / "darknet/data/obj"})
            CHECK(namesIn(path) == "helmet/person");
    }
    Listener listener;
    static_cast<void>(io::readScenes(list, listener.options()));
    CHECK_THAT(listener.heard, mentions("obj.names, as "));

    addYoloPair(dir, "downloads/set/images", "downloads/set/labels");
    dir.write("downloads/classes.txt", "p\nq\n");
    dir.write("downloads/data.yaml", "names: [p, q]");
    CHECK(namesIn(dir / "downloads/set") == "0/1");
    dir.write("downloads/set/classes.txt", "cat\n\nbird\ndog\n");
    CHECK(namesIn(dir / "downloads/set") == "cat/1");
}

TEST_CASE("subfolders with class files of their own are joined by name") {
    const support::TempDir dir;
    addYoloPair(dir, "one", "one");
    addYoloPair(dir, "two", "two");
    dir.write("one/classes.txt", "cat\ndog\n");
    dir.write("two/classes.txt", "dog\ncat\n");
    CHECK(outline(io::readScenes(dir.path(), {.label = "cat"})) ==
          "a.pgm 10,8,20,16;a.pgm 45,36,10,8 65,52,10,8;");
    CHECK_THAT(problemsIn(dir.path(), "0"), mentions("no box of the class '0'"));
    dir.write("data.yaml", "train: [one, two]\nnames: [cat, dog]");
    CHECK_THAT(problemsIn(dir.path(), "cat"), mentions("two/classes.txt: makes 'dog' class 0"));
}

TEST_CASE("several classes can be picked, and a list without classes has none to pick") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    const fs::path table = dir.write("t.csv", "a.pgm,5,5,9,9,cow\na.pgm,3,3,9,9,dog\na.pgm,1,1,9,9,cat\n");
    CHECK(io::readScenes(table, {.labels = {"cow", "CAT"}}).at(0).labels ==
          std::vector<std::string>{"cat", "cow"});
    CHECK_THAT(problemsOf([&] { return io::readScenes(table, {.labels = {"cow", "pig"}}); }),
               mentions("class 'pig'"));
    const fs::path unnamed = dir.write("u.csv", "a.pgm,1,1,9,9,cat\na.pgm,5,5,9,9,\n");
    CHECK(outline(io::readScenes(unnamed, {.label = "cat"})) == "a.pgm 1,1,8,8 !5,5,4,4;");
    const fs::path list = dir.write("info.txt", "a.pgm 1 0 0 9 9");
    CHECK_THAT(problemsIn(list, "cat"), mentions("--label cannot pick 'cat'"));
    CHECK(io::readPositives({list}, {.label = "*"}).count() == 1);
    CHECK(io::readPositives({list, table}, {.label = "cat"}).count() == 2);
}

TEST_CASE("each layout of splits keeps train, validation and test apart") {
    const int layout = GENERATE(range(0, 9));
    INFO(layout);
    const support::TempDir dir;
    std::string table = "filename,class,xmin,ymin,xmax,ymax\n";
    for (const std::string split : {"train", "valid", "test"}) {
        const std::string stem = "of " + split;
        const std::string name = stem + ".pgm";
        const auto add = [&](const fs::path& pictures, const fs::path& labels, const std::string& text) {
            addPicture(dir, pictures / name);
            dir.write(labels, text);
        };
        if (layout <= 1) add(split + "/images", concat(split, "/labels/", stem, ".txt"), yoloCat);
        if (layout == 2) add("images/" + split, concat("labels/", split, '/', stem, ".txt"), yoloCat);
        if (layout == 3) add(split, split + "/_annotations.coco.json", cocoCat(name));
        if (layout == 4) add(split, concat(split, '/', stem, ".xml"), vocCat(name));
        if (layout == 5) add(split + "2017", "annotations/instances_" + split + "2017.json", cocoCat(name));
        if (layout == 6) add("JPEGImages", "Annotations/" + stem + ".xml", vocCat(name));
        if (layout == 6) dir.write("ImageSets/Main/" + split + ".txt", stem + '\n');
        if (layout == 7) add(split, "all.csv", table += concat(split, '/', name, ",cat,10,8,30,24\n"));
        if (layout == 8) add("obj", "obj/" + stem + ".txt", yoloCat);
        if (layout == 8) dir.write(split + ".txt", "data/obj/" + name);
    }
    dir.write("classes.txt", "cat");
    std::vector<fs::path> paths = {dir.path()};
    if (layout == 0)
        paths.push_back(dir.write(
            "data.yaml", "train: ../train/images\nval: ../valid/images\ntest: ../test/images\nnames: [cat]"));
    if (layout == 2)
        paths.push_back(dir.write("pets.yml",
                                  "path: C:\\gone\ntrain: [images/train]\nval: "
                                  "/content/set/images/valid\ntest: images/test\nnames: {0: cat}"));
    for (const fs::path& path : paths) {
        CHECK(outline(io::readPositives({path}).scenes) == "of train.pgm 10,8,20,16;");
        CHECK(outline(io::readValidation({path}).scenes) == "of valid.pgm 10,8,20,16;");
        CHECK(labelled(path, Split::usual) == "of test.pgm" + theCat);
        CHECK(io::summarizeDataset(path).splits.size() == 3);
    }
}

TEST_CASE("the validation split stands in for a test split that is missing or has no labels") {
    const support::TempDir dir;
    for (const std::string split : {"train", "valid"}) {
        addPicture(dir, concat(split, '/', split, ".pgm"));
        dir.write(concat(split, '/', split, ".xml"), vocCat(""));
    }
    CHECK(labelled(dir.path(), Split::test) == "valid.pgm" + theCat);
    addPicture(dir, "test/test.pgm");
    CHECK(labelled(dir.path(), Split::test) == "valid.pgm" + theCat);
    CHECK(io::readValidation({dir / "train"}).count() == 0);

    const fs::path same = dir.write("data.yaml", "train: train\nval: train\ntest: gone/test2\n");
    Listener listener;
    CHECK(io::readValidation({same}).count() == 0);
    CHECK(outline(io::readScenes(same, listener.options(Split::test))) == "train.pgm 10,8,20,16;");
    CHECK_THAT(listener.heard, mentions("'gone/test2', was not found") && mentions("will score too well"));
    CHECK_THAT(problemsIn(dir.write("other/data.yaml", "train: gone")),
               mentions("its train split, 'gone', was not found"));
}

TEST_CASE("a split without labels is not taken for crops, and a split of crops is") {
    const support::TempDir dir;
    for (const std::string split : {"train", "valid", "test"}) addPicture(dir, split + "/a.pgm");
    CHECK(io::readValidation({dir.path()}).crops.size() == 1);
    for (const std::string split : {"train", "test"}) dir.write(split + "/labels.json", cocoCat("a.pgm"));
    CHECK(io::readValidation({dir.path()}).count() == 0);
}

TEST_CASE("a picture stands in for one in a missing folder only if no other could be meant") {
    const support::TempDir dir;
    addPicture(dir, "set/1.pgm");
    const auto inList = [&](const std::string& text) { return problemsIn(dir.write("set/list.txt", text)); };
    CHECK_THAT(inList("cats/1.pgm"), mentions("1.pgm may be another picture"));
    CHECK_THAT(inList("C:\\cats\\1.pgm\n1.pgm"),
               mentions("line 1: the picture 'C:/cats/1.pgm' was not found"));
    Listener listener;
    CHECK(io::readBackgrounds({dir.write("set/list.txt", "C:\\cats\\1.pgm")}, listener.options()).size() ==
          1);
    CHECK_THAT(listener.heard, mentions("'C:/cats/1.pgm' is taken to be " + (dir / "set/1.pgm").string()));
    addPicture(dir, "set/dogs/1.pgm");
    CHECK_THAT(inList("C:\\cats\\1.pgm"), mentions("it may be ") && mentions("dogs/1.pgm"));
    CHECK(inList("/old/dogs/1.pgm").empty());
    addPicture(dir, "dogs/1.pgm");
    CHECK_THAT(inList("/old/dogs/1.pgm"), mentions("it may be "));

    dir.write("set/1.xml", vocCat("renamed.pgm"));
    CHECK_THAT(problemsIn(dir.write("set/2.xml", vocCat("1.pgm"))), mentions("was not found"));
}

TEST_CASE("a few bad entries are skipped and named, but not many, and no picture of a test set") {
    const support::TempDir dir;
    std::string names;
    for (int index = 0; index < 8; ++index) {
        const std::string stem = std::to_string(index);
        addPicture(dir, stem + ".pgm");
        dir.write(stem + ".xml", vocCat("", {10, 8, index == 0 ? 0 : 20, 16}));
        names += stem + ".pgm\n";
    }
    Listener listener;
    CHECK(io::readScenes(dir.path(), listener.options(Split::test)).size() == 8);
    CHECK_THAT(listener.heard, mentions("0.xml: line 1: the box at 10,8") && mentions("is empty"));
    CHECK(io::summarizeDataset(dir.path()).boxes == 7);

    dir.write("1.pgm", "");
    dir.write("2.xml", "");
    listener = {};
    CHECK(io::readPositives({dir.path()}, listener.options()).count() == 5);
    CHECK(listener.skipped == 3);
    CHECK_THAT(problemsOf([&] { return io::readScenes(dir.path(), listener.options(Split::test)); }),
               mentions("1.pgm: is empty"));

    const auto backgrounds = [&](const std::string& more) {
        return io::readBackgrounds({dir.write("bg.txt", names + more)}, listener.options());
    };
    CHECK(backgrounds("gone.pgm").size() == 7);
    CHECK_THAT(problemsOf([&] { return backgrounds("a.pgm\nb.pgm\nc.pgm"); }),
               mentions("4 of its 11 pictures are bad"));
}

TEST_CASE("a half-labelled folder is said to be so, and its other pictures do not become backgrounds") {
    const support::TempDir dir;
    addPicture(dir, "0.pgm");
    dir.write("0.txt", yoloCat);
    addPicture(dir, "1.pgm");
    Listener listener;
    CHECK(io::readPositives({dir.path()}, listener.options()).scenes.size() == 2);
    CHECK_THAT(listener.heard, mentions("no label file for 1 of 2 pictures"));
    for (int index = 2; index < 8; ++index) addPicture(dir, std::to_string(index) + ".pgm");
    dir.write("7.txt", "");
    CHECK(outline(io::readPositives({dir.path()}, listener.options()).scenes) == "0.pgm 10,8,20,16;7.pgm;");
    CHECK_THAT(listener.heard, mentions("6 of 8 pictures") && mentions("looks half labelled"));
    dir.write("6.json", R"({"objects": []})");
    CHECK_THAT(problemsIn(dir.path()), mentions("6.json seems to label"));
    dir.write("0.xml", vocCat(""));
    CHECK(io::readPositives({dir.path()}, listener.options()).scenes.size() == 1);
    CHECK_THAT(listener.heard, mentions("leave out 7 of 8 pictures"));
}
