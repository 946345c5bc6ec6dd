#pragma once

// Pascal VOC, with one file for each picture, and dlib's imglab and CVAT, with one for all.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/image_finder.hpp>
#include <haarvest/io/datasets/xml_file.hpp>
#include <numbers>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// The first LabelMe, a web tool, wrote the same layout with a polygon in place of the box.
inline MarkedBox vocBox(XmlFile& xml, pugi::xml_node object) {
    const auto number = [&](pugi::xml_node parent, const char* tag) {
        const pugi::xml_node value = parent.child(tag);
        return xml.number(value.child_value(), tag, value.empty() ? object : value);
    };
    const pugi::xml_node box = object.child("bndbox");
    std::vector<double> outline;
    for (const pugi::xml_node point : object.child("polygon").children("pt")) {
        if (box.empty()) outline.insert(outline.end(), {number(point, "x"), number(point, "y")});
    }
    if (!outline.empty()) return boxAround(outline);
    return {number(box, "xmin"), number(box, "ymin"), number(box, "xmax"), number(box, "ymax")};
}

inline void readVoc(XmlFile& xml, PicturePairing& pairing, Dataset& dataset) {
    const pugi::xml_node root = xml.root();
    const fs::path& path = xml.path();
    const std::string name = withSlashes(trimmed(root.child_value("filename")));
    Entry entry{name, pairing.find(path, name), xml.placeOf(root.child("filename"))};
    if (entry.file.empty()) entry.file = pairing.find(path, trimmed(root.child_value("path")));
    if (entry.file.empty() && !name.empty()) {
        entry.file = pairing.find(path, concat(trimmed(root.child_value("folder")), '/', name));
    }
    if (name.empty()) entry.name = textOf(fs::path(path).replace_extension(".*"));
    const pugi::xml_node size = root.child("size");
    entry.statedSize = {size.child("width").text().as_int(), size.child("height").text().as_int()};
    for (const pugi::xml_node object : root.children("object")) {
        if (XmlFile::isSet(object.child_value("deleted"))) continue;
        const Place place = xml.placeOf(object);
        MarkedBox& box = entry.boxes.emplace_back(vocBox(xml, object));
        box.place = place;
        box.label = trimmed(object.child_value("name"));
        box.ignored = XmlFile::isSet(object.child_value("difficult"));
    }
    dataset.add(std::move(entry));
}

inline void readImglab(XmlFile& xml, Dataset& dataset) {
    dataset.kind = InputKind::imglab;
    std::vector<Entry> entries;
    for (const pugi::xml_node image : xml.root().child("images").children("image")) {
        Entry& entry = entries.emplace_back(xml.entryFor(image, "file"));
        for (const pugi::xml_node box : image.children("box")) {
            const double left = xml.attribute(box, "left");
            const double top = xml.attribute(box, "top");
            entry.boxes.push_back({left, top, left + xml.attribute(box, "width"),
                                   top + xml.attribute(box, "height"), xml.placeOf(box),
                                   std::string(trimmed(box.child_value("label"))),
                                   XmlFile::isSet(box.attribute("ignore").value()) ||
                                       XmlFile::isSet(box.attribute("difficult").value())});
        }
    }
    addNamed(std::move(entries), {xml.path().parent_path()}, dataset);
}

/// The upright box around a box, ellipse, mask or polygon. A rotation is in degrees, about the centre.
inline MarkedBox cvatBox(XmlFile& xml, pugi::xml_node shape) {
    const auto field = [&](const char* key) { return xml.attribute(shape, key); };
    const std::string_view kind = shape.name();
    const double angle = shape.attribute("rotation").empty() ? 0 : field("rotation") * std::numbers::pi / 180;
    const double along = std::abs(std::cos(angle));
    const double across = std::abs(std::sin(angle));
    if (kind == "box") {
        MarkedBox box{field("xtl"), field("ytl"), field("xbr"), field("ybr")};
        const double width = box.right - box.left;
        const double height = box.bottom - box.top;
        if (angle == 0) return box;
        return boxAtCentre(box.left + width / 2, box.top + height / 2, width * along + height * across,
                           width * across + height * along);
    }
    if (kind == "ellipse") {
        const double rx = field("rx");
        const double ry = field("ry");
        return boxAtCentre(field("cx"), field("cy"), 2 * std::hypot(rx * along, ry * across),
                           2 * std::hypot(rx * across, ry * along));
    }
    if (kind == "mask")
        return {field("left"), field("top"), field("left") + field("width"), field("top") + field("height")};
    std::vector<double> points;
    for (std::string_view rest = shape.attribute("points").value(); !trimmed(rest, ",; ").empty();)
        points.push_back(xml.number(takeWord(rest, ",; "), "point", shape));
    if (points.size() < 2 || points.size() % 2 != 0)
        xml.refuse(shape, "the polygon's points are not pairs; write x,y;x,y;...");
    return boxAround(points);
}

/// Reads CVAT for images and, with the frames as pictures, CVAT for video.
inline void readCvat(XmlFile& xml, Dataset& dataset) {
    dataset.kind = InputKind::cvat;
    const auto addShape = [&](pugi::xml_node shape, pugi::xml_node labelled, Entry& entry) {
        if (XmlFile::isSet(shape.attribute("outside").value())) return;
        if (isOneOf(shape.name(), {"points", "polyline", "skeleton", "cuboid"})) ++dataset.pointsAndLines;
        if (!isOneOf(shape.name(), {"box", "ellipse", "mask", "polygon"})) return;
        MarkedBox& box = entry.boxes.emplace_back(cvatBox(xml, shape));
        box.place = xml.placeOf(shape);
        box.label = trimmed(labelled.attribute("label").value());
    };
    // A project keeps the pictures of each subset in a folder of their own.
    const auto folderOf = [&](pugi::xml_node node) {
        const std::string subset = node.attribute("subset").value();
        return !subset.empty() && isFolder(xml.path().parent_path() / "images" / pathOf(subset))
                   ? subset + '/'
                   : "";
    };
    std::vector<Entry> entries;
    for (const pugi::xml_node node : xml.root().children()) {
        if (node.name() == std::string_view("image")) {
            Entry& entry = entries.emplace_back(xml.entryFor(node, "name"));
            entry.name.insert(0, folderOf(node));
            for (const pugi::xml_node shape : node.children()) addShape(shape, shape, entry);
        } else if (node.name() == std::string_view("track")) {
            const std::string folder = folderOf(node);
            for (const pugi::xml_node shape : node.children()) {
                if (shape.attribute("frame").empty()) continue;
                const std::string frame = std::to_string(shape.attribute("frame").as_uint());
                Entry entry{concat(folder, "frame_",
                                   std::string(6 - (std::min)(frame.size(), std::size_t{6}), '0'), frame),
                            {},
                            xml.placeOf(shape)};
                addShape(shape, node, entry);
                if (!entry.boxes.empty()) entries.push_back(std::move(entry));
            }
        }
    }
    addNamed(std::move(entries), homesOfSet(xml.path()), dataset);
}

inline void readXmlAnnotations(const fs::path& path, std::string_view text, Dataset& dataset) {
    XmlFile xml(path, text, dataset);
    if (xml.rootName() == "annotation") {
        dataset.kind = InputKind::voc;
        PicturePairing pairing;
        readVoc(xml, pairing, dataset);
    } else if (xml.rootName() == "dataset") {
        readImglab(xml, dataset);
    } else if (xml.rootName() == "annotations") {
        readCvat(xml, dataset);
    } else if (xml.rootName() == "opencv_storage") {
        fail(textOf(path),
             ": is a model, where pictures or annotations were expected; check the order of the paths");
    } else {
        fail(textOf(path), ": is XML with the root ", inQuotes(xml.rootName()),
             ", so not Pascal VOC, CVAT or imglab; export the labels as one of those, COCO or YOLO");
    }
}

}  // namespace haarvest::io::detail
