#pragma once

#include <haarvest/detection/error_analysis.hpp>
#include <string>

namespace cli {

/// Prints eval's figures as one line of JSON if `format` is "json", and as tables otherwise.
void printEvaluation(const haarvest::ErrorAnalysis& analysis, const haarvest::OperatingPoint& suggested,
                     const std::string& format);

}  // namespace cli
