#pragma once

// The commands traincascade and haartraining.

#include <haarvest/io/stage_job.hpp>

namespace cli {

void runTraincascade(const haarvest::io::TraincascadeJob& job);
void runHaartraining(const haarvest::io::HaartrainingJob& job);

}  // namespace cli
