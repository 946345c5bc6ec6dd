#pragma once

// Reads one file or folder, whatever its format.

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/coco.hpp>
#include <haarvest/io/datasets/csv_annotations.hpp>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/glance.hpp>
#include <haarvest/io/datasets/json_annotations.hpp>
#include <haarvest/io/datasets/list_file.hpp>
#include <haarvest/io/datasets/unread_labels.hpp>
#include <haarvest/io/datasets/xml_annotations.hpp>
#include <haarvest/io/datasets/yolo.hpp>
#include <haarvest/io/vec_file.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// Whether label files that lie beside pictures count. For backgrounds they do not.
enum class LabelFiles { read, skip };

/// Reads a list, an annotation file, a .vec file, a picture, or a folder of one of those. What is wrong with
/// it is recorded in the result.
inline Dataset readDataset(const fs::path& path, LabelFiles labels = LabelFiles::read,
                           SetContext context = {});

inline void readJsonAnnotations(const fs::path& path, std::string_view text, Dataset& dataset) {
    if (trimmed(text).starts_with('[')) {
        dataset.kind = InputKind::createMl;
        std::vector<Entry> entries;
        readCreateMl(path, parseJson(path, text), entries, dataset);
        addNamed(std::move(entries), homesOfSet(path), dataset);
    } else if (kindOfJson(text) == InputKind::labelMe) {
        dataset.kind = InputKind::labelMe;
        PicturePairing pairing;
        readLabelMe(path, parseJson(path, text), pairing, dataset);
    } else {
        readCoco(path, text, dataset);
    }
}

inline bool isXml(const fs::path& path, std::string_view text) {
    text = trimmed(text);
    return extensionOf(path) == ".xml" || text.starts_with("<?xml") || text.starts_with("<annotation") ||
           text.starts_with("<dataset");
}

inline bool isJson(const fs::path& path, std::string_view text) {
    text = trimmed(text);
    const std::string_view second = trimmed(text.substr(text.empty() ? 0 : 1));
    return extensionOf(path) == ".json" || (text.starts_with('{') && second.starts_with('"')) ||
           (text.starts_with('[') && second.starts_with('{'));
}

inline void readLabelText(const fs::path& path, std::string_view text, LabelFiles labels,
                          const SetContext& context, Dataset& dataset) {
    if (isXml(path, text)) return readXmlAnnotations(path, text, dataset);
    if (isJson(path, text)) return readJsonAnnotations(path, text, dataset);
    const std::string extension = extensionOf(path);
    if (extension == ".yaml" || extension == ".yml" || holdsClassNames(path)) {
        fail(textOf(path), ": names no pictures; give their folder, or that of their YOLO labels");
    }
    if (const std::optional<CsvLayout> layout = csvLayoutOf(text))
        return readCsv(path, text, *layout, dataset);
    const std::vector<Line> first = linesOf(text.substr(0, 4096));
    const auto namesPicture = [](const Record& record) { return hasImageExtension(record.name); };
    if ((extension == ".csv" || extension == ".tsv") && !first.empty() &&
        std::ranges::none_of(recordsOf({first[0]}), namesPicture)) {
        fail(textOf(path), ": line ", first[0].number, ": ", inQuotes(first[0].text),
             " does not name a picture and a box's ",
             "corners; give the columns filename, class, xmin, ymin, xmax and ymax");
    }
    YoloReader yolo(path, context, dataset);
    if (extension == ".txt" && startsWithYoloRow(text)) {
        yolo.readFiles({path});
    } else {
        readList(path, text, dataset);
        if (labels == LabelFiles::skip || dataset.hasBoxes()) return;
        doubtCrops(yolo.attachLabels(path.parent_path()), dataset);
        if (!dataset.hasBoxes()) lookForSidecars(dataset);
    }
    yolo.finish();
}

inline void readInputFile(const fs::path& path, LabelFiles labels, const SetContext& context,
                          Dataset& dataset) {
    const std::string extension = extensionOf(path);
    // A file's start tells its kind, and spares reading a film that was given by mistake. A pipe is read
    // once.
    const bool isRegular = isFile(path);
    std::string bytes = extension == ".vec" ? "" : isRegular ? readStart(path, 4096) : readFile(path);
    refuseLfsPointer(path, bytes);
    if (hasImageExtension(textOf(path)) ||
        (extension != ".txt" && imageFormatOf(bytes) != ImageFormat::unknown)) {
        dataset.kind = InputKind::image;
        dataset.add({textOf(path), path});
        if (labels == LabelFiles::read) lookForSidecars(dataset);
    } else if (extension == ".vec" || VecFile::hasHeader(bytes)) {
        dataset.kind = InputKind::vec;
        dataset.vecFiles = {path};
    } else {
        if (isRegular && (bytes.find('\0') == bytes.npos || hasUtf16Mark(bytes)))
            bytes = readFile(path, isXml(path, bytes) ? maxTreeFileBytes : maxFileBytes);
        readLabelText(path, textIn(path, std::move(bytes)), labels, context, dataset);
    }
}

/// Reads the VOC, LabelMe or CreateML files of a folder, which label one picture each. A damaged one costs
/// only its picture.
inline void readSidecars(const std::vector<fs::path>& files, InputKind kind, Dataset& dataset) {
    dataset.kind = kind;
    PicturePairing pairing;
    for (const fs::path& file : files) {
        if (extensionOf(file) != (kind == InputKind::voc ? ".xml" : ".json")) continue;
        const auto read = [&] {
            const std::string text = textIn(file, readFile(file, maxTreeFileBytes));
            if (kind == InputKind::labelMe) return readLabelMe(file, parseJson(file, text), pairing, dataset);
            if (kind == InputKind::voc) {
                // A model that was trained into the folder is no input, and may be replaced.
                if (text.find("<opencv_storage") != text.npos) return;
                XmlFile xml(file, text, dataset);
                if (xml.rootName() == "annotation") readVoc(xml, pairing, dataset);
                return;
            }
            std::vector<Entry> entries;
            readCreateMl(file, parseJson(file, text), entries, dataset);
            if (entries.size() != 1) return addNamed(std::move(entries), homesOfSet(file), dataset);
            entries[0].file = pairing.find(file, entries[0].name);
            dataset.add(std::move(entries[0]));
        };
        std::vector<std::string> faults;
        Dataset::attempt(read, faults);
        // Files about other things may lie among them.
        if (!faults.empty() && (!pairing.find(file).empty() || glanceAt(file) == kind))
            dataset.badPictures.push_back(faults[0]);
    }
    dataset.unreadEntries = dataset.badPictures.size();
}

inline void addPictures(const std::vector<fs::path>& files, Dataset& dataset) {
    for (const fs::path& file : files) {
        dataset.attempt([&] {
            if (isImageFile(file)) dataset.add({textOf(file), file});
        });
    }
}

inline void readYoloFolder(const fs::path& folder, const std::vector<fs::path>& files, YoloReader& yolo,
                           Dataset& dataset) {
    dataset.kind = InputKind::yolo;
    yolo.readFiles(files);
    const std::size_t labelled = dataset.entries.size();
    addPictures(files, dataset);
    yolo.attachLabels(folder, labelled);
}

inline void readInputFolder(const fs::path& folder, LabelFiles labels, const SetContext& context,
                            Dataset& dataset) {
    const std::vector<fs::path> files = listFiles(folder);
    if (labels == LabelFiles::skip) return addPictures(files, dataset);
    std::map<InputKind, std::vector<fs::path>> found;
    for (const fs::path& file : files) {
        if (found.contains(InputKind::voc)) break;
        if (isNamedAsPicture(file)) continue;
        const std::string extension = extensionOf(file);
        if (extension == ".txt" && found.contains(InputKind::yolo)) continue;
        if (extension == ".json" && found.contains(InputKind::labelMe)) continue;
        if (const std::optional<InputKind> kind = glanceAt(file)) found[*kind].push_back(file);
    }
    PicturePairing pairing;
    for (const InputKind kind : {InputKind::voc, InputKind::labelMe, InputKind::createMl}) {
        if (!found.contains(kind) || !labelsOnePicture(kind, found[kind][0], pairing)) continue;
        readSidecars(files, kind, dataset);
        return tellOfUnlabelled(files, dataset);
    }
    std::vector<fs::path> sets;
    for (const auto& [kind, some] : found) {
        if (kind != InputKind::vec) sets.insert(sets.end(), some.begin(), some.end());
    }
    YoloReader yolo(folder, context, dataset);
    if (found.contains(InputKind::yolo)) {
        readYoloFolder(folder, files, yolo, dataset);
    } else if (sets.size() == 1) {
        dataset = readDataset(sets[0], labels, context);
        dataset.remark({}, "the boxes of its folder are taken from this file");
        return tellOfUnlabelled(files, dataset);
    } else {
        addPictures(files, dataset);
        doubtCrops(yolo.attachLabels(folder), dataset);
    }
    yolo.finish();
    const fs::path unread = firstLabelLike(files, dataset.entries, dataset.hasBoxes());
    if (dataset.hasBoxes()) {
        if (unread.empty()) return;
        return dataset.complain(
            {}, textOf(unread),
            " seems to label a picture that has no YOLO labels; export all in one format");
    }
    std::ranges::sort(sets);
    dataset.annotationFiles = std::move(sets);
    doubtCrops(unread, dataset);
    lookForSidecars(dataset);
    if (!found.contains(InputKind::vec)) return;
    if (dataset.entries.empty()) {
        dataset.kind = InputKind::vec;
        dataset.vecFiles = std::move(found[InputKind::vec]);
    } else {
        dataset.remark({}, "its pictures are read, and not its ",
                       counted(found[InputKind::vec].size(), ".vec file"));
    }
}

inline Dataset readDataset(const fs::path& path, LabelFiles labels, SetContext context) {
    if (context.root.empty()) context.root = path;
    Dataset dataset(path);
    dataset.attempt([&] {
        if (isFolder(path)) {
            readInputFolder(path, labels, context, dataset);
        } else {
            readInputFile(path, labels, context, dataset);
        }
    });
    if (const std::size_t count = std::exchange(dataset.pointsAndLines, 0); count > 0)
        dataset.warn({}, "points, lines and cuboids give no box, so ", counted(count, "shape"),
                     " of the labels are not used");
    return dataset;
}

}  // namespace haarvest::io::detail
