#pragma once

// Runs the detector for every command. Its kernels are compiled once, in search.cpp.

#include <cstddef>
#include <functional>
#include <haarvest/detection/any_model.hpp>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/scan_statistics.hpp>
#include <span>
#include <string>
#include <vector>

namespace haarvest::io {
class FrameReader;
}

namespace cli {

struct SearchResult {
    std::vector<haarvest::LabeledDetection> found{};
    haarvest::Size size{};  ///< of the picture
    std::string error{};    ///< names the file and the cause if it could not be searched
};

/// Searches each picture and passes the result to `done` with the picture's index. Many pictures are spread
/// over the threads, so `done` is called concurrently, in roughly ascending order.
void searchFiles(const haarvest::AnyModel& model, std::span<const std::string> files,
                 haarvest::DetectOptions options, const std::function<void(std::size_t, SearchResult)>& done);

/// Tells which of the boxes of a search with `all` set are given without it.
std::function<bool(const haarvest::Detection&)> defaultChoice(const haarvest::AnyModel& model,
                                                              const haarvest::DetectOptions& options);

/// How far the windows of these pictures get.
haarvest::ScanStatistics surveyFiles(const haarvest::AnyModel& model, std::span<const std::string> files,
                                     const haarvest::DetectOptions& options);

/// Searches each frame as it comes, and passes its number and its boxes to `done` before the next is read.
void searchFrames(const haarvest::AnyModel& model, haarvest::io::FrameReader& frames,
                  const haarvest::DetectOptions& options,
                  const std::function<void(std::size_t, std::span<const haarvest::LabeledDetection>)>& done);

}  // namespace cli
