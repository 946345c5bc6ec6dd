#pragma once

#include <cstddef>
#include <functional>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/io/positives.hpp>
#include <vector>

namespace haarvest::io {

/// Throws `std::invalid_argument` unless a model can have a window of this size.
HAARVEST_DECL void checkSampleSize(Size window);

/// Calls `use(index, sample)`, concurrently, with each patch, crop and box at the size `window`, or at its
/// own if that is empty. Each picture is read once.
HAARVEST_DECL void forEachSample(const Positives& positives, Size window,
                                 const std::function<void(std::size_t, GrayImage&&)>& use,
                                 Threads threads = {});

/// The same samples in a list.
[[nodiscard]] HAARVEST_DECL std::vector<GrayImage> cutSamples(const Positives& positives, Size window,
                                                              Threads threads = {});

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/samples.ipp>
#endif
