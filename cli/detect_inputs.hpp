#pragma once

// What `haarvest detect` searches, and where it draws each picture.

#include <filesystem>
#include <string>
#include <vector>

#include "detect.hpp"

namespace cli {

struct DetectInput {
    std::string file;
    bool isStream = false;
    /// Empty without --draw. A stream's frames get their numbers added to it.
    std::filesystem::path drawing{};
};

struct DetectInputs {
    std::vector<DetectInput> all;
    bool complete = true;  ///< false if a folder or a list gave an error, which has been reported
};

/// The command's pictures and streams in their order, with its folders and lists opened.
DetectInputs inputsOf(const DetectCommand& command);

}  // namespace cli
