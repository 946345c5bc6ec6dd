#pragma once

// What the embedded detector takes and gives.

#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <span>

namespace haarvest::embedded {

enum class Layout {
    gray,
    rgb565,         ///< red in the top five of 16 bits, with the low byte first
    rgb565Swapped,  ///< with the high byte first, as many cameras send it
    rgb
};

[[nodiscard]] constexpr int bytesPerPixel(Layout layout) {
    return layout == Layout::gray ? 1 : layout == Layout::rgb ? 3 : 2;
}

/// Borrowed pixels, which are only read. Five or six bits are widened to eight by repeating the top ones.
struct Frame {
    const void* pixels = nullptr;
    Size size;
    Layout layout = Layout::gray;
    std::ptrdiff_t stride = 0;  ///< between rows in bytes, and may be negative; 0 means no padding
};

enum class Status {
    ok,
    crowded,       ///< the tables' limit on windows or boxes was passed, and the weakest were left out
    wrongSize,     ///< the tables were made for frames of another size
    badFrame,      ///< it has no pixels, or a stride that is shorter than a row
    smallScratch,  ///< below `scratchBytes`
};

/// As a `LabeledDetection`.
struct Object {
    Rect box;
    int neighbors = 0;
    int label = 0;  ///< an index into the tables' `plan.labels`
    double score = 0;
};

struct Result {
    Status status = Status::ok;
    std::span<const Object> objects{};  ///< none unless the status is `ok` or `crowded`
};

}  // namespace haarvest::embedded
