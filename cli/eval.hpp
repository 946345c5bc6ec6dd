#pragma once

#include <string>

#include "model_choice.hpp"
#include "search_choice.hpp"

namespace cli {

struct EvalOptions {
    ModelChoice model;
    std::string truth;
    std::string label;
    std::string report;
    std::string format = "text";
    double overlap = 0.5;
    SearchChoice search;
};

void runEval(const EvalOptions& options);

}  // namespace cli
