#pragma once

#include <string>

namespace cli {

/// A model as the command line names it.
struct ModelChoice {
    std::string path;
    std::string window;  ///< such as "24x24"; empty if not given
    int lineWeight = 0;
};

}  // namespace cli
