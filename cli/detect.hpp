#pragma once

#include <haarvest/detection/detect_options.hpp>
#include <string>
#include <vector>

#include "model_choice.hpp"

namespace cli {

struct DetectCommand {
    ModelChoice model;
    std::vector<std::string> images;
    haarvest::DetectOptions search;
    std::string format = "table";
    std::string drawFolder;
    std::string cocoFile;
};

void runDetect(const DetectCommand& command);

}  // namespace cli
