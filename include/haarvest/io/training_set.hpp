#pragma once

#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/io/image_files.hpp>
#include <haarvest/io/positives.hpp>

namespace haarvest {
class TrainingSet;  // in <haarvest/train.hpp>
}  // namespace haarvest

namespace haarvest::io {

/// What `readPositives` and `readBackgrounds` found, as a set that borrows nothing. Its files are read when
/// training needs them. Crops with transparent parts are pasted onto the backgrounds.
[[nodiscard]] HAARVEST_DECL TrainingSet trainingSetOf(Positives positives, ImageFiles backgrounds = {},
                                                      Threads threads = {});

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/training_set.ipp>
#endif
