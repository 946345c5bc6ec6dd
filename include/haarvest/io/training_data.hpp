#pragma once

#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/io/input_error.hpp>
#include <haarvest/io/positives.hpp>
#include <vector>

namespace haarvest::io {

// These take files and folders in any of the formats of docs/formats.md. They check all of it, and
// throw one `InputError` that lists every problem.

/// The positives in folders or lists of crops, .vec files and annotations. There is at least one. Scenes are
/// sorted, so the same boxes give the same result in every format.
[[nodiscard]] HAARVEST_DECL Positives readPositives(const std::vector<std::filesystem::path>& paths,
                                                    const InputOptions& options = {});

/// The validation splits of those paths that have one. Empty if there is no object in any.
[[nodiscard]] HAARVEST_DECL Positives readValidation(const std::vector<std::filesystem::path>& paths,
                                                     InputOptions options = {});

/// The pictures in folders and lists, in their order. One that a list repeats is taken once.
[[nodiscard]] HAARVEST_DECL ImageFiles readBackgrounds(const std::vector<std::filesystem::path>& paths,
                                                       const InputOptions& options = {});

/// The pictures that a list or an annotation file names, in its order, found or not; none of them is opened.
/// Any other path gives just itself.
[[nodiscard]] HAARVEST_DECL std::vector<std::filesystem::path> imagesNamedBy(
    const std::filesystem::path& path);

/// The pictures of an info list, in its order, or of other annotations, sorted as in `readPositives`.
[[nodiscard]] HAARVEST_DECL std::vector<Scene> readScenes(const std::filesystem::path& path,
                                                          InputOptions options = {});

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/training_data.ipp>
#endif
