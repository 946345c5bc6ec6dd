#pragma once

#include <chrono>
#include <cstddef>
#include <haarvest/cascade/report.hpp>
#include <vector>

#include "console.hpp"

namespace cli {

/// Shows a training: a line for each finished stage and, on a terminal, a bar for the one in progress.
class StageDisplay {
public:
    /// Training ends at `stages`, or when no more than `falseAlarmTarget` of the negatives pass. If
    /// `positivesWanted` is given, the first stage that has fewer says so.
    StageDisplay(int stages, double falseAlarmTarget, std::size_t positivesWanted = 0)
        : stages_(stages), falseAlarmTarget_(falseAlarmTarget), positivesWanted_(positivesWanted) {}

    void show(haarvest::CascadeEvent event, const haarvest::StageReport& stage);

private:
    [[nodiscard]] double shareDone(const haarvest::StageReport& stage) const;

    int stages_;
    double falseAlarmTarget_;
    std::size_t positivesWanted_;
    std::vector<haarvest::StageReport> unannounced_;
    double shareAtStart_ = -1;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Progress progress_;
};

}  // namespace cli
