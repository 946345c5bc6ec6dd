#pragma once

#include <cstddef>
#include <haarvest/detection/any_model.hpp>
#include <haarvest/detection/evaluation.hpp>
#include <haarvest/detection/scan_statistics.hpp>
#include <haarvest/io/positives.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "eval.hpp"

namespace cli {

struct Report {
    const EvalOptions& options;
    const haarvest::AnyModel& model;
    const std::vector<haarvest::io::Scene>& scenes;
    const haarvest::Evaluation& evaluation;  ///< of all boxes
    const haarvest::Evaluation& printed;     ///< of those that `detect` prints
    haarvest::OperatingPoint suggested;
    haarvest::ScanStatistics statistics;
    std::size_t surveyed = 0;  ///< the number of pictures behind `statistics`
};

/// One web page that needs no other file and no script.
std::string reportPage(const Report& report);

// Its parts that hold pictures.
std::string missesSection(const Report& report);
std::string falseAlarmsSection(const Report& report);
std::string featuresSection(const Report& report);

/// `text` as it must be written in an element or a quoted attribute.
std::string escaped(std::string_view text);

}  // namespace cli
