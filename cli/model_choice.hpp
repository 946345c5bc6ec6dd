#pragma once

#include <haarvest/core/geometry.hpp>
#include <string>

namespace cli {

/// A model as the command line names it.
struct ModelChoice {
    std::string path;
    haarvest::Size window;  ///< empty if not given
    int lineWeight = 0;
};

}  // namespace cli
