#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/io/datasets/check_dataset.hpp>
#include <haarvest/io/datasets/read_dataset.hpp>
#include <haarvest/io/input_error.hpp>
#include <haarvest/io/positives.hpp>
#include <iterator>
#include <string>
#include <vector>

namespace haarvest::io {
namespace detail {

inline void complainOfNoPictures(Dataset& dataset) {
    dataset.complain({}, "holds no pictures; give a folder or a list of JPEG, PNG, BMP or PNM files");
}

/// Gives `use` what each path holds, passes the notes on, and then throws all the problems at once.
inline void readEach(const std::vector<fs::path>& paths, LabelFiles labels, const InputOptions& options,
                     haarvest::detail::FunctionRef<void(Dataset&)> use) {
    std::vector<std::string> problems;
    for (const fs::path& path : paths) {
        Dataset dataset = readDataset(path, labels);
        if (!dataset.entries.empty() || !dataset.vecFiles.empty() || !dataset.annotationFiles.empty()) {
            use(dataset);
        } else if (dataset.problems.empty()) {
            complainOfNoPictures(dataset);
        }
        if (options.note) std::ranges::for_each(dataset.notes, options.note);
        std::ranges::move(dataset.problems, std::back_inserter(problems));
    }
    if (!problems.empty()) throw InputError(std::move(problems));
}

inline void addCheckedPictures(Dataset& dataset, const InputOptions& options, ImageFiles& files) {
    const std::vector<Size> sizes = checkPictures(dataset, options);
    if (dataset.problems.empty() && std::ranges::all_of(sizes, &Size::empty)) complainOfNoPictures(dataset);
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        if (!sizes[index].empty()) files.add(dataset.entries[index].file, sizes[index]);
    }
}

inline void addPatches(Dataset& dataset, Size window, std::vector<GrayImage>& patches) {
    for (const fs::path& path : dataset.vecFiles) {
        const std::size_t known = dataset.problems.size();
        dataset.attempt([&] {
            const Size shape = patches.empty() ? window : patches[0].size();
            std::ranges::move(openVec(path, dataset).samples(shape), std::back_inserter(patches));
        });
        // Without a window, every file would ask for one.
        if (dataset.problems.size() > known && window.empty() && patches.empty()) return;
    }
}

/// Complains and returns true if a folder has several annotation files.
inline bool isUndecided(Dataset& dataset) {
    if (dataset.annotationFiles.empty()) return false;
    dataset.complain({}, "holds ", dataset.annotationFiles.size(),
                     " annotation files; name the one to use, such as ", textOf(dataset.annotationFiles[0]));
    return true;
}

}  // namespace detail

// These three take files and folders in any of the formats of docs/formats.md. They check all of it, and
// throw one `InputError` that lists every problem.

/// The positives in folders or lists of crops, .vec files and annotations. There is at least one. Scenes are
/// sorted, so the same boxes give the same result in every format.
[[nodiscard]] inline Positives readPositives(const std::vector<std::filesystem::path>& paths,
                                             const InputOptions& options = {}) {
    haarvest::detail::require(!paths.empty(), "no positives were given");
    Positives positives;
    detail::readEach(paths, detail::LabelFiles::read, options, [&](detail::Dataset& dataset) {
        if (dataset.kind == detail::InputKind::vec) {
            detail::addPatches(dataset, options.window, positives.patches);
        } else if (dataset.hasBoxes()) {
            std::ranges::move(detail::scenesOf(dataset, options), std::back_inserter(positives.scenes));
        } else if (!detail::isUndecided(dataset)) {
            detail::addCheckedPictures(dataset, options, positives.crops);
        }
    });
    if (positives.count() == 0) {
        throw InputError(
            {detail::concat(detail::textOf(paths[0]), ": holds no sample, crop or usable box",
                            options.label.empty() ? "" : " of the class " + detail::inQuotes(options.label),
                            "; give examples of the object")});
    }
    detail::sortScenes(positives.scenes);
    return positives;
}

/// The pictures in folders and lists, in their order. One that a list repeats is taken once.
[[nodiscard]] inline ImageFiles readBackgrounds(const std::vector<std::filesystem::path>& paths,
                                                const InputOptions& options = {}) {
    ImageFiles files;
    detail::readEach(paths, detail::LabelFiles::skip, options, [&](detail::Dataset& dataset) {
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

/// The pictures of an info list, in its order, or of other annotations, sorted as in `readPositives`.
[[nodiscard]] inline std::vector<Scene> readScenes(const std::filesystem::path& path,
                                                   const InputOptions& options = {}) {
    std::vector<Scene> scenes;
    detail::readEach({path}, detail::LabelFiles::read, options, [&](detail::Dataset& dataset) {
        if (dataset.hasBoxes()) {
            scenes = detail::scenesOf(dataset, options);
            if (dataset.kind != detail::InputKind::infoList) detail::sortScenes(scenes);
        } else if (!detail::isUndecided(dataset)) {
            dataset.complain(
                {}, "has no boxes; give an info list ('name count x y width height'), or Pascal VOC, ",
                "YOLO, COCO or imglab annotations");
        }
    });
    return scenes;
}

}  // namespace haarvest::io
