#pragma once

// Model files for every command. The readers and writers are compiled once, in models.cpp.

#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/models/model_summary.hpp>
#include <optional>
#include <string>

#include "model_choice.hpp"

namespace cli {

haarvest::io::AnyCascade loadModel(const ModelChoice& choice);

/// Nothing if the path is not a model or a stage directory.
std::optional<haarvest::io::detail::ModelSummary> describeModel(const std::string& path);

/// Tells the user if OpenCV cannot run what was written, or would run it wrongly.
void saveModel(const std::string& path, const haarvest::io::AnyCascade& model,
               std::optional<haarvest::io::CascadeFormat> format = {});

void saveCheckpoint(const std::string& path, const haarvest::io::AnyCascade& model,
                    const std::string& fingerprint);

/// Nothing if there is none. Throws if it has another fingerprint.
std::optional<haarvest::io::AnyCascade> loadCheckpoint(const std::string& path,
                                                       const std::string& fingerprint);

}  // namespace cli
