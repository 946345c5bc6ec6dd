#pragma once

#include <haarvest/detection/detect_options.hpp>
#include <string>
#include <vector>

namespace cli {

/// How to search a picture, as the command line says it.
struct SearchChoice {
    haarvest::DetectOptions options;  ///< all but the fields below
    std::string minSize;
    std::string maxSize;
    std::vector<int> region;
    int threads = 0;
};

}  // namespace cli
