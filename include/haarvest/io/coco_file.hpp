#pragma once

#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/io/positives.hpp>
#include <span>
#include <string>
#include <vector>

namespace haarvest::io {

struct CocoOptions {
    /// The folder that the pictures' names start from. If empty, `cocoText` writes them as they are, and
    /// `writeCoco` takes the file's own folder.
    std::filesystem::path folder{};
    /// Classes to list first and in this order, even if no box has them.
    std::vector<std::string> classes{};
};

/// Scenes as COCO JSON, which labelling tools and `readScenes` open. A box without a label is of the class
/// "object", and an ignored one is a crowd of the first class. Throws `Error` for a name that is not UTF-8.
[[nodiscard]] HAARVEST_DECL std::string cocoText(std::span<const Scene> scenes,
                                                 const CocoOptions& options = {});

/// Writes `cocoText` to a file, which is either replaced whole or left as it was.
HAARVEST_DECL void writeCoco(const std::filesystem::path& path, std::span<const Scene> scenes,
                             CocoOptions options = {});

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/coco_file.ipp>
#endif
