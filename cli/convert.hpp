#pragma once

#include <cstddef>
#include <haarvest/detection/detect_options.hpp>
#include <string>

#include "model_choice.hpp"

namespace cli {

struct ConvertCommand {
    ModelChoice model;
    std::string out;
    std::string format;    ///< empty chooses by the model and by the name of `out`
    std::string function;  ///< of a header; empty derives it from the name of `out`

    // For the embedded format. What is empty or 0 keeps its default.
    std::string name;
    haarvest::Size frame;
    haarvest::DetectOptions search;
    std::size_t maxWindows = 0;
    std::size_t maxBoxes = 0;
};

void runConvert(const ConvertCommand& command);

}  // namespace cli
