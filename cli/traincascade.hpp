#pragma once

#include <set>
#include <string>

#include "stage_flags.hpp"

namespace cli {

struct TraincascadeCommand {
    StageFlags flags{.negatives = 1000, .stages = 20};
    std::string featureType = "HAAR";
    std::string stageType = "BOOST";
    int valueCacheMiB = 1024;
    int indexCacheMiB = 1024;
    double acceptanceRatioBreak = -1;
    bool oldFormat = false;
    int lineWeight = 0;
    std::set<std::string> given;  ///< the flags on the command line, without dashes
};

void runTraincascade(TraincascadeCommand command);

}  // namespace cli
