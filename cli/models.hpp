#pragma once

// Model files for every command. The readers and writers are compiled once, in models.cpp.

#include <haarvest/detection/any_model.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <haarvest/io/models/model_summary.hpp>
#include <optional>
#include <string>

#include "model_choice.hpp"

namespace cli {

haarvest::AnyModel loadModel(const ModelChoice& choice);
haarvest::io::AnyCascade loadCascade(const ModelChoice& choice);

/// Nothing if the path is not a model or a stage directory.
std::optional<haarvest::io::detail::ModelSummary> describeModel(const std::string& path);

/// Tells the user if OpenCV cannot run what was written, or would run it wrongly.
void saveCascade(const std::string& path, const haarvest::io::AnyCascade& model,
                 std::optional<haarvest::io::CascadeFormat> format = {});

/// In OpenCV's format if it can hold the model, unless the name ends in .haarvest.
void saveModel(const std::string& path, const haarvest::AnyModel& model);

void saveCheckpoint(const std::string& path, const haarvest::AnyModel& model, const std::string& fingerprint);

/// Nothing if there is none. Throws if it has another fingerprint.
std::optional<haarvest::AnyModel> loadCheckpoint(const std::string& path, const std::string& fingerprint);

}  // namespace cli
