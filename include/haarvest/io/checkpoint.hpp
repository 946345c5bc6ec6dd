#pragma once

// A checkpoint is a model file, followed by comments that name its training and its recipe.

#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/detection/any_model.hpp>
#include <optional>
#include <string_view>

namespace haarvest::io {

/// `fingerprint` names the data and the settings: see `Fingerprint`.
HAARVEST_DECL void saveCheckpoint(const std::filesystem::path& path, const AnyModel& model,
                                  std::string_view fingerprint);

/// Nothing if there is no such file. Throws if it belongs to another training or recipe.
[[nodiscard]] HAARVEST_DECL std::optional<AnyModel> loadCheckpoint(const std::filesystem::path& path,
                                                                   std::string_view fingerprint);

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/checkpoint.ipp>
#endif
