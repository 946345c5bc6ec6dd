#pragma once

#include <limits>
#include <string>
#include <vector>

#include "model_choice.hpp"
#include "search_choice.hpp"

namespace cli {

struct DetectCommand {
    ModelChoice model;
    std::vector<std::string> images;
    SearchChoice search;
    double minScore = -std::numeric_limits<double>::infinity();
    std::string format = "table";
    std::string drawFolder;
};

void runDetect(const DetectCommand& command);

}  // namespace cli
