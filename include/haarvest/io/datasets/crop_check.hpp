#pragma once

// Keeps whole photographs from being learnt as the object.

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/check_dataset.hpp>
#include <haarvest/io/datasets/read_dataset.hpp>
#include <string>
#include <vector>

namespace haarvest::io::detail {

/// A file near a folder of pictures, such as ../annotations.json, that marks objects in them; or an empty
/// path. Boxes that fill their pictures do not count, since those are crops after all.
inline fs::path labelsOutside(const Dataset& pictures) {
    constexpr std::size_t mostFiles = 16;
    const fs::path parent = above(pictures.path());
    std::vector<fs::path> folders = {parent, parent / "annotations"};
    if (textOf(spelledOut(parent).filename()) == "images")
        folders.insert(folders.end(), {above(parent), above(parent) / "annotations"});
    const auto mayLabel = [](const fs::path& file) {
        return hasListExtension(file) || isOneOf(extensionOf(file), {".json", ".xml", ".csv", ".tsv"});
    };
    fs::path found;
    std::vector<std::string> unreadable;
    for (const fs::path& folder : folders) {
        std::vector<fs::path> files = childrenOf(folder, mayLabel);
        files.resize((std::min)(files.size(), mostFiles));
        for (const fs::path& file : files) {
            const auto read = [&] {
                if (glanceAt(file).value_or(InputKind::vec) == InputKind::vec) return;
                const Dataset labels = readDataset(file);
                const auto marked = std::ranges::find_if(labels.entries, [&](const Entry& entry) {
                    return !entry.boxes.empty() && !entry.file.empty() && pictures.holds(entry.file);
                });
                if (marked == labels.entries.end()) return;
                const Size size = readRaster(marked->file, Decode::size).size();
                if (2 * pixelsOf(marked->boxes[0], labels.inFractions ? size : Size{1, 1}).area() <
                    size.area())
                    found = file;
            };
            if (found.empty()) Dataset::attempt(read, unreadable);
        }
    }
    return found;
}

/// Complains and returns true if pictures without boxes seem to have labels somewhere.
inline bool refusesAsCrops(Dataset& dataset) {
    if (dataset.hasBoxes() || dataset.kind == InputKind::vec) return false;
    if (!dataset.annotationFiles.empty()) {
        dataset.complain({}, "holds ", dataset.annotationFiles.size(),
                         " annotation files; name the one to use, such as ",
                         textOf(dataset.annotationFiles[0]));
        return true;
    }
    if (dataset.kind == InputKind::imageFolder && dataset.doubtAboutCrops.empty() && !dataset.entries.empty())
        doubtCrops(labelsOutside(dataset), dataset);
    if (dataset.doubtAboutCrops.empty()) return false;
    dataset.complain({}, "its pictures are not taken for crops: ", dataset.doubtAboutCrops);
    return true;
}

}  // namespace haarvest::io::detail
