#pragma once

// Model files of every built-in kind. Those of cascades are as in cascade_file.hpp.

#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/detection/any_model.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <optional>
#include <string_view>

namespace haarvest::io {

/// As `loadCascade`, and a `ChannelModel` too.
[[nodiscard]] HAARVEST_DECL AnyModel loadModel(const std::filesystem::path& path,
                                               const LoadOptions& options = {});

/// `loadModel` on the bytes of a model file.
[[nodiscard]] HAARVEST_DECL AnyModel parseModel(std::string_view bytes, const LoadOptions& options = {});

/// As `saveCascade`. A `ChannelModel` has only our own format, and is refused a name that ends in .xml, which
/// would promise OpenCV's.
HAARVEST_DECL CascadeFormat saveModel(const std::filesystem::path& path, const AnyModel& model,
                                      std::optional<CascadeFormat> format = {});

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/model_file.ipp>
#endif
