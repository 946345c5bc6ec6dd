#pragma once

#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <string>

namespace haarvest::io {

/// What `writeImage` draws.
struct CaptionedBox {
    Rect box;
    std::string caption{};  ///< characters beyond ASCII are drawn as '?'
    std::size_t color = 0;  ///< such as the number of a class; 0 is green, and there are twelve
};

}  // namespace haarvest::io
