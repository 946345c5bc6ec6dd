#include "stage_display.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace cli {

using haarvest::CascadeEvent;
using haarvest::StageReport;

double StageDisplay::shareDone(const StageReport& stage) const {
    double share = (stage.depth + std::min(2 * (1 - stage.falseAlarm), 1.0)) / stages_;
    if (falseAlarmTarget_ > 0 && falseAlarmTarget_ < 1 && stage.passRate * stage.falseAlarm > 0) {
        share = std::max(share, std::log(stage.passRate * stage.falseAlarm) / std::log(falseAlarmTarget_));
    }
    // Later stages have more trees.
    return std::pow(std::min(share, 0.99), 2);
}

void StageDisplay::show(CascadeEvent event, const StageReport& stage) {
    if (event == CascadeEvent::mined && stage.positives < positivesWanted_) {
        progress_.line(fmt::format("only {} of the {} positives asked for remain; going on with those",
                                   stage.positives, positivesWanted_));
        positivesWanted_ = 0;
    }
    if (event == CascadeEvent::stage) unannounced_.push_back(stage);
    if (event == CascadeEvent::level) {
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
        for (const StageReport& done : unannounced_) {
            const std::string branch =
                done.parent == done.stage - 1 ? "" : fmt::format(" (after {})", done.parent + 1);
            progress_.line(fmt::format(
                "stage {:2}{}: {:3} trees, hits {:5.1f}%, false alarms {:4.1f}% (in all {:.1e}), {}",
                done.stage + 1, branch, done.trees, 100 * std::min(done.hitRate, done.heldOutHitRate),
                100 * done.falseAlarm, done.passRate * done.falseAlarm, formatDuration(elapsed.count())));
        }
        unannounced_.clear();
    }
    if (event == CascadeEvent::mined || event == CascadeEvent::tree) {
        const double share = shareDone(stage);
        // A resumed run measures its pace from where it began.
        if (shareAtStart_ < 0) shareAtStart_ = share;
        progress_.update(std::max(share - shareAtStart_, 0.0) / (1 - shareAtStart_),
                         fmt::format("stage {}, tree {}: hits {:.1f}%, false alarms {:.0f}%", stage.depth + 1,
                                     stage.trees, 100 * stage.hitRate, 100 * stage.falseAlarm));
    }
}

}  // namespace cli
