#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <haarvest/training/synthesis/distorter.hpp>
#include <string>

namespace cli {

/// The flags of opencv_createsamples. Which of the four paths are given decides what is done.
struct CreateSamplesOptions {
    std::filesystem::path image;
    std::filesystem::path info;
    std::filesystem::path vec;
    std::filesystem::path backgrounds;
    std::size_t count = 1000;
    haarvest::Size window{24, 24};
    haarvest::detail::DistortionOptions distortion;
    double maxScale = -1;
    double show = 0;  ///< the zoom of a contact sheet; 0 for none
    std::int64_t seed = 12345;
    std::string label;
};

void createSamples(const CreateSamplesOptions& options);

}  // namespace cli
