#pragma once

#include <algorithm>
#include <haarvest/io/datasets/coco.hpp>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/list_file.hpp>
#include <haarvest/io/datasets/xml_annotations.hpp>
#include <haarvest/io/datasets/yolo.hpp>
#include <haarvest/io/vec_file.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest::io::detail {

/// Whether label files that lie beside pictures count. For backgrounds they do not.
enum class LabelFiles { read, skip };

/// What a file in a folder seems to be, from its first lines; `imageFolder` if it is none of the formats.
inline InputKind glanceAt(const fs::path& file) {
    const std::string extension = extensionOf(file);
    if (extension == ".vec") return InputKind::vec;
    const bool isList =
        extension == ".txt" || extension == ".dat" || extension == ".info" || extension == ".lst";
    if ((!isList && extension != ".xml" && extension != ".json") || holdsClassNames(file))
        return InputKind::imageFolder;
    const std::string text =
        decodeText(readStart(file, extension == ".json" ? 1U << 16U : 4096)).value_or("");
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (extension == ".xml" && (has("<annotation>") || has("<annotation "))) return InputKind::voc;
    if (extension == ".xml" && has("<dataset")) return InputKind::imglab;
    if (extension == ".json" && (has("\"file_name\"") || has("\"image_id\""))) return InputKind::coco;
    if (extension == ".txt" && startsWithYoloRow(text)) return InputKind::yolo;
    const auto hasBox = [](const Record& record) {
        return record.fields.size() > 4 && hasImageExtension(record.name);
    };
    return isList && std::ranges::any_of(recordsOf(linesOf(text)), hasBox) ? InputKind::infoList
                                                                           : InputKind::imageFolder;
}

inline void readXmlAnnotations(const fs::path& path, std::string_view text, Dataset& dataset) {
    XmlAnnotations xml(path, text, dataset);
    PicturePairing pairing;
    if (xml.rootName() == "annotation") {
        dataset.kind = InputKind::voc;
        xml.readVoc(pairing);
    } else if (xml.rootName() == "dataset") {
        dataset.kind = InputKind::imglab;
        xml.readImglab();
    } else if (xml.rootName() == "opencv_storage") {
        fail(textOf(path),
             ": is a model, where pictures or annotations were expected; check the order of the paths");
    } else {
        fail(textOf(path), ": is XML with the root ", inQuotes(xml.rootName()),
             ", so neither Pascal VOC nor ", "imglab; export the labels as one of those, COCO or YOLO");
    }
}

inline void readInputFile(const fs::path& path, LabelFiles labels, Dataset& dataset) {
    const std::string extension = extensionOf(path);
    if (extension == ".vec") {
        dataset.kind = InputKind::vec;
        dataset.vecFiles = {path};
        return;
    }
    // A file's start tells its kind, and spares reading a film that was given by mistake. A pipe is read
    // once.
    std::error_code unknown;
    const bool isRegular = fs::is_regular_file(path, unknown);
    std::string bytes = isRegular ? readStart(path, 4096) : readFile(path);
    refuseLfsPointer(path, bytes);
    if (hasImageExtension(textOf(path)) ||
        (extension != ".txt" && imageFormatOf(bytes) != ImageFormat::unknown)) {
        dataset.kind = InputKind::image;
        dataset.add({textOf(path), path});
        return;
    }
    if (VecFile::hasHeader(bytes)) {
        dataset.kind = InputKind::vec;
        dataset.vecFiles = {path};
        return;
    }
    if (isRegular && (bytes.find('\0') == bytes.npos || hasUtf16Mark(bytes))) bytes = readFile(path);
    const std::string text = textIn(path, std::move(bytes));
    std::string_view start = trimmed(text);
    const bool isObject = start.starts_with('{') && trimmed(start.substr(1)).starts_with('"');
    if (extension == ".xml" || start.starts_with("<?xml") || start.starts_with("<annotation") ||
        start.starts_with("<dataset")) {
        readXmlAnnotations(path, text, dataset);
    } else if (extension == ".json" || isObject) {
        readCoco(path, text, dataset);
    } else if (extension == ".yaml" || extension == ".yml" || holdsClassNames(path)) {
        fail(textOf(path),
             ": holds no boxes; give the folder of YOLO labels, whose class names are then found");
    } else if (extension == ".txt" && startsWithYoloRow(text)) {
        readYoloFiles({path}, dataset);
    } else {
        readList(path, text, dataset);
        if (labels == LabelFiles::read && !dataset.hasBoxes()) attachYoloLabels(path.parent_path(), dataset);
    }
}

inline void readVocFiles(const std::vector<fs::path>& files, Dataset& dataset) {
    dataset.kind = InputKind::voc;
    PicturePairing pairing;
    for (const fs::path& file : files) {
        if (extensionOf(file) != ".xml") continue;
        dataset.attempt([&] {
            const std::string text = readText(file);
            XmlAnnotations xml(file, text, dataset);
            if (xml.rootName() == "annotation") xml.readVoc(pairing);
        });
    }
}

inline void addPictures(const std::vector<fs::path>& files, Dataset& dataset) {
    for (const fs::path& file : files) {
        dataset.attempt([&] {
            if (isImageFile(file)) dataset.add({textOf(file), file});
        });
    }
}

/// Reads a list, an annotation file, a .vec file, a picture, or a folder of one of those. What is wrong with
/// it is recorded in the result.
inline Dataset readDataset(const fs::path& path, LabelFiles labels = LabelFiles::read);

inline void readInputFolder(const fs::path& folder, LabelFiles labels, Dataset& dataset) {
    const std::vector<fs::path> files = listFiles(folder);
    if (labels == LabelFiles::skip) return addPictures(files, dataset);
    bool hasYolo = false;
    std::vector<fs::path> vecFiles;
    for (const fs::path& file : files) {
        if (hasYolo && extensionOf(file) != ".xml") continue;
        const InputKind kind = glanceAt(file);
        if (kind == InputKind::voc) return readVocFiles(files, dataset);
        hasYolo = hasYolo || kind == InputKind::yolo;
        if (kind == InputKind::vec) vecFiles.push_back(file);
        if (kind >= InputKind::infoList) dataset.annotationFiles.push_back(file);
    }
    if (hasYolo) {
        dataset.annotationFiles.clear();
        readYoloFiles(files, dataset);
        return addPictures(files, dataset);
    }
    if (dataset.annotationFiles.size() == 1) {
        const fs::path only = dataset.annotationFiles[0];
        dataset = readDataset(only);
        return dataset.remark({}, "the boxes of its folder are taken from this file");
    }
    addPictures(files, dataset);
    attachYoloLabels(folder, dataset);
    if (vecFiles.empty()) return;
    if (dataset.entries.empty()) {
        dataset.kind = InputKind::vec;
        dataset.vecFiles = std::move(vecFiles);
    } else {
        dataset.remark({}, "its pictures are read, and not its ", counted(vecFiles.size(), ".vec file"));
    }
}

inline Dataset readDataset(const fs::path& path, LabelFiles labels) {
    Dataset dataset(path);
    dataset.attempt([&] {
        std::error_code unknown;
        if (fs::is_directory(path, unknown)) {
            readInputFolder(path, labels, dataset);
        } else {
            readInputFile(path, labels, dataset);
        }
    });
    return dataset;
}

}  // namespace haarvest::io::detail
