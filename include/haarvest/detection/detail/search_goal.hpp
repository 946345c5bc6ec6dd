#pragma once

#include <haarvest/detection/scan/scan_program.hpp>
#include <haarvest/detection/scan_statistics.hpp>

namespace haarvest::detail {

/// What is asked of a search besides its options.
struct SearchGoal {
    /// With `meanMargin` a detection has its documented score. With `lastScore` it has the highest last-stage
    /// score of its windows.
    Measure measure = Measure::meanMargin;
    ScanStatistics* statistics = nullptr;
    double usualSide = 0;  ///< for the `sizePrior`
};

}  // namespace haarvest::detail
