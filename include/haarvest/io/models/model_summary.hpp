#pragma once

#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <optional>
#include <string>

namespace haarvest::io::detail {

struct ModelCounts {
    int stages = 0;  ///< on all branches
    int branches = 0;
    std::size_t trees = 0;
    std::size_t nodes = 0;
};

struct ModelSummary {
    /// "cascade", "traincascade-directory" or "haartraining-directory"; "model" for our format on custom
    /// features.
    std::string kind;
    std::string format;                   ///< of a file: "opencv", "opencv-old" or "haarvest"
    std::string featureType;              ///< "haar", "lbp", "hog", or a custom feature's name
    Size window{};                        ///< empty if it is not recorded
    std::optional<ModelCounts> counts{};  ///< unknown for custom features
};

}  // namespace haarvest::io::detail
