#pragma once

#include <string_view>

namespace haarvest {

/// The library's version. The build reads it from this line.
inline constexpr std::string_view version = "0.2.0";

}  // namespace haarvest
