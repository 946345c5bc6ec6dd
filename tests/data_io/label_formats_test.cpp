// The formats of labelling tools, and what is done with those that are not read.

#include <haarvest/io/coco_file.hpp>
#include <haarvest/io/dataset_summary.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/exif.hpp>
#include <vector>

#include "fixtures.hpp"

using namespace haarvest;
using namespace fixtures;
namespace fs = std::filesystem;

namespace {

std::string labelMe(const std::string& name, const std::string& shapes) {
    return R"({"version": "5.2.1", "imageData": ")" + std::string(9000, 'A') + R"(", "shapes": [)" + shapes +
           R"(], "imagePath": ")" + name + R"(", "imageHeight": 80, "imageWidth": 100})";
}

std::string shape(const std::string& type, const std::string& points, const std::string& group = "null") {
    return R"({"label": "cat", "shape_type": ")" + type + R"(", "points": )" + points + R"(, "group_id": )" +
           group + "}";
}

/// A dark JPEG of 100x80 stored pixels with a bright box at 64,8 24x16.
void addTurnedPicture(const support::TempDir& dir, const std::string& name, int orientation) {
    GrayImage picture({100, 80}, 20);
    for (int y = 8; y < 24; ++y) std::fill_n(picture.row(y) + 64, 24, 250);
    io::writeImage(dir / name, picture);
    dir.write(name,
              support::readFile(dir / name).insert(2, support::exifBlock(static_cast<char>(orientation))));
}

bool marksBrightBox(const io::Scene& scene) {
    const GrayImage picture = io::readImage(scene.file);
    const Rect box = scene.boxes.at(0);
    return box.area() == 384 && picture(box.x, box.y) > 200 &&
           picture(box.x + box.width - 1, box.y + box.height - 1) > 200;
}

}  // namespace

TEST_CASE("LabelMe, CVAT, CreateML and CSV give the same scenes, as a file and as a folder") {
    const std::string head = "filename,width,height,class,xmin,ymin,xmax,ymax\n";
    const std::vector<std::pair<std::string, std::string>> files = {
        {"images/a.json", labelMe("..\\\\old\\\\a.pgm", shape("rectangle", "[[30, 24], [10, 8]]"))},
        {"annotations.xml",
         R"(<annotations><version>1.1</version><meta/><image id="0" name="a.pgm" width="100" height="80">
            <tag label="day"/><box label="cat" occluded="0" xtl="10.00" ytl="8.00" xbr="30.00" ybr="24.00"/></image></annotations>)"},
        {"images/_annotations.createml.json",
         R"([{"image": "a.pgm", "annotations": [{"label": "cat", "coordinates": {"x": 20, "y": 16, "width": 20, "height": 16}}]}])"},
        {"images/a.json",
         R"([{"imagefilename": "a.pgm", "annotation": [{"coordinates": {"x": 20.0, "y": 16, "width": 20, "height": 16}, "label": "cat"}]}])"},
        {"images/_annotations.csv", head + "a.pgm,100,80,cat,10,8,30,24\n"},
        {"labels.csv", head + "\n,,,,,,,\n" + head + "\"a.pgm\", 100, 80, \"cat\",10.125,8,30,24"},
        {"labels.csv", inUtf16("sep=;\r\nX Min;Y Min;X Max;Y Max;Label;Image ID\r\n10,2;8;30;24;cat;a\r\n")},
        {"labels.tsv", "image\txmin\tymin\txmax\tymax\tlabel\na.pgm\t0.1\t0.1\t0.3\t0.3\tcat\n"},
        {"labels.csv", "images/a.pgm,10,8,30,24,cat\n"},
        {"labels.csv",
         "label_name,bbox_x,bbox_y,bbox_width,bbox_height,image_name,image_width,image_height\ncat,10,8,20,"
         "16,a.pgm,100,80"},
        {"late.json", R"({"info": ")" + std::string(100'000, 'x') + "\"," + cocoCat("a.pgm").substr(1)},
        {"annotations/xmls/a.xml", vocCat("a.pgm")},
        {"images/a.xml",
         "<annotation><object><name>cat</name><polygon><pt><x>10</x><y>24</y></pt><pt><x>30</x><y>8</y></"
         "pt></polygon></object></annotation>"}};
    for (const auto& [name, text] : files) {
        INFO(name << ": " << text.substr(0, 200));
        const support::TempDir dir;
        addPicture(dir, "images/a.pgm");
        CHECK(labelled(dir.write(name, text)) == "a.pgm cat:10,8,20,16;");
        CHECK(labelled(dir.path()) == "a.pgm cat:10,8,20,16;");
        if (!name.starts_with("images/"))
            CHECK_THAT(problemsIn(dir / "images"), mentions(fs::path(name).filename().string()));
    }
}

TEST_CASE("outlines, circles and turned boxes give the upright box around them") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    addPicture(dir, "images/frame_000003.pgm");
    const fs::path shapes =
        dir.write("a.json", labelMe("a.pgm", shape("circle", "[[50, 40], [53, 44]]") + ',' +
                                                 shape("point", "[[1, 1]]") + ',' +
                                                 shape("polygon", "[[1, 2], [9, 3], [4, 7]]", "5") + ',' +
                                                 shape("polygon", "[[20, 2], [29, 3], [24, 9]]", "5")));
    CHECK(labelled(shapes) == "a.pgm cat:1,2,28,7 cat:45,35,10,10;");
    Listener listener;
    static_cast<void>(io::readScenes(shapes, listener.options()));
    CHECK_THAT(listener.heard, mentions("1 shape"));
    CHECK(labelled(dir.write("cvat.xml", R"(<annotations><image name="a.pgm">
        <polygon label="p" points="1,2;9,3;4,7"/><box label="b" xtl="10" ytl="20" xbr="30" ybr="24" rotation="90"/>
        <ellipse label="e" cx="50" cy="40" rx="8" ry="4"/><mask label="m" rle="1, 2" left="5" top="60" width="3" height="4"/></image>
        <track label="t"><box frame="3" outside="0" xtl="1" ytl="2" xbr="4" ybr="6"/><box frame="4" outside="1" xtl="1" ytl="2" xbr="4" ybr="6"/>
        </track></annotations>)")) ==
          "a.pgm p:1,2,8,5 b:18,12,4,20 e:42,36,16,8 m:5,60,3,4;frame_000003.pgm t:1,2,3,4;");
}

TEST_CASE(
    "a YOLO row may be an outline or a turned box, and may have key points, a confidence and a track id") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    const std::string box = "0 0.2 0.2 0.2 0.2";
    const std::string diamond = "0 0.1 0.2 0.2 0.1 0.3 0.2 0.2 0.3";
    for (const std::string& row :
         {box + " 17", box + " 0.9 17", box + " 0.9 1", box + " 0.2 0.2 2 0 0 0", diamond, diamond + " 0.9",
          diamond + " 17", diamond + " 0.9 17", std::string("0 0.1 0.1 0.3 0.1 0.2 0.3")}) {
        INFO(row);
        CHECK(labelled(dir.write("a.txt", row)) == "a.pgm 0:10,8,20,16;");
    }
    const std::string points = box + " 0.15 0.15 0.25 0.25\n";
    CHECK_THAT(problemsIn(dir.write("a.txt", points + points + points)), mentions("kpt_shape"));
    dir.write("data.yaml", "kpt_shape: [2, 2]\nnames: [cat]");
    CHECK(labelled(dir.write("a.txt", points)) == "a.pgm cat:10,8,20,16;");
}

TEST_CASE("a table that cannot be read for sure is refused, with the cause") {
    const support::TempDir dir;
    addPicture(dir, "a.pgm");
    const auto inTable = [&](const std::string& text) { return problemsIn(dir.write("t.csv", text)); };
    CHECK_THAT(inTable("filename,x,y,w,h\na.pgm,1,2,3,4"), mentions("xmin, ymin"));
    CHECK_THAT(inTable("file;xmin;ymin;xmax;ymax\na.pgm;1;2;1.024;4"),
               mentions("line 2: '1.024' in column 4 may be"));
    CHECK_THAT(inTable("file,xmin,ymin,xmax,ymax\na.pgm,1,5,2,30,40"),
               mentions("line 2: the row has 6 cells"));
    CHECK_THAT(inTable("file,xmin,ymin,xmax,ymax\na.pgm,1,5"),
               mentions("line 2: '' in column 4 is not a number"));
    CHECK(labelled(dir.write("t.csv", "a.pgm,1,2,4,6,\"cup, \"\"big\"\"\"\na.pgm,,,,,")) ==
          "a.pgm cup, \"big\":1,2,3,4;");
}

TEST_CASE("pictures with labels that are not read are never taken for crops") {
    const std::vector<std::pair<std::string, std::string>> files = {
        {"a.txt", ""},
        {"a.txt", "Car 0.00 0 -1.58 587.01 173.33 614.12 200.12"},
        {"a.xml", ""},
        {"a.pgm.json", R"({"objects": [{"geometryType": "rectangle"}]})"},
        {"a.boxes", "cat 1 2 3 4"},
        {"info.txt", "\n"},
        {"classes.txt", "cat"},
        {"export.json", "[]"},
        {"export.csv", inUtf16("file,xmin").substr(2)},
        {"obj.data", "names = obj.names"},
        {"via.json", R"({"a.pgm1": {"regions": []}})"},
        {"export.csv", "file,x,y,w,h\na.pgm,1,2,3,4"},
        {"metadata.jsonl", R"({"file_name": "a.pgm", "objects": {"bbox": [[1, 2, 3, 4]]}})"},
        {"sub/set.mat", "MATLAB"}};
    for (const auto& [name, text] : files) {
        const support::TempDir dir;
        addPicture(dir, "pos/a.pgm");
        dir.write("pos/" + name, text);
        CHECK_THAT(problemsIn(dir / "pos"), mentions("not taken for crops") && mentions(name));
        CHECK(io::readBackgrounds({dir / "pos"}).size() == 1);
    }
    const support::TempDir dir;
    addPicture(dir, "pos/a.pgm");
    dir.write("pos/README.txt", "Cut to 24 x 24 on 1 2 2024 12");
    dir.write("pos/a.xmp", "<x>1 2 3 4 5</x>");
    dir.write("pos/list.txt", "a.pgm\n");
    dir.write("pos/source.json", R"({"camera": "front"})");
    dir.write("pos/cascade.xml", "<opencv_storage>1 2 3 4 5</opencv_storage>");
    dir.write("info.dat", "pos/a.pgm 1 0 0 100 80");
    CHECK(io::readPositives({dir / "pos"}).crops.size() == 1);
    dir.write("pos/a.xml", vocCat("a.pgm"));
    for (const char* path : {"pos/list.txt", "pos/a.pgm"})
        CHECK_THAT(problemsIn(dir / path), mentions("a.xml holds their labels"));
}

TEST_CASE("boxes that were drawn on the stored pixels follow the EXIF turn") {
    const support::TempDir dir;
    const auto first = [&](const char* name, const std::string& text) {
        return io::readScenes(dir.write(name, text)).at(0);
    };
    for (int orientation = 1; orientation <= 8; ++orientation) {
        INFO(orientation);
        addTurnedPicture(dir, "a.jpg", orientation);
        const io::Scene dlib = first("set.xml",
                                     "<dataset><images><image file='a.jpg'><box top='8' left='64' width='24' "
                                     "height='16'/></image></images></dataset>");
        CHECK(marksBrightBox(dlib));
        CHECK(marksBrightBox(first("a.xml", vocCat("a.jpg", dlib.boxes[0], dlib.size))));
        if (orientation > 4)
            CHECK(marksBrightBox(first("a.xml", vocCat("a.jpg", {64, 8, 24, 16}, {100, 80}))));
    }
    // A half turn keeps the size, so the other picture tells.
    addTurnedPicture(dir, "b.jpg", 3);
    dir.write("b.xml", vocCat("b.jpg", {64, 8, 24, 16}, {100, 80}));
    CHECK(marksBrightBox(io::readScenes(dir.path()).at(1)));
}

TEST_CASE("imglab's names are UTF-8 whatever it declares, and else Latin-1") {
    const support::TempDir dir;
    addPicture(dir, "caf\xC3\xA9.pgm");
    for (const std::string name : {"caf\xC3\xA9", "caf\xE9"}) {
        CHECK(labelled(dir.write("set.xml",
                                 "<?xml version='1.0' encoding='ISO-8859-1'?><dataset><images><image file='" +
                                     name + ".pgm'/></images></dataset>")) == "caf\xC3\xA9.pgm;");
    }
}

TEST_CASE("annotations that would fill the memory are refused before they are parsed") {
    const support::TempDir dir;
    fs::resize_file(dir.write("large.xml", "<dataset>" + std::string(5000, ' ')), 127U << 20U);
    CHECK_THAT(problemsIn(dir / "large.xml"), mentions("limit of 64 MiB"));
    CHECK_THAT(problemsIn(dir.write("dense.xml", std::string(5'000'000, '<'))),
               mentions("limit of 4194304 tags"));
    CHECK_THAT(problemsIn(dir.write("deep.json", std::string(5'000'000, '['))),
               mentions("limit of 4194304 values"));
}

TEST_CASE("what writeCoco writes is read back, from wherever it lies") {
    const support::TempDir dir;
    const std::vector<io::Scene> scenes = {{addPicture(dir, "photos/\"b\" \xC3\xA9.pgm"),
                                            {100, 80},
                                            {{-2, 3, 9, 9}, {5, 6, 7, 8}},
                                            {{1, 1, 2, 2}},
                                            {"dog", "c\\at"},
                                            {0.5, 0.25}},
                                           {addPicture(dir, "photos/c.pgm"), {100, 80}}};
    fs::create_directory(dir / "out");
    io::writeCoco(dir / "out/found.json", scenes, {.classes = {"cow"}});
    const std::vector<io::Scene> read = io::readScenes(dir / "out/found.json", {.allClasses = true});
    CHECK(outline(read) == outline(scenes));
    CHECK(read.at(0).labels == scenes[0].labels);
    const nlohmann::json file = nlohmann::json::parse(support::readFile(dir / "out/found.json"));
    CHECK(file["images"][1]["file_name"] == "../photos/c.pgm");
    CHECK(file["categories"][0]["name"] == "cow");
    CHECK(file["annotations"][1]["score"] == 0.25);
    CHECK(file["annotations"][1]["area"] == 56);
    CHECK_THROWS_WITH(io::cocoText(std::vector<io::Scene>{{"caf\xE9.jpg"}}), mentions("not UTF-8"));
}
