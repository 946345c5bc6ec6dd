#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <vector>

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

/// The files of some folders in `parent`, sorted.
inline std::vector<std::filesystem::path> filesIn(const std::filesystem::path& parent,
                                                  std::initializer_list<const char*> folders) {
    std::vector<std::filesystem::path> files;
    for (const char* folder : folders) {
        for (const auto& entry : std::filesystem::directory_iterator(parent / folder)) files.push_back(entry);
    }
    std::ranges::sort(files);
    return files;
}

inline std::vector<std::filesystem::path> stockCascades() {
    return filesIn(OPENCV_CASCADE_DIR, {"haarcascades", "lbpcascades"});
}

}  // namespace support

/// Ends the test, which CTest then reports as skipped, unless HAARVEST_DATA is set.
#define SKIP_WITHOUT_DATA()                             \
    if (support::dataRoot().empty()) {                  \
        std::puts("SKIPPED: HAARVEST_DATA is not set"); \
        return;                                         \
    }
