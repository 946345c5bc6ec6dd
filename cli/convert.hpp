#pragma once

#include <string>

#include "model_choice.hpp"

namespace cli {

struct ConvertCommand {
    ModelChoice model;
    std::string out;
    std::string format;    ///< empty chooses by the model and by the name of `out`
    std::string function;  ///< of a header; empty derives it from the name of `out`
};

void runConvert(const ConvertCommand& command);

}  // namespace cli
