#pragma once

// The one guard that keeps a command from writing over what it reads. The readers of inputs.hpp and
// models.hpp tell it of their files.

#include <filesystem>
#include <string>

namespace cli {

/// With its dot, in lower case.
std::string extensionOf(const std::filesystem::path& path);

// Each throws if a file is then both. Call them from one thread.
void addInput(const std::filesystem::path& path);
void addOutput(const std::filesystem::path& path);

/// `addOutput`, after a check that the file can be written.
void prepareOutput(const std::filesystem::path& path);

/// `prepareOutput` for a long job: no other may write the file until the program ends.
void reserveOutput(const std::filesystem::path& path);

}  // namespace cli
