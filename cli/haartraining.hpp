#pragma once

#include <string>

#include "stage_flags.hpp"

namespace cli {

struct HaartrainingCommand {
    StageFlags flags{.negatives = 2000, .stages = 14};
    bool backgroundsAreVec = false;
    int splits = 1;
    int memoryMiB = 200;
    bool symmetric = true;
    bool equalWeights = false;
    std::string error = "misclass";
    int maxTreeSplits = 0;
    int minPos = 500;
};

void runHaartraining(const HaartrainingCommand& command);

}  // namespace cli
