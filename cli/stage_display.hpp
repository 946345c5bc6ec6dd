#pragma once

#include <chrono>
#include <haarvest/training/train_job.hpp>

#include "console.hpp"

namespace cli {

/// Shows a training: a line for each finished stage and, on a terminal, a bar for the one in progress.
class StageDisplay {
public:
    void show(const haarvest::TrainProgress& progress);

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Progress progress_;
};

}  // namespace cli
