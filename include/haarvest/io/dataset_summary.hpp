#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <haarvest/io/training_data.hpp>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io {

/// What a file or folder of examples holds, whether or not its pictures are found.
struct DatasetSummary {
    /// "image", "image-folder", "folder", "image-list", "vec", "info-list", "voc", "yolo", "coco", "imglab",
    /// "labelme", "cvat", "createml" or "csv".
    std::string kind{};
    bool hasBoxes = false;
    std::size_t images = 0;
    std::size_t missing = 0;
    /// Pictures of a YOLO set that have no label file.
    std::size_t unlabelled = 0;
    /// With the ignored ones, but without the empty ones.
    std::size_t boxes = 0;
    std::size_t ignored = 0;
    std::size_t emptyBoxes = 0;
    std::map<std::string, std::size_t> classes{};
    /// The files that gave YOLO's class names.
    std::set<std::string> nameFiles{};
    /// The pictures of each split, if the set is divided. The other counts are of all together.
    std::vector<std::pair<std::string, std::size_t>> splits{};
    /// Those of a folder that has several, so that none was chosen.
    std::vector<std::filesystem::path> annotationFiles{};
    std::size_t vecFiles = 0;
    std::size_t samples = 0;
    /// In each sample, or 0 if the files differ.
    int pixels = 0;
    /// Of a single picture, or the likely one of the samples; empty if there is none.
    Size size{};
};

namespace detail {

inline void countSamples(Dataset& dataset, DatasetSummary& summary) {
    for (const fs::path& path : dataset.vecFiles) {
        dataset.attempt([&] {
            const VecFile file = openVec(path, dataset);
            const Size shape = file.squareShape().empty() ? file.likelyShape() : file.squareShape();
            summary.samples += file.count();
            summary.pixels = summary.vecFiles++ == 0 || summary.pixels == file.pixels() ? file.pixels() : 0;
            // Files with different shapes have none in common.
            if (summary.pixels == 0 || (!shape.empty() && !summary.size.empty() && shape != summary.size)) {
                summary.size = {};
            } else if (!shape.empty()) {
                summary.size = shape;
            }
        });
    }
}

inline void addToSummary(Dataset& dataset, DatasetSummary& summary) {
    constexpr std::array kinds = {"image", "image-folder", "image-list", "vec",  "info-list", "voc", "yolo",
                                  "coco",  "imglab",       "labelme",    "cvat", "createml",  "csv"};
    const bool isBare = dataset.kind == InputKind::imageFolder && dataset.entries.empty();
    if (summary.kind.empty() || (dataset.hasBoxes() && !summary.hasBoxes))
        summary.kind = isBare ? "folder" : kinds.at(static_cast<std::size_t>(dataset.kind));
    summary.hasBoxes = summary.hasBoxes || dataset.hasBoxes();
    summary.images += dataset.entries.size();
    summary.missing += countMissing(dataset);
    for (const Entry& entry : dataset.entries) {
        summary.unlabelled += entry.unlabelled ? 1 : 0;
        for (const MarkedBox& box : entry.boxes) {
            ++(box.isEmpty() ? summary.emptyBoxes : summary.boxes);
            summary.ignored += box.ignored && !box.isEmpty() ? 1 : 0;
        }
    }
    for (const auto& [name, count] : countClasses(dataset)) summary.classes[name] += count;
    summary.nameFiles.insert(dataset.nameFiles.begin(), dataset.nameFiles.end());
    summary.annotationFiles.insert(summary.annotationFiles.end(), dataset.annotationFiles.begin(),
                                   dataset.annotationFiles.end());
    countSamples(dataset, summary);
    if (dataset.kind == InputKind::image)
        dataset.attempt([&] { summary.size = readRaster(dataset.entries[0].file, Decode::size).size(); });
}

}  // namespace detail

/// Says how the readers understand a path. With `check`, it also checks each picture and box as they would.
/// Throws `InputError` as they do. The options that pick classes and splits play no part.
[[nodiscard]] inline DatasetSummary summarizeDataset(const std::filesystem::path& path,
                                                     const InputOptions& options = {}, bool check = false) {
    DatasetSummary summary;
    std::vector<detail::Dataset> datasets;
    detail::Dataset remarks(path);
    remarks.attempt([&] {
        const detail::SplitSet set(path);
        if (!set.isDivided()) return datasets.push_back(set.readWhole());
        for (const detail::SplitIndex split :
             {detail::trainSplit, detail::validationSplit, detail::testSplit}) {
            if (!set.missingOf(split).empty()) remarks.warnings.push_back(set.missingOf(split));
            if (set.pathsOf(split).empty()) continue;
            std::size_t& pictures = summary.splits.emplace_back(detail::splitNames[split], 0).second;
            for (detail::Dataset& part : set.read(split)) {
                pictures += part.entries.size();
                if (split != detail::trainSplit) part.doubtAboutCrops.clear();
                datasets.push_back(std::move(part));
            }
        }
    });
    InputOptions checking = options;
    checking.split = Split::usual;
    for (detail::Dataset& dataset : datasets) {
        detail::addToSummary(dataset, summary);
        // Pictures that are labelled from elsewhere are still a folder to search, or one picture.
        if (dataset.kind != detail::InputKind::image && dataset.annotationFiles.empty() &&
            !dataset.doubtAboutCrops.empty())
            detail::refusesAsCrops(dataset);
        if (check) detail::scenesOf(dataset, checking);
    }
    if (!detail::namesClasses(summary.classes)) summary.classes.clear();
    datasets.push_back(std::move(remarks));
    detail::conclude(datasets, checking);
    return summary;
}

}  // namespace haarvest::io
