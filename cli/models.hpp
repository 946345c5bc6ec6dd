#pragma once

// Model files for every command.

#include <haarvest/detection/any_model.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <optional>
#include <string>

#include "model_choice.hpp"

namespace cli {

haarvest::AnyModel loadModel(const ModelChoice& choice);
haarvest::io::AnyCascade loadCascade(const ModelChoice& choice);

/// Tells the user where OpenCV would run a file in one of its formats wrongly.
void remarkOnOpenCvFile(const std::string& path, const haarvest::io::AnyCascade& model,
                        haarvest::io::CascadeFormat format);

/// Tells the user if OpenCV cannot run what was written, or would run it wrongly.
void saveCascade(const std::string& path, const haarvest::io::AnyCascade& model,
                 std::optional<haarvest::io::CascadeFormat> format = {});

/// In OpenCV's format if it can hold the model, unless the name ends in .haarvest.
void saveModel(const std::string& path, const haarvest::AnyModel& model);

}  // namespace cli
