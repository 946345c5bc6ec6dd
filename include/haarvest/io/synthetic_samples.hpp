#pragma once

// The work of opencv_createsamples: many samples, or marked test pictures, from one picture of an object.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/io/image_files.hpp>
#include <haarvest/training/synthesis/distorter.hpp>
#include <string>
#include <vector>

namespace haarvest::io {

struct SynthesisOptions {
    Size window{24, 24};
    /// The samples to make, or the most test pictures.
    std::size_t count = 1000;
    DistortionOptions distortion{};
    /// The largest object in a test picture, in windows. A negative value means 0.7 of what fits.
    double maxScale = -1;
    std::int64_t seed = 12345;
    Threads threads{};
    /// Is told, on the calling thread, of each background that is passed over.
    std::function<void(const std::string&)> note{};
};

/// Randomly tilted and lit copies of the picture in the file `object`, on parts of the backgrounds or, if
/// there are none, on a flat grey. Its alpha says what is transparent; without any, `options.distortion`
/// does.
[[nodiscard]] HAARVEST_DECL std::vector<GrayImage> distortedSamples(const std::filesystem::path& object,
                                                                    const ImageFiles& backgrounds,
                                                                    const SynthesisOptions& options = {});

/// Draws one such copy on each background, writes the pictures beside the info list `list`, and returns their
/// number. It replaces no list but an earlier one of its own kind, and none of its inputs.
HAARVEST_DECL std::size_t writeTestPictures(const std::filesystem::path& list,
                                            const std::filesystem::path& object,
                                            const ImageFiles& backgrounds,
                                            const SynthesisOptions& options = {});

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/synthetic_samples.ipp>
#endif
