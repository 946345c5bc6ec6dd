#pragma once

// opencv_traincascade 3.4.9 as an oracle. Few systems have it, so tests/oracle holds what it made of the
// tests' generated inputs. To renew a folder there, remove it and name the program in HAARVEST_TRAINCASCADE.

#include <cstdlib>
#include <filesystem>
#include <haarvest/core/error.hpp>
#include <haarvest/imaging/image.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <support/catch.hpp>
#include <support/temp_dir.hpp>

namespace support {

inline bool hasTraincascade() {
    return std::getenv("HAARVEST_TRAINCASCADE") != nullptr;
}

/// Writes the pictures, and bg.txt which lists them.
inline void writeBackgrounds(const TempDir& folder, std::span<const haarvest::GrayImage> pictures) {
    std::string list;
    for (std::size_t index = 0; const haarvest::GrayImage& picture : pictures) {
        const std::string name = std::to_string(index++) + ".pgm";
        folder.write(name, haarvest::detail::concat("P5 ", picture.width(), ' ', picture.height(), " 255\n") +
                               std::string(picture.row(0), picture.row(0) + picture.size().area()));
        list += name + "\n";
    }
    folder.write("bg.txt", list);
}

/// Runs the program in `folder` with `-data name`. Its counts and rates go to name/log.
inline void runTraincascade(const TempDir& folder, const std::string& name, const std::string& flags) {
    const char* const program = std::getenv("HAARVEST_TRAINCASCADE");
    REQUIRE(program != nullptr);
    std::filesystem::create_directory(folder / name);
    const std::string command = haarvest::detail::concat(
        "cd ", folder.path(), " && ", std::filesystem::path(program), " -data ", name, ' ', flags,
        R"( >printed && tr '\r' '\n' <printed | grep -E 'POS count|^\||loaded' >)", name, "/log");
    REQUIRE(std::system(command.c_str()) == 0);
}

/// Leaves those `files` of such a run in `folder / name`: from the program if there is one, or else saved.
inline void traincascadeOutput(const TempDir& folder, const std::string& name, const std::string& flags,
                               std::initializer_list<const char*> files) {
    namespace fs = std::filesystem;
    const fs::path saved = fs::path(HAARVEST_SOURCE_DIR) / "tests" / "oracle" / name;
    if (!hasTraincascade()) return fs::copy(saved, folder / name);
    runTraincascade(folder, name, flags);
    if (!fs::create_directories(saved)) return;
    for (const char* file : files) fs::copy(folder / name / file, saved);
}

}  // namespace support
