#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <haarvest/io/detail/files.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest::io::detail {

inline std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

/// In lower case, with its dot.
inline std::string extensionOf(const fs::path& path) {
    return lowerCase(textOf(path.extension()));
}

/// Pictures that cannot be decoded count too, so that they are reported instead of passed over.
inline bool hasImageExtension(std::string_view name) {
    constexpr std::array<std::string_view, 20> known = {"jpg",  "jpeg", "jpe",  "jfif", "png", "bmp", "dib",
                                                        "pgm",  "ppm",  "pbm",  "pnm",  "gif", "tif", "tiff",
                                                        "webp", "heic", "heif", "avif", "jp2", "jxl"};
    const std::size_t dot = name.rfind('.');
    return dot != name.npos && std::ranges::find(known, lowerCase(name.substr(dot + 1))) != known.end();
}

enum class ImageFormat { unknown, jpeg, png, bmp, pnm, webp, tiff, gif, avif, heic, jpeg2000, jpegXl };

/// Judges by the first 32 bytes.
inline ImageFormat imageFormatOf(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xD8\xFF")) return ImageFormat::jpeg;
    if (bytes.starts_with("\x89PNG")) return ImageFormat::png;
    if (bytes.starts_with("BM") && bytes.size() >= 16 && bytes[15] == '\0') return ImageFormat::bmp;
    const auto has = [&](std::size_t at, std::string_view mark) {
        return at <= bytes.size() && bytes.substr(at).starts_with(mark);
    };
    if (has(0, "RIFF") && has(8, "WEBP")) return ImageFormat::webp;
    if (has(0, "GIF87a") || has(0, "GIF89a")) return ImageFormat::gif;
    for (const char* mark : {"II*\0", "MM\0*", "II+\0", "MM\0+"}) {
        if (has(0, {mark, 4})) return ImageFormat::tiff;
    }
    if (has(4, "jP  \r\n")) return ImageFormat::jpeg2000;
    if (has(4, "JXL \r\n")) return ImageFormat::jpegXl;
    for (std::size_t brand = 8; has(4, "ftyp") && brand < 32; brand += 4) {
        if (has(brand, "avif") || has(brand, "avis")) return ImageFormat::avif;
        if (has(brand, "hei") || has(brand, "hevc") || has(brand, "hevx")) return ImageFormat::heic;
    }
    const bool pnm = bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6' &&
                     bytes[2] <= '#' &&
                     bytes.find_first_not_of(" \t\r\n", 2) == bytes.find_first_of("#0123456789", 2);
    return pnm ? ImageFormat::pnm : ImageFormat::unknown;
}

/// What file managers and archivers leave behind.
inline bool isStray(const fs::path& path) {
    const std::string name = lowerCase(textOf(path.filename()));
    return name.starts_with("._") || name == ".ds_store" || name == "thumbs.db" || name == "desktop.ini" ||
           name == "__macosx" || name == "@eadir";
}

/// By its extension or, failing that, by its first bytes.
inline bool isImageFile(const fs::path& path) {
    if (hasImageExtension(textOf(path.filename()))) return true;
    const std::string extension = extensionOf(path);
    std::error_code unknown;
    if (extension == ".txt" || extension == ".xml" || !fs::is_regular_file(path, unknown)) return false;
    return imageFormatOf(readStart(path, 32)) != ImageFormat::unknown;
}

/// The files in a folder and below it, sorted, without strays and hidden folders. Links are followed.
inline std::vector<fs::path> listFiles(const fs::path& folder) {
    std::vector<fs::path> files;
    std::vector<fs::path> above;
    const auto visit = [&](const auto& self, const fs::path& here) -> void {
        std::error_code error;
        const auto isHere = [&](const fs::path& other) { return fs::equivalent(here, other, error); };
        if (std::ranges::any_of(above, isHere)) return;
        above.push_back(here);
        for (fs::directory_iterator entry(here, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            if (isStray(entry->path())) continue;
            std::error_code brokenLink;
            if (!entry->is_directory(brokenLink)) {
                files.push_back(entry->path());
            } else if (!textOf(entry->path().filename()).starts_with('.')) {
                self(self, entry->path());
            }
        }
        if (error) fail(textOf(here), ": the folder cannot be read: ", error.message());
        above.pop_back();
    };
    visit(visit, folder);
    std::ranges::sort(files, {}, [](const fs::path& file) -> const auto& { return file.native(); });
    return files;
}

}  // namespace haarvest::io::detail
