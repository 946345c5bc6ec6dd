#pragma once

#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/io/any_cascade.hpp>
#include <string_view>

namespace haarvest::io {

/// Writes a C++ header with an inline function called `function` that returns `model`, so that a program can
/// hold its model and needs only <haarvest/haarvest.hpp>.
HAARVEST_DECL void saveCascadeHeader(const std::filesystem::path& path, const AnyCascade& model,
                                     std::string_view function);

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/cascade_header.ipp>
#endif
