#pragma once

#include <filesystem>
#include <haarvest/io/synthetic_samples.hpp>
#include <string>

namespace cli {

/// The flags of opencv_createsamples. Which of the four paths are given decides what is done.
struct CreateSamplesOptions {
    std::filesystem::path image;
    std::filesystem::path info;
    std::filesystem::path vec;
    std::filesystem::path backgrounds;
    haarvest::io::SynthesisOptions synthesis;
    double show = 0;  ///< the zoom of a contact sheet; 0 for none
    std::string label;
};

void createSamples(CreateSamplesOptions options);

}  // namespace cli
