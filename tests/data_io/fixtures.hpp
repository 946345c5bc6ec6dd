#pragma once

#include <filesystem>
#include <haarvest/io/datasets/gather.hpp>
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

/// Options that skip what may be skipped, and all that a reader then said, one remark a line.
struct Listener {
    std::string heard;
    std::size_t skipped = 0;

    haarvest::io::InputOptions options(haarvest::io::Split split = haarvest::io::Split::train,
                                       const std::string& label = "*") {
        const auto hear = [this](const std::string& line) { heard += line + '\n'; };
        return {.label = label, .note = hear, .split = split, .skip = [this, hear](const std::string& line) {
                    hear(line);
                    ++skipped;
                }};
    }
};

/// The boxes of all classes, as "name class:x,y,width,height;".
inline std::string labelled(const std::filesystem::path& path,
                            haarvest::io::Split split = haarvest::io::Split::train) {
    std::string text;
    for (const haarvest::io::Scene& scene :
         haarvest::io::readScenes(path, {.allClasses = true, .split = split})) {
        text += scene.file.filename().string();
        for (std::size_t at = 0; at < scene.boxes.size(); ++at) {
            const haarvest::Rect box = scene.boxes[at];
            text += haarvest::detail::concat(' ', scene.labels.empty() ? "" : scene.labels[at], ':', box.x,
                                             ',', box.y, ',', box.width, ',', box.height);
        }
        text += ';';
    }
    return text;
}

/// A VOC file with one cat.
inline std::string vocCat(const std::string& name, haarvest::Rect box = {10, 8, 20, 16},
                          haarvest::Size size = {}) {
    return haarvest::detail::concat("<annotation><filename>", name, "</filename><size><width>", size.width,
                                    "</width><height>", size.height,
                                    "</height></size><object><name>cat</name><bndbox><xmin>", box.x,
                                    "</xmin><ymin>", box.y, "</ymin><xmax>", box.right(), "</xmax><ymax>",
                                    box.bottom(), "</ymax></bndbox></object></annotation>");
}

/// A COCO file with one cat at 10,8 20x16.
inline std::string cocoCat(const std::string& name) {
    return R"({"images": [{"id": 1, "file_name": ")" + name +
           R"("}], "categories": [{"id": 1, "name": "cat"}],
        "annotations": [{"image_id": 1, "category_id": 1, "bbox": [10, 8, 20, 16]}]})";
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
