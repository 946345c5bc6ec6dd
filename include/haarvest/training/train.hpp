#pragma once

// Training without templates. Header-only, it compiles a trainer for each built-in feature, so call it in one
// file only.

#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/training/train_job.hpp>

namespace haarvest {

/// Trains a detector, choosing what the job leaves open, and measures it on pictures that it did not learn.
/// The model depends on neither the threads, the memory budget nor the instruction set. Throws
/// `std::invalid_argument` for bad options or data, and `Error` if not even one stage can be made.
[[nodiscard]] HAARVEST_DECL TrainedModel train(const TrainingSet& set, const TrainJob& job = {},
                                               const TrainObserver& observer = {});

}  // namespace haarvest

#ifndef HAARVEST_COMPILED
#include <haarvest/training/train.ipp>
#endif
