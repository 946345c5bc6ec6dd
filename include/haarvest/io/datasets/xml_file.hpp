#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/folders.hpp>
#include <haarvest/io/detail/text.hpp>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace haarvest::io::detail {

/// Limits for annotation files that are held as a tree, at up to 200 bytes a node.
inline constexpr std::size_t maxTreeFileBytes = std::size_t{64} << 20U;
inline constexpr std::size_t maxTreeNodes = std::size_t{1} << 22U;

/// Refuses a text with too many of the `marks` that begin a node, before any is parsed.
inline void checkTreeSize(const fs::path& path, std::string_view text, std::string_view marks,
                          std::string_view nodes) {
    std::size_t count = 0;
    for (const char mark : marks) count += static_cast<std::size_t>(std::ranges::count(text, mark));
    if (text.size() > maxTreeFileBytes)
        fail(textOf(path), ": is larger than the limit of ", maxTreeFileBytes >> 20U, " MiB");
    if (count > maxTreeNodes) {
        fail(textOf(path), ": has more than the limit of ", maxTreeNodes, ' ', nodes,
             "; divide it, or export it as COCO or YOLO");
    }
}

/// An XML file of annotations, whose faults are told with their lines. It borrows `text`.
class XmlFile {
public:
    XmlFile(const fs::path& path, std::string_view text, Dataset& dataset)
        : path_(path), dataset_(dataset), source_(dataset.addSource(path)), lines_(text) {
        checkTreeSize(path, text, "<=", "tags and attributes");
        // dlib declares ISO-8859-1, but writes the bytes of a name as they are.
        const pugi::xml_encoding encoding =
            utf8::is_valid(text.begin(), text.end()) ? pugi::encoding_utf8 : pugi::encoding_auto;
        const pugi::xml_parse_result result =
            document_.load_buffer(text.data(), text.size(), pugi::parse_default, encoding);
        if (!result) {
            fail(dataset.describe(placeAt(result.offset)), "the XML is malformed (", result.description(),
                 "); repair it or export it again");
        }
    }

    [[nodiscard]] const fs::path& path() const { return path_; }
    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    [[nodiscard]] std::string_view rootName() const { return root().name(); }

    Place placeOf(pugi::xml_node node) { return placeAt(node.offset_debug()); }

    template <class... Parts>
    [[noreturn]] void refuse(pugi::xml_node node, const Parts&... parts) {
        fail(dataset_.describe(placeOf(node)), parts...);
    }

    double number(std::string_view text, const char* meaning, pugi::xml_node node) {
        const std::optional<double> value = numberOf(trimmed(text));
        if (!value) {
            refuse(node, "the box's ", meaning, " is ", text.empty() ? "missing" : inQuotes(text),
                   "; give it a number of pixels");
        }
        return *value;
    }

    double attribute(pugi::xml_node node, const char* key) {
        return number(node.attribute(key).value(), key, node);
    }

    /// The picture that an attribute of `image` names, with the size that two others may state.
    Entry entryFor(pugi::xml_node image, const char* key) {
        const std::string name = withSlashes(image.attribute(key).value());
        if (name.empty()) refuse(image, "the image has no ", key, "; give it the name of its picture");
        return {name,
                {},
                placeOf(image),
                {image.attribute("width").as_int(), image.attribute("height").as_int()}};
    }

    static bool isSet(std::string_view flag) {
        const std::string word = lowerCase(trimmed(flag));
        return word == "true" || word == "yes" || numberOf(word).value_or(0) != 0;
    }

private:
    Place placeAt(std::ptrdiff_t offset) {
        return {source_, offset < 0 ? 0 : lines_.lineAt(static_cast<std::size_t>(offset))};
    }

    fs::path path_;
    Dataset& dataset_;
    std::size_t source_;
    LineCounter lines_;
    pugi::xml_document document_;
};

}  // namespace haarvest::io::detail
