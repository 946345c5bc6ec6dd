#pragma once

// Labels that no reader has taken, and pictures that no label names.

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/glance.hpp>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

inline bool isNamedAsPicture(const fs::path& file) {
    return hasImageExtension(textOf(file));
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

inline void doubtCrops(const fs::path& file, Dataset& dataset) {
    if (file.empty() || !dataset.doubtAboutCrops.empty()) return;
    const bool isEmpty = trimmed(decodeText(readStart(file, 256)).value_or("?")).empty();
    dataset.doubtAboutCrops = concat(
        textOf(file),
        isEmpty ? " is an empty label file; mark the objects"
        : glanceAt(file)
            ? " holds their labels; give that file or its folder"
            : " seems to hold labels, in a format that is not read; export them as COCO, Pascal VOC or YOLO",
        ", or move it away if each whole picture is one object");
}

/// Looks for a label file that is named after a picture: beside it, or in a twin of its folder.
inline void lookForSidecars(Dataset& dataset) {
    constexpr std::size_t probes = 16;
    const std::size_t step = dataset.entries.size() / probes + 1;
    for (std::size_t at = 0; at < dataset.entries.size(); at += step) {
        const fs::path& picture = dataset.entries[at].file;
        if (picture.empty()) continue;
        std::vector<fs::path> folders = {picture.parent_path()};
        for (const char* from : {"images", "jpegimages", "img", "imgs", "image_2"}) {
            for (const char* to :
                 {"annotations", "Annotations", "annotations/xmls", "ann", "labels", "label_2", "labelTxt"}) {
                if (fs::path twin = twinFolder(folders[0], from, to); isFolder(twin))
                    folders.push_back(std::move(twin));
            }
        }
        for (const fs::path& folder : folders) {
            for (const char* extension : {".xml", ".json", ".txt"}) {
                for (fs::path name : {picture.stem(), picture.filename()}) {
                    const fs::path file = folder / (name += extension);
                    if (isFile(file) && looksLikeLabels(file, true)) return doubtCrops(file, dataset);
                }
            }
        }
    }
}

/// Says how many pictures are not used, though they lie beside some that are.
inline void tellOfUnlabelled(const std::vector<fs::path>& files, Dataset& dataset) {
    if (std::ranges::count_if(files, isNamedAsPicture) ==
        std::ranges::count_if(dataset.entries, isNamedAsPicture, &Entry::file))
        return;
    std::set<fs::path> folders;
    std::vector<fs::path> unused;
    for (const fs::path& file : files) {
        if (!isNamedAsPicture(file)) continue;
        if (dataset.holds(file)) {
            folders.insert(file.parent_path());
        } else {
            unused.push_back(file);
        }
    }
    std::erase_if(unused, [&](const fs::path& file) { return !folders.contains(file.parent_path()); });
    if (unused.empty()) return;
    dataset.warn({}, "the labels leave out ", unused.size(), " of ",
                 counted(unused.size() + dataset.entries.size(), "picture"), ", such as ", textOf(unused[0]),
                 "; those are not used");
}

/// The first of `files` that may mark objects in the pictures of `entries`, or an empty path.
inline fs::path firstLabelLike(const std::vector<fs::path>& files, const std::vector<Entry>& entries,
                               bool onlySidecars) {
    if (std::ranges::all_of(files, isNamedAsPicture)) return {};
    std::unordered_set<std::string> names;
    for (const Entry& entry : entries) {
        if (onlySidecars && !entry.unlabelled) continue;
        names.insert({textOf(entry.file.stem()), textOf(entry.file.filename())});
    }
    if (names.empty()) return {};
    const auto found = std::ranges::find_if(files, [&](const fs::path& file) {
        if (isNamedAsPicture(file)) return false;
        const bool isSidecar = names.contains(textOf(file.stem()));
        return (isSidecar || !onlySidecars) && looksLikeLabels(file, isSidecar) && !isImageFile(file);
    });
    return found == files.end() ? fs::path() : *found;
}

}  // namespace haarvest::io::detail
