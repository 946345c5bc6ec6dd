#pragma once

// OpenCV's two training programs as functions. Header-only, they compile three trainers, so <haarvest/io.hpp>
// leaves them out.

#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/io/stage_job.hpp>

namespace haarvest::io {

// Each adds the stages that its directory lacks, and saves the model where OpenCV's program would. Nothing is
// written if the input is faulty or the directory belongs to another training.

HAARVEST_DECL TrainedStages traincascade(TraincascadeJob job, const StageListeners& listeners = {});
HAARVEST_DECL TrainedStages haartraining(const HaartrainingJob& job, const StageListeners& listeners = {});

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/opencv_trainers.ipp>
#endif
