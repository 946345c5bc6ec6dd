#include <string>
#include <support/catch.hpp>
#include <support/data.hpp>

#include "fixtures.hpp"

using namespace haarvest;
using namespace fixtures;
namespace fs = std::filesystem;

namespace {

std::string vocObject(const std::string& name, const std::vector<std::string>& edges,
                      const std::string& more = "") {
    return "<object>" + more + "<name>" + name + "</name><bndbox><xmin>" + edges[0] + "</xmin><ymin>" +
           edges[1] + "</ymin><xmax>" + edges[2] + "</xmax><ymax>" + edges[3] + "</ymax></bndbox></object>\n";
}

std::string voc(const std::string& name, const std::string& objects, const std::string& width = "100") {
    return "<annotation>\n<filename>" + name + "</filename><size><width>" + width +
           "</width><height>80</height></size>\n" + objects + "</annotation>";
}

std::string coco(const std::string& annotations) {
    return R"({"annotations": [)" + annotations + R"(],
"images": [{"id": "b", "file_name": "b.pgm"}, {"id": 20180000001, "file_name": "a.pgm", "width": 100, "height": 80}],
"categories": [{"id": 7, "name": "cat"}, {"id": 9, "name": "dog"}]})";
}

std::string read(const fs::path& path, const std::string& label = "") {
    return outline(io::readScenes(path, {.label = label}));
}

}  // namespace

TEST_CASE("the same boxes give the same scenes in VOC, YOLO, COCO and imglab") {
    const support::TempDir dir;
    addPicture(dir, "images/a.pgm");
    addPicture(dir, "images/b.pgm");
    const int saving = GENERATE(0, 1, 2);
    const auto write = [&](const char* name, const std::string& text) {
        return dir.write(name, saving == 0   ? text
                               : saving == 1 ? "\xEF\xBB\xBF" + text + "\r\n"
                                             : inUtf16(text));
    };
    write("Annotations/a.xml",
          voc("a.pgm", vocObject("cat", {"50", "40", "110", "60"}) + vocObject("dog", {"0", "0", "10", "8"}) +
                           vocObject("cat", {"10.5", " 8 ", "30,2", "24"}, "<part><name>dog</name></part>")));
    write("Annotations/b.xml", voc("renamed.pgm", ""));
    write("labels/a.txt", "0 0.8 0.625 0.6 0.25\r\n1\t0,05 0,05 0,1 0,1\n\n0.0 0.203499 0.2 0.197 2e-1 0.93");
    write("labels/b.txt", "");
    write("labels/classes.txt", "cat\r\ndog\r\n");
    write("annotations/instances.json", coco(R"(
        {"image_id": 20180000001, "category_id": 7, "bbox": [50, 40, 60, 20], "segmentation": {"size": [1, 2]}},
        {"image_id": 20180000001, "category_id": 9, "bbox": [0, 0, 10, 8], "attributes": {"iscrowd": 1}},
        {"image_id": "20180000001", "category_id": 7.0, "bbox": [10.5, "8", 19.7, 16.0], "iscrowd": false})"));
    write("imglab.xml",
          R"(<?xml version='1.0'?><dataset><images><image file='images\b.pgm'/><image file='images/a.pgm'>
        <box top='40' left='50' width='60' height='20'><label>cat</label></box>
        <box top='0' left='0' width='10' height='8'><label>dog</label></box>
        <box top='8' left='11' width='19' height='16'><label>cat</label></box></image></images></dataset>)");
    for (const char* path :
         {"Annotations", "labels", "images", "annotations/instances.json", "annotations", "imglab.xml"}) {
        INFO(path);
        CHECK(read(dir / path, "cat") == "a.pgm 11,8,19,16 50,40,60,20;b.pgm;");
        CHECK(io::readPositives({dir / path}, {.label = "*"}).count() == 3);
        CHECK_THAT(problemsIn(dir / path), mentions("--label") && mentions("cat (2), dog (1)"));
        CHECK_THAT(problemsIn(dir / path, "cow"), mentions("no box of the class 'cow'"));
    }
    CHECK(read(dir / "Annotations/a.xml", "Dog") == "a.pgm 0,0,10,8;");
    CHECK(read(dir / "labels/a.txt", "1") == "a.pgm 0,0,10,8;");
    CHECK(read(dir.write("train.txt", "/content/data/images/a.pgm\n"), "dog") == "a.pgm 0,0,10,8;");
    CHECK(read(dir / "annotations/instances.json", "9") == "a.pgm 0,0,10,8;b.pgm;");
    CHECK(io::readBackgrounds({dir / "images"}).size() == 2);
}

TEST_CASE("crowd and difficult boxes are kept apart") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    addPicture(dir, "b.pgm");
    const std::string objects = vocObject("cat", {"1", "1", "6", "6"}) +
                                vocObject("cat", {"9", "9", "11", "11"}, "<difficult>1</difficult>");
    CHECK(read(dir.write("a.xml", voc("a.pgm", objects))) == "a.pgm 1,1,5,5 !9,9,2,2;");
    CHECK(
        read(dir.write("c.json",
                       coco(R"({"image_id": "b", "category_id": 7, "bbox": [9, 9, 2, 2], "iscrowd": 1})"))) ==
        "a.pgm;b.pgm !9,9,2,2;");
    CHECK(
        read(
            dir.write(
                "d.xml",
                R"(<dataset><images><image file='a.pgm'><box top='9' left='9' width='2' height='2' ignore='1'/>
        <box top='1' left='1' width='5' height='5'><label>cat</label></box></image></images></dataset>)"),
            "cat") == "a.pgm 1,1,5,5 !9,9,2,2;");
}

TEST_CASE("of two pictures with its stem, a VOC file takes the one that it names") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    addPicture(dir, "a.pnm");
    CHECK(read(dir.write("a.xml", voc("a.pnm", ""))) == "a.pnm;");
}

TEST_CASE("a class whose accents are stored the other way is not found, and the message says why") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    const fs::path path = dir.write("a.xml", voc("a.pgm", vocObject("cafe\xCC\x81", {"1", "2", "9", "9"})));
    CHECK_THAT(problemsIn(path, "caf\xC3\xA9"), mentions("accents are encoded"));
}

TEST_CASE("YOLO class names come from data.yaml in each of its styles") {
    const support::TempDir dir;
    addPicture(dir, "train/images/a.pgm");
    addPicture(dir, "train/images/empty.pgm");
    dir.write("train/labels/a.txt", "0 0.5 0.5 0.1 0.1\n1 0.5 0.5 0.2 0.2\n");
    dir.write("test.txt", "");
    dir.write("README.txt", "2 classes, made in 2024");
    for (const char* names :
         {"names: ['cat', \"big dog\"] # two", "names: [cat,\n  big dog]", "names:\n- cat\n- big dog",
          "names:\r\n  1: big dog\r\n  0: cat", "names: {0: cat, 1: 'big dog'}"}) {
        INFO(names);
        dir.write("data.yaml", std::string("nc: 2\n") + names + "\ntrain: train/images\n");
        CHECK(read(dir.path(), "big dog") == "a.pgm 40,32,20,16;empty.pgm;");
    }
}

TEST_CASE("a fault in an annotation file is named with its line") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    addPicture(dir, "b.pgm");
    const auto inFile = [&](const char* name, const std::string& text) {
        return problemsIn(dir.write(name, text));
    };
    const std::string box = vocObject("cat", {"1", "1", "6", "6"});
    CHECK_THAT(inFile("a.xml", voc("a.pgm", box + vocObject("cat", {"1", "x", "6", "6"}))),
               mentions("a.xml: line 4: the box's ymin is 'x'"));
    CHECK_THAT(inFile("a.xml", voc("a.pgm", box + "<object>")), mentions("line 4: the XML is malformed"));
    CHECK_THAT(inFile("a.xml", voc("a.pgm", box, "200")), mentions("drawn on a picture of 200x80"));
    CHECK_THAT(inFile("z.xml", voc("gone.pgm", box)),
               mentions("z.xml: line 2: the picture 'gone.pgm' was not found"));
    CHECK_THAT(inFile("z.xml", "<labels/>"), mentions("not Pascal VOC, CVAT or imglab"));
    CHECK_THAT(inFile("a.txt", "0 0.5 0.5 0.1 0.1\n0 50 40 10 8\n0 0.5 0.5\n"),
               mentions("a.txt: line 2: '0 50 40 10 8' is not a YOLO box") && mentions("line 3"));
    CHECK_THAT(
        inFile("c.json",
               coco("\n\n{\"image_id\": 5, \"bbox\": [1, 1, 5, 5]},\n{\"image_id\": \"b\", \"bbox\": []}")),
        mentions("line 3: annotation '' has the image_id '5'") &&
            mentions("line 4: annotation '' has no bbox"));
    CHECK_THAT(inFile("c.json", coco("").substr(0, 40)), mentions("line 2: the JSON is cut short"));
    dir.write("commas/a.TXT", "0,0.5,0.5,0.1,0.1");
    CHECK_THAT(problemsIn(addPicture(dir, "commas/a.pgm").parent_path()), mentions("is not a YOLO box"));
    CHECK_THAT(inFile("c.json", "{\"shapes\": []}"), mentions("not a COCO file"));
    CHECK_THAT(inFile("c.json", std::string(100'000, '[')), mentions("cut short"));
}

TEST_CASE("real exports of the same pictures agree to the pixel") {
    SKIP_WITHOUT_DATA();
    const auto boxesIn = [](const char* path, const std::map<fs::path, Size>& sizes) {
        const io::detail::Dataset dataset =
            io::detail::readDataset(support::dataRoot() / "wild/annotations" / path);
        std::vector<io::Scene> scenes;
        for (const io::detail::Entry& entry : dataset.entries) {
            const fs::path stem = fs::path(entry.name).stem();
            if (!sizes.contains(stem)) continue;
            scenes.push_back({stem});
            const Size unit = dataset.kind == io::detail::InputKind::yolo ? sizes.at(stem) : Size{1, 1};
            for (const auto& box : entry.boxes)
                scenes.back().boxes.push_back(io::detail::pixelsOf(box, unit));
        }
        io::detail::sortScenes(scenes);
        return outline(scenes);
    };
    std::map<fs::path, Size> sizes;
    const io::detail::Dataset vocSet = io::detail::readDataset(support::dataRoot() / "wild/annotations/voc");
    for (const io::detail::Entry& entry : vocSet.entries)
        sizes[fs::path(entry.name).stem()] = entry.statedSize;
    const std::string expected = boxesIn("voc", sizes);
    CHECK_THAT(expected, mentions("2007_000027 174,101,175,250;"));
    for (const char* path : {"yolo", "coco/cvat-export.json", "coco/large-ids.json"})
        CHECK(boxesIn(path, sizes) == expected);
}
