#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <haarvest/io/dataset_summary.hpp>
#include <haarvest/io/datasets/gather.hpp>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io {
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
        dataset.attempt([&] { summary.size = io::readImageSize(dataset.entries[0].file); });
}

}  // namespace detail

HAARVEST_DECL DatasetSummary summarizeDataset(const std::filesystem::path& path, const InputOptions& options,
                                              bool check) {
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
