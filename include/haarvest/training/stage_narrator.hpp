#pragma once

#include <algorithm>
#include <cmath>
#include <haarvest/cascade/report.hpp>
#include <haarvest/training/train_job.hpp>
#include <iomanip>
#include <string>
#include <utility>

namespace haarvest {

/// Puts the events of a cascade's training into words, and guesses how far it has come.
class StageNarrator {
public:
    /// Training ends at `stages`, or when no more than `falseAlarmTarget` of the negatives pass.
    StageNarrator(int stages, double falseAlarmTarget) : stages_(stages), target_(falseAlarmTarget) {}

    /// A whole level is told as a checkpoint, to which the caller adds the model.
    [[nodiscard]] TrainProgress tell(CascadeEvent event, const StageReport& stage) {
        const std::string rates =
            detail::concat(std::fixed, std::setprecision(1), "hits ", std::setw(5),
                           100 * (std::min)(stage.hitRate, stage.heldOutHitRate), "%, false alarms ",
                           std::setw(4), 100 * stage.falseAlarm, "%");
        if (event == CascadeEvent::stage) {
            lines_ += detail::concat(
                lines_.empty() ? "" : "\n", "stage ", std::setw(2), stage.stage + 1,
                stage.parent == stage.stage - 1 ? "" : detail::concat(" (after ", stage.parent + 1, ")"),
                ": ", std::setw(3), stage.trees, " trees, ", rates, " (in all ", std::scientific,
                std::setprecision(1), stage.passRate * stage.falseAlarm, ")");
        }
        // A resumed run measures its pace from where it began.
        if (atStart_ < 0) atStart_ = shareDone(stage);
        done_ = (std::max)(done_, (shareDone(stage) - atStart_) / (1 - atStart_));
        if (event == CascadeEvent::level) return {TrainEvent::checkpoint, std::exchange(lines_, {}), done_};
        return {TrainEvent::working,
                detail::concat("stage ", stage.depth + 1, ", tree ", stage.trees, ": ", rates), done_};
    }

private:
    [[nodiscard]] double shareDone(const StageReport& stage) const {
        double share = (stage.depth + (std::min)(2 * (1 - stage.falseAlarm), 1.0)) / stages_;
        if (target_ > 0 && target_ < 1 && stage.passRate * stage.falseAlarm > 0)
            share = (std::max)(share, std::log(stage.passRate * stage.falseAlarm) / std::log(target_));
        // Later stages have more trees.
        return std::pow((std::min)(share, 0.99), 2);
    }

    int stages_;
    double target_;
    std::string lines_;
    double atStart_ = -1;
    double done_ = 0;
};

}  // namespace haarvest
