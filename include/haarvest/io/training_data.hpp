#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/io/datasets/check_dataset.hpp>
#include <haarvest/io/datasets/crop_check.hpp>
#include <haarvest/io/datasets/splits.hpp>
#include <haarvest/io/input_error.hpp>
#include <haarvest/io/positives.hpp>
#include <iterator>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io {
namespace detail {

inline void complainOfNoPictures(Dataset& dataset) {
    dataset.complain({}, "holds no pictures; give a folder or a list of pictures, or annotations");
}

/// Whether so few of `total` entries are bad that chance is the likely cause, and not a mistake in the whole.
inline bool areFew(std::size_t bad, std::size_t total) {
    return bad < total && (bad == 1 || (3 * bad <= total && (bad <= 5 || 20 * bad <= total)));
}

/// Passes the remarks on, each once, and then throws all the problems together. Bad entries are among those
/// unless they are skipped.
inline void conclude(std::span<Dataset> datasets, const InputOptions& options) {
    std::vector<std::string> problems;
    std::vector<std::string> skipped;
    std::set<std::string> said;
    for (Dataset& dataset : datasets) {
        const auto tell = [&](const std::vector<std::string>& lines, const auto& listener) {
            for (const std::string& line : lines) {
                if (listener && said.insert(line).second) listener(line);
            }
        };
        const auto settle = [&](std::vector<std::string>& bad, std::size_t total, const char* noun,
                                bool maySkip) {
            const bool skips = maySkip && areFew(bad.size(), total);
            std::ranges::move(bad, std::back_inserter(skips ? skipped : dataset.problems));
            if (maySkip && !skips && bad.size() > 1)
                dataset.complain({}, bad.size(), " of its ", counted((std::max)(total, bad.size()), noun),
                                 " are bad, which is too many to skip");
        };
        const bool maySkip = static_cast<bool>(options.skip);
        settle(dataset.badPictures, dataset.entries.size() + dataset.unreadEntries, "picture",
               maySkip && options.split != Split::test);
        settle(dataset.badBoxes, dataset.countBoxes(), "box", maySkip);
        if (options.uses) dataset.forEachFile(options.uses);
        tell(dataset.notes, options.note);
        tell(dataset.warnings, options.warn ? options.warn : options.note);
        std::ranges::move(dataset.problems, std::back_inserter(problems));
    }
    if (!problems.empty()) throw InputError(std::move(problems));
    for (const std::string& line : skipped) options.skip(line);
}

/// Gives `use` each of the datasets that holds something, and concludes.
inline void useEach(std::vector<Dataset>& datasets, const InputOptions& options,
                    haarvest::detail::FunctionRef<void(Dataset&)> use) {
    for (Dataset& dataset : datasets) {
        if (!dataset.entries.empty() || !dataset.vecFiles.empty() || !dataset.annotationFiles.empty()) {
            use(dataset);
        } else if (dataset.problems.empty() && dataset.badPictures.empty() && !dataset.isCommentary) {
            complainOfNoPictures(dataset);
        }
    }
    conclude(datasets, options);
}

/// The split and the classes that `options` asks for, from each path.
inline std::vector<Dataset> readLabelled(const std::vector<fs::path>& paths, const InputOptions& options,
                                         bool isOptional = false) {
    const SplitIndex split = options.split == Split::test         ? testSplit
                             : options.split == Split::validation ? validationSplit
                                                                  : trainSplit;
    std::vector<Dataset> datasets;
    for (const fs::path& path : paths)
        std::ranges::move(readSplit(path, split, isOptional), std::back_inserter(datasets));
    for (Dataset& dataset : datasets) weighUnlabelled(dataset, options.split);
    keepWantedClasses(datasets, options);
    return datasets;
}

inline void addCheckedPictures(Dataset& dataset, const InputOptions& options, ImageFiles& files) {
    const std::size_t known = files.size();
    const std::vector<PictureShape> shapes = checkPictures(dataset, options);
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        if (!shapes[index].size.empty()) files.add(dataset.entries[index].file, shapes[index].size);
    }
    if (files.size() > known || !dataset.problems.empty()) return;
    if (dataset.badPictures.empty()) return complainOfNoPictures(dataset);
    dataset.problems = std::exchange(dataset.badPictures, {});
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

inline Positives positivesIn(const std::vector<fs::path>& paths, const InputOptions& options,
                             bool isOptional) {
    Positives positives;
    std::vector<Dataset> datasets = readLabelled(paths, options, isOptional);
    useEach(datasets, options, [&](Dataset& dataset) {
        if (dataset.kind == InputKind::vec) {
            addPatches(dataset, options.window, positives.patches);
        } else if (dataset.hasBoxes()) {
            std::ranges::move(scenesOf(dataset, options), std::back_inserter(positives.scenes));
        } else if (!refusesAsCrops(dataset)) {
            addCheckedPictures(dataset, options, positives.crops);
        }
    });
    sortScenes(positives.scenes);
    return positives;
}

}  // namespace detail

// These take files and folders in any of the formats of docs/formats.md. They check all of it, and
// throw one `InputError` that lists every problem.

/// The positives in folders or lists of crops, .vec files and annotations. There is at least one. Scenes are
/// sorted, so the same boxes give the same result in every format.
[[nodiscard]] inline Positives readPositives(const std::vector<std::filesystem::path>& paths,
                                             const InputOptions& options = {}) {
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

/// The validation splits of those paths that have one. Empty if there is no object in any.
[[nodiscard]] inline Positives readValidation(const std::vector<std::filesystem::path>& paths,
                                              InputOptions options = {}) {
    options.split = Split::validation;
    Positives positives = detail::positivesIn(paths, options, true);
    if (positives.count() > 0) return positives;
    if (!positives.scenes.empty() && options.note)
        options.note("the validation split has no object of the class, and is not used");
    return {};
}

/// The pictures in folders and lists, in their order. One that a list repeats is taken once.
[[nodiscard]] inline ImageFiles readBackgrounds(const std::vector<std::filesystem::path>& paths,
                                                const InputOptions& options = {}) {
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

/// The pictures that a list or an annotation file names, in its order, found or not; none of them is opened.
/// Any other path gives just itself.
[[nodiscard]] inline std::vector<std::filesystem::path> imagesNamedBy(const std::filesystem::path& path) {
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

/// The pictures of an info list, in its order, or of other annotations, sorted as in `readPositives`.
[[nodiscard]] inline std::vector<Scene> readScenes(const std::filesystem::path& path,
                                                   InputOptions options = {}) {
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
