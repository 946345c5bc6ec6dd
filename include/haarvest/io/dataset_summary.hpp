#pragma once

#include <cstddef>
#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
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

/// Says how the readers understand a path. With `check`, it also checks each picture and box as they would.
/// Throws `InputError` as they do. The options that pick classes and splits play no part.
[[nodiscard]] HAARVEST_DECL DatasetSummary summarizeDataset(const std::filesystem::path& path,
                                                            const InputOptions& options = {},
                                                            bool check = false);

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/dataset_summary.ipp>
#endif
