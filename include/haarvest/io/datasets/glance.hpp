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

/// Whether four numbers stand in a row somewhere, as those of a box do.
inline bool holdsFourNumbers(std::string_view text, std::string_view separators) {
    std::size_t run = 0;
    while (!text.empty() && run < 4) run = numberOf(takeWord(text, separators)) ? run + 1 : 0;
    return run == 4;
}

/// Whether a file that is in none of the formats may still mark objects. `isSidecar` if it is named after a
/// picture.
inline bool looksLikeLabels(const fs::path& file, bool isSidecar) {
    const std::string extension = extensionOf(file);
    const std::string name = lowerCase(textOf(file.filename()));
    if (isOneOf(extension, {".mat", ".tfrecord", ".tfrecords", ".record", ".parquet", ".xlsx", ".xls", ".ods",
                            ".pbtxt"}) ||
        holdsClassNames(file))
        return true;
    const bool isNamedSo = mentionsAny(name, {"label", "annot", "bbox", "boxes", "truth"});
    const bool isTree = isOneOf(
        extension, {".json", ".jsonl", ".ndjson", ".geojson", ".manifest", ".odgt", ".xml", ".yaml", ".yml"});
    const bool isTable = hasListExtension(file) ||
                         isOneOf(extension, {".csv", ".tsv", ".idl", ".pts", ".ann", ".gt", ".data"});
    // Cameras and photo editors leave files beside their pictures too.
    const bool isPhotoData =
        isOneOf(extension, {".xmp", ".aae", ".pp3", ".dop", ".svg", ".html", ".md", ".py"});
    if (isPhotoData || !isFile(file) || (!isTree && !isTable && !isSidecar && !isNamedSo)) return false;
    if (!isSidecar && mentionsAny(name, {"readme", "licen", "copying", "notes", "credits"})) return false;
    constexpr std::size_t start = 1U << 16U;
    const std::string bytes = readStart(file, start);
    const std::optional<std::string> decoded = decodeText(bytes);
    if (!decoded)
        return isTree || isOneOf(extension, {".txt", ".csv", ".tsv", ".npy", ".npz", ".pkl", ".pickle", ".h5",
                                             ".zip", ".gz"});
    const std::string text = lowerCase(*decoded);
    if (mentionsAny(text, {"<opencv_storage"})) return false;
    if ((isTree || isTable) && (isSidecar || isNamedSo || trimmed(text, " \t\r\n[]{}").empty())) return true;
    if (!isTree) {
        return std::ranges::any_of(linesOf(text), [](const Line& line) {
            return holdsFourNumbers(line.text, " \t,;|()[]{}\"") ||
                   mentionsAny(line.text, {"region_shape", "bbox", "xmin", ".names"});
        });
    }
    return bytes.size() == start || holdsFourNumbers(text, " \t\r\n,[]") ||
           mentionsAny(text, {"box", "xmin", "x_min", "polygon", "points", "region", "annotation", "rect\"",
                              "rectangle", "\"x\"", "\"left\"", "names:"});
}

}  // namespace haarvest::io::detail
