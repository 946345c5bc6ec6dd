#pragma once

#include <cstddef>
#include <filesystem>
#include <haarvest/imaging/image.hpp>
#include <span>
#include <string>
#include <vector>

namespace cli {

struct SamplesOptions {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path out;
    haarvest::Size window;
    std::string label;
    std::size_t count = 1000;  ///< the most that a sheet shows
    int zoom = 2;
};

void mergeSamples(const SamplesOptions& options);
void extractSamples(const SamplesOptions& options);
void drawSamples(const SamplesOptions& options);

// These write the file, and say so.
void saveVec(const std::filesystem::path& path, std::span<const haarvest::GrayImage> samples);
void saveSheet(std::span<const haarvest::GrayImage> samples, const SamplesOptions& options);

}  // namespace cli
