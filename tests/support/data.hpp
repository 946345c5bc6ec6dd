#pragma once

#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace support {

/// The folder that HAARVEST_DATA names, which holds data/ and wild/; empty if it is not set.
inline std::filesystem::path dataRoot() {
    const char* root = std::getenv("HAARVEST_DATA");
    return root == nullptr ? "" : root;
}

/// A cascade that OpenCV ships, such as "haarcascades/haarcascade_eye.xml".
inline std::filesystem::path stockCascade(const std::filesystem::path& name) {
    return OPENCV_CASCADE_DIR / name;
}

}  // namespace support

/// Ends the test, which CTest then reports as skipped, unless HAARVEST_DATA is set.
#define SKIP_WITHOUT_DATA()                             \
    if (support::dataRoot().empty()) {                  \
        std::puts("SKIPPED: HAARVEST_DATA is not set"); \
        return;                                         \
    }
