#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/image_finder.hpp>
#include <haarvest/io/detail/text.hpp>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace haarvest::io::detail {

/// Pascal VOC, with one file for each picture, and dlib's imglab, with one for all.
class XmlAnnotations {
public:
    XmlAnnotations(const fs::path& path, std::string_view text, Dataset& dataset)
        : path_(path), dataset_(dataset), source_(dataset.addSource(path)), lines_(text) {
        const pugi::xml_parse_result result = document_.load_buffer(text.data(), text.size());
        if (!result) {
            fail(dataset.describe(placeAt(result.offset)), "the XML is malformed (", result.description(),
                 "); repair it or export it again");
        }
    }

    [[nodiscard]] std::string rootName() const { return document_.document_element().name(); }

    void readVoc(PicturePairing& pairing) {
        const pugi::xml_node root = document_.document_element();
        const std::string name = withSlashes(trimmed(root.child_value("filename")));
        Entry entry{name, pairing.find(path_, name), placeOf(root.child("filename"))};
        if (entry.file.empty()) entry.file = pairing.find(path_, trimmed(root.child_value("path")));
        if (entry.file.empty() && !name.empty()) {
            entry.file = pairing.find(path_, concat(trimmed(root.child_value("folder")), '/', name));
        }
        if (name.empty()) entry.name = textOf(fs::path(path_).replace_extension(".*"));
        const pugi::xml_node size = root.child("size");
        entry.statedSize = {size.child("width").text().as_int(), size.child("height").text().as_int()};
        const std::size_t index = dataset_.add(std::move(entry));
        for (const pugi::xml_node object : root.children("object")) {
            const auto edge = [&](const char* tag) {
                const pugi::xml_node value = object.child("bndbox").child(tag);
                return number(value.child_value(), tag, value.empty() ? object : value);
            };
            const Place place = placeOf(object);
            dataset_.entries[index].boxes.push_back({edge("xmin"), edge("ymin"), edge("xmax"), edge("ymax"),
                                                     place, std::string(trimmed(object.child_value("name"))),
                                                     isSet(object.child_value("difficult"))});
        }
    }

    void readImglab() {
        ImageFinder finder({path_.parent_path()});
        for (const pugi::xml_node image : document_.document_element().child("images").children("image")) {
            const std::string name = withSlashes(image.attribute("file").value());
            const Size size{image.attribute("width").as_int(), image.attribute("height").as_int()};
            const std::size_t index = dataset_.add({name, finder.find(name), placeOf(image), size});
            for (const pugi::xml_node box : image.children("box")) {
                const auto field = [&](const char* key) {
                    return number(box.attribute(key).value(), key, box);
                };
                const double left = field("left");
                const double top = field("top");
                dataset_.entries[index].boxes.push_back(
                    {left, top, left + field("width"), top + field("height"), placeOf(box),
                     std::string(trimmed(box.child_value("label"))),
                     isSet(box.attribute("ignore").value()) || isSet(box.attribute("difficult").value())});
            }
        }
    }

private:
    static bool isSet(std::string_view flag) {
        const std::string word = lowerCase(trimmed(flag));
        return word == "true" || word == "yes" || numberOf(word).value_or(0) != 0;
    }

    Place placeAt(std::ptrdiff_t offset) {
        return {source_, offset < 0 ? 0 : lines_.lineAt(static_cast<std::size_t>(offset))};
    }
    Place placeOf(pugi::xml_node node) { return placeAt(node.offset_debug()); }

    double number(std::string_view text, const char* meaning, pugi::xml_node node) {
        const std::optional<double> value = numberOf(trimmed(text));
        if (!value) {
            fail(dataset_.describe(placeOf(node)), "the box's ", meaning, " is ",
                 text.empty() ? "missing" : inQuotes(text), "; give it a number of pixels");
        }
        return *value;
    }

    fs::path path_;
    Dataset& dataset_;
    std::size_t source_;
    LineCounter lines_;
    pugi::xml_document document_;
};

}  // namespace haarvest::io::detail
