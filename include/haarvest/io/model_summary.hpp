#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <optional>
#include <string>
#include <vector>

namespace haarvest::io {

struct ModelCounts {
    int stages = 0;  ///< on all branches
    int branches = 0;
    std::size_t trees = 0;
    std::size_t nodes = 0;
};

struct ModelSummary {
    /// "cascade", "channel-model", "traincascade-directory" or "haartraining-directory"; "model" for our
    /// format on custom features.
    std::string kind;
    std::string format;                   ///< of a file: "opencv", "opencv-old" or "haarvest"
    std::string featureType;              ///< "haar", "lbp", "hog", "channels", or a custom feature's name
    Size window{};                        ///< empty if it is not recorded
    std::optional<ModelCounts> counts{};  ///< unknown for custom features
    std::vector<std::string> classes{};
    double minScore = 0;
    std::optional<std::array<double, 2>> sizes{};  ///< that a channel model searches
};

/// What a model file or a stage directory holds, even if its window is unknown; nothing if `path` is neither.
/// Throws `Error` if it is one, but damaged.
[[nodiscard]] HAARVEST_DECL std::optional<ModelSummary> describeModel(const std::filesystem::path& path,
                                                                      const LoadOptions& options = {});

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/model_summary.ipp>
#endif
