#pragma once

#include <haarvest/detection/detect_options.hpp>
#include <string>
#include <vector>

#include "model_choice.hpp"

namespace cli {

struct EvalOptions {
    ModelChoice model;
    std::string truth;
    std::vector<std::string> labels;
    std::string report;
    std::string format = "text";
    double overlap = 0.5;
    haarvest::DetectOptions search;
};

void runEval(const EvalOptions& options);

}  // namespace cli
