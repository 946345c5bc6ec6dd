#pragma once

#include <filesystem>
#include <haarvest/io/training_data.hpp>
#include <string>
#include <support/temp_dir.hpp>
#include <vector>

namespace fixtures {

/// A flat picture of 100x80.
inline std::filesystem::path addPicture(const support::TempDir& dir, const std::filesystem::path& name) {
    return dir.write(name, "P5 100 80 255\n" + std::string(8000, 'x'));
}

/// Each scene as "name box box !ignored;", with a box as "x,y,width,height".
inline std::string outline(const std::vector<haarvest::io::Scene>& scenes) {
    std::string text;
    for (const haarvest::io::Scene& scene : scenes) {
        const auto add = [&](const char* mark, haarvest::Rect box) {
            text += haarvest::detail::concat(mark, box.x, ',', box.y, ',', box.width, ',', box.height);
        };
        text += scene.file.filename().string();
        for (const haarvest::Rect box : scene.boxes) add(" ", box);
        for (const haarvest::Rect box : scene.ignored) add(" !", box);
        text += ';';
    }
    return text;
}

/// The problems that `read` throws, one a line.
template <class Read>
std::string problemsOf(Read read) {
    std::string text;
    try {
        static_cast<void>(read());
    } catch (const haarvest::io::InputError& error) {
        for (const std::string& problem : error.problems()) text += problem + '\n';
    }
    return text;
}

inline std::string problemsIn(const std::filesystem::path& positives, const std::string& label = "") {
    return problemsOf([&] { return haarvest::io::readPositives({positives}, {.label = label}); });
}

/// UTF-8 as PowerShell would save it.
inline std::string inUtf16(const std::string& text, bool little = true) {
    std::u16string units = u"\uFEFF";
    utf8::utf8to16(text.begin(), text.end(), std::back_inserter(units));
    std::string bytes;
    for (const char16_t unit : units) {
        bytes += static_cast<char>(little ? unit : unit >> 8U);
        bytes += static_cast<char>(little ? unit >> 8U : unit);
    }
    return bytes;
}

}  // namespace fixtures
