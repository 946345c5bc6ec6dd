#pragma once

// LabelMe, with one file for each picture, and CreateML, with one for each or one for all.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/io/datasets/coco.hpp>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/image_finder.hpp>
#include <haarvest/io/datasets/xml_file.hpp>
#include <initializer_list>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

inline nlohmann::json parseJson(const fs::path& path, std::string_view text) {
    checkTreeSize(path, text, "[{,", "values");
    try {
        return nlohmann::json::parse(text, nullptr, true, true);
    } catch (const nlohmann::json::parse_error& error) {
        failInJson(path, text, error.byte, error);
    } catch (const nlohmann::json::exception&) {
        fail(textOf(path), ": holds a number that is too large; correct it");
    }
}

/// The first of an object's members that has one of these names, or null.
inline const nlohmann::json& memberOf(const nlohmann::json& object,
                                      std::initializer_list<const char*> names) {
    static const nlohmann::json none;
    for (const char* name : names) {
        if (const auto found = object.find(name); found != object.end()) return *found;
    }
    return none;
}

/// A string or a number as text, and anything else as none.
inline std::string wordIn(const nlohmann::json& value) {
    if (value.is_string()) return std::string(trimmed(value.get_ref<const std::string&>()));
    return value.is_number() ? value.dump() : "";
}

inline std::optional<double> numberIn(const nlohmann::json& value) {
    return value.is_number() ? value.get<double>() : numberOf(wordIn(value));
}

/// The x y x y ... of a LabelMe shape; none if they are not pairs of numbers.
inline std::vector<double> labelMePoints(const nlohmann::json& shape) {
    std::vector<double> points;
    for (const nlohmann::json& point : memberOf(shape, {"points"})) {
        if (!point.is_array() || point.size() != 2 || !numberIn(point[0]) || !numberIn(point[1])) return {};
        for (const nlohmann::json& value : point) points.push_back(numberIn(value).value_or(0));
    }
    return points;
}

inline void readLabelMe(const fs::path& path, const nlohmann::json& root, PicturePairing& pairing,
                        Dataset& dataset) {
    const nlohmann::json& shapes = memberOf(root, {"shapes"});
    if (!shapes.is_array())
        fail(textOf(path), ": has no list of \"shapes\", so it is not a LabelMe file; save it again");
    const auto side = [&](const char* key) {
        return static_cast<int>(std::clamp(numberIn(memberOf(root, {key})).value_or(0), 0.0, 1e9));
    };
    const std::string name = withSlashes(wordIn(memberOf(root, {"imagePath"})));
    Entry entry{name.empty() ? textOf(fs::path(path).replace_extension(".*")) : name,
                pairing.find(path, name),
                {dataset.addSource(path)},
                {side("imageWidth"), side("imageHeight")}};
    std::map<std::pair<std::string, std::string>, std::size_t> groups;
    for (std::size_t at = 0; at < shapes.size(); ++at) {
        const std::string type = wordIn(memberOf(shapes[at], {"shape_type"}));
        const std::string label = wordIn(memberOf(shapes[at], {"label"}));
        if (isOneOf(type, {"point", "points", "line", "linestrip"})) {
            ++dataset.pointsAndLines;
            continue;
        }
        const std::vector<double> points = labelMePoints(shapes[at]);
        if (points.empty() || (type == "circle" && points.size() != 4)) {
            fail(textOf(path), ": shape ", at + 1, ", ", inQuotes(label),
                 ", lacks its points; give them as [[x, y], [x, y]]");
        }
        if (label == "_background_") continue;
        // A circle is its centre and a point on its edge.
        const double diameter =
            type == "circle" ? 2 * std::hypot(points[2] - points[0], points[3] - points[1]) : 0;
        MarkedBox box =
            type == "circle" ? boxAtCentre(points[0], points[1], diameter, diameter) : boxAround(points);
        // The polygons of one group are the pieces of a half-hidden object.
        const std::string group = type == "polygon" ? wordIn(memberOf(shapes[at], {"group_id"})) : "";
        const std::size_t index = group.empty()
                                      ? entry.boxes.size()
                                      : groups.try_emplace({label, group}, entry.boxes.size()).first->second;
        if (index == entry.boxes.size()) entry.boxes.push_back(box);
        const MarkedBox& piece = entry.boxes[index];
        box = boxAround(std::vector{box.left, box.top, box.right, box.bottom, piece.left, piece.top,
                                    piece.right, piece.bottom});
        box.place = entry.place;
        box.label = label == "__ignore__" ? "" : label;
        box.ignored = label == "__ignore__" || memberOf(shapes[at], {"difficult"}) == true;
        entry.boxes[index] = std::move(box);
    }
    dataset.add(std::move(entry));
}

/// Adds a file's pictures to `entries`, by their names. Its x and y are a box's centre.
inline void readCreateMl(const fs::path& path, const nlohmann::json& root, std::vector<Entry>& entries,
                         Dataset& dataset) {
    const Place place{dataset.addSource(path)};
    std::vector<Entry> read;
    for (const nlohmann::json& image : root) {
        // Apple's manual has the second of each pair of names, and most tools write the first.
        const std::string name = withSlashes(wordIn(memberOf(image, {"image", "imagefilename"})));
        const nlohmann::json& objects = memberOf(image, {"annotations", "annotation"});
        if (name.empty() || !objects.is_array()) {
            fail(textOf(path), ": item ", read.size() + 1,
                 " of its list lacks an \"image\" or its \"annotations\", so it is not ",
                 "a CreateML file; export the labels as COCO, Pascal VOC or YOLO");
        }
        Entry& entry = read.emplace_back(Entry{name, {}, place});
        for (const nlohmann::json& object : objects) {
            const auto field = [&](const char* key) {
                const std::optional<double> value =
                    numberIn(memberOf(memberOf(object, {"coordinates"}), {key}));
                if (!value)
                    fail(textOf(path), ": a box of ", inQuotes(name), " has no ", key,
                         " among its \"coordinates\"; give it a number of pixels");
                return *value;
            };
            const std::vector values = {field("x"), field("y"), field("width"), field("height")};
            MarkedBox& box =
                entry.boxes.emplace_back(boxAtCentre(values[0], values[1], values[2], values[3]));
            box.place = place;
            box.label = wordIn(memberOf(object, {"label"}));
        }
    }
    std::ranges::move(read, std::back_inserter(entries));
}

}  // namespace haarvest::io::detail
