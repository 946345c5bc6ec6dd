#pragma once

#include <algorithm>
#include <haarvest/io/datasets/gather.hpp>
#include <haarvest/io/training_data.hpp>
#include <iterator>
#include <system_error>
#include <utility>

namespace haarvest::io {

HAARVEST_DECL Positives readPositives(const std::vector<std::filesystem::path>& paths,
                                      const InputOptions& options) {
    haarvest::detail::require(!paths.empty(), "no positives were given");
    Positives positives = detail::positivesIn(paths, options, false);
    if (positives.count() == 0) {
        throw InputError(
            {detail::concat(detail::textOf(paths[0]), ": holds no sample, crop or usable box",
                            options.label.empty() ? "" : " of the class " + detail::inQuotes(options.label),
                            "; give examples of the object")});
    }
    return positives;
}

HAARVEST_DECL Positives readValidation(const std::vector<std::filesystem::path>& paths,
                                       InputOptions options) {
    options.split = Split::validation;
    Positives positives = detail::positivesIn(paths, options, true);
    if (positives.count() > 0) return positives;
    if (!positives.scenes.empty() && options.note)
        options.note("the validation split has no object of the class, and is not used");
    return {};
}

HAARVEST_DECL ImageFiles readBackgrounds(const std::vector<std::filesystem::path>& paths,
                                         const InputOptions& options) {
    ImageFiles files;
    std::vector<detail::Dataset> datasets;
    datasets.reserve(paths.size());
    for (const std::filesystem::path& path : paths)
        datasets.push_back(detail::readDataset(path, detail::LabelFiles::skip));
    detail::useEach(datasets, options, [&](detail::Dataset& dataset) {
        const auto marked =
            std::ranges::find_if(dataset.entries, [](const auto& one) { return !one.boxes.empty(); });
        if (dataset.kind == detail::InputKind::vec) {
            dataset.complain({},
                             "is a .vec file, but backgrounds are whole pictures; give a folder or a list");
        } else if (marked != dataset.entries.end()) {
            dataset.complain(marked->boxes[0].place,
                             "marks an object, but backgrounds must have none; give a ",
                             "folder or a list of names alone");
        } else {
            detail::addCheckedPictures(dataset, options, files);
        }
    });
    return files;
}

HAARVEST_DECL std::vector<std::filesystem::path> imagesNamedBy(const std::filesystem::path& path) {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(path, unknown) || detail::isImageFile(path)) return {path};
    detail::Dataset list = detail::readDataset(path, detail::LabelFiles::skip);
    if (list.entries.empty()) return {path};
    if (detail::countMissing(list) == list.entries.size()) {
        detail::fail(detail::textOf(path),
                     ": is no picture, and as a list it names none that is found, such as ",
                     detail::inQuotes(list.entries[0].name));
    }
    if (!list.problems.empty()) throw InputError(std::move(list.problems));
    std::vector<std::filesystem::path> files;
    files.reserve(list.entries.size());
    for (const detail::Entry& entry : list.entries)
        files.push_back(entry.file.empty() ? path.parent_path() / detail::pathOf(entry.name) : entry.file);
    return files;
}

HAARVEST_DECL std::vector<Scene> readScenes(const std::filesystem::path& path, InputOptions options) {
    if (options.split == Split::usual) options.split = Split::test;
    std::vector<Scene> scenes;
    bool keepsOrder = true;
    std::vector<detail::Dataset> datasets = detail::readLabelled({path}, options);
    detail::useEach(datasets, options, [&](detail::Dataset& dataset) {
        if (dataset.hasBoxes()) {
            std::ranges::move(detail::scenesOf(dataset, options), std::back_inserter(scenes));
            keepsOrder = keepsOrder && dataset.kind == detail::InputKind::infoList;
        } else if (!detail::refusesAsCrops(dataset)) {
            dataset.complain(
                {}, "has no boxes; give an info list ('name count x y width height'), or annotations ",
                "such as Pascal VOC, YOLO or COCO");
        }
    });
    if (!keepsOrder) detail::sortScenes(scenes);
    return scenes;
}

}  // namespace haarvest::io
