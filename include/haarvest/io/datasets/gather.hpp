#pragma once

// From the data sets that were read to positives and pictures, or to one error that lists every problem.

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

namespace haarvest::io::detail {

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

}  // namespace haarvest::io::detail
