#pragma once

// What a file among pictures seems to be, before it is read.

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/csv_annotations.hpp>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/list_file.hpp>
#include <haarvest/io/datasets/yolo.hpp>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace haarvest::io::detail {

inline bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != text.npos; });
}

inline bool hasListExtension(const fs::path& file) {
    return isOneOf(extensionOf(file), {".txt", ".dat", ".info", ".lst"});
}

inline std::optional<InputKind> kindOfJson(std::string_view text) {
    const auto has = [&](std::initializer_list<std::string_view> parts) { return mentionsAny(text, parts); };
    if (trimmed(text).starts_with('[')) {
        if (has({"\"coordinates\""}) && has({"\"image\"", "\"imagefilename\""})) return InputKind::createMl;
        return {};
    }
    if (has({"\"images\""}) && has({"\"file_name\""})) return InputKind::coco;
    if (has({"\"shapes\""}) && has({"\"imagePath\"", "\"shape_type\""})) return InputKind::labelMe;
    return {};
}

inline std::optional<InputKind> kindOfXml(std::string_view text) {
    if (mentionsAny(text, {"<annotations>", "<annotations "})) return InputKind::cvat;
    if (mentionsAny(text, {"<annotation>", "<annotation "})) return InputKind::voc;
    if (mentionsAny(text, {"<dataset"})) return InputKind::imglab;
    return {};
}

/// The format of a file with boxes or samples, or none.
inline std::optional<InputKind> glanceAt(const fs::path& file) {
    constexpr std::size_t start = 4096;
    const std::string extension = extensionOf(file);
    if (extension == ".vec") return InputKind::vec;
    const bool isList = hasListExtension(file);
    if ((!isList && !isOneOf(extension, {".xml", ".json", ".csv", ".tsv"})) || holdsClassNames(file) ||
        !isFile(file))
        return {};
    const std::string bytes = readStart(file, start);
    const std::string text = decodeText(bytes).value_or("");
    if (extension == ".xml") return kindOfXml(text);
    if (extension == ".json") {
        // The telling keys may come after any amount of others.
        const std::optional<InputKind> kind = kindOfJson(text);
        return kind || bytes.size() < start ? kind : kindOfJson(decodeText(readFile(file)).value_or(""));
    }
    if (extension == ".txt" && startsWithYoloRow(text)) return InputKind::yolo;
    if (csvLayoutOf(text)) return InputKind::csv;
    const auto hasBox = [](const Record& record) {
        return record.fields.size() > 4 && hasImageExtension(record.name);
    };
    if (isList && std::ranges::any_of(recordsOf(linesOf(text)), hasBox)) return InputKind::infoList;
    return {};
}

/// Whether a file of this format is one of many, each with the labels of one picture.
inline bool labelsOnePicture(InputKind kind, const fs::path& file, PicturePairing& pairing) {
    if (kind == InputKind::createMl) return !pairing.find(file).empty();
    return kind == InputKind::voc || kind == InputKind::yolo || kind == InputKind::labelMe;
}

}  // namespace haarvest::io::detail
