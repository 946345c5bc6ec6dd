#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <haarvest/grouping/rect_as.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/images/image_names.hpp>
#include <haarvest/io/images/jpeg.hpp>
#include <haarvest/io/images/png.hpp>
#include <haarvest/io/images/pnm.hpp>
#include <haarvest/io/images/stb.hpp>
#include <span>
#include <string>
#include <vector>

namespace haarvest::io {
namespace detail {

inline Raster decodeImage(std::string_view bytes, Decode wanted) {
    switch (imageFormatOf(bytes)) {
        case ImageFormat::jpeg:
            return JpegDecoder().decode(bytes, wanted);
        case ImageFormat::png:
            return PngDecoder().decode(bytes, wanted);
        case ImageFormat::bmp:
            return decodeBmp(bytes);
        case ImageFormat::pnm:
            return PnmDecoder(bytes).decode();
        case ImageFormat::unknown:
            break;
    }
    if (bytes.empty()) fail("is empty; replace or remove it");
    fail("is not a JPEG, PNG, BMP or PNM image; convert it to one of those, or remove it");
}

/// Refuses a large file that is no picture, or has too many pixels, without reading it all.
inline void checkStartOfImage(const fs::path& path) {
    constexpr std::size_t start = 1U << 20U;
    std::error_code unknown;
    if (fs::file_size(path, unknown) < 32 * start || unknown) return;
    const std::string bytes = readStart(path, start);
    try {
        decodeImage(bytes, Decode::size);
    } catch (const DamagedImage&) {
        return;
    } catch (const Error& error) {
        fail(textOf(path), ": ", error.what());
    }
}

inline Raster readRaster(const fs::path& path, Decode wanted) {
    checkStartOfImage(path);
    const std::string bytes = readFile(path);
    try {
        return decodeImage(bytes, wanted);
    } catch (const Error& error) {
        fail(textOf(path), ": ", error.what());
    }
}

inline std::string encodeFor(const fs::path& path, const Raster& raster) {
    const std::string extension = extensionOf(path);
    if (extension == ".jpg" || extension == ".jpeg" || extension == ".jpe" || extension == ".jfif")
        return JpegEncoder().encode(raster);
    if (extension == ".png") return PngEncoder().encode(raster);
    if (extension == ".bmp" || extension == ".dib") return encodeBmp(raster);
    if (extension == ".pgm" || extension == ".ppm" || extension == ".pnm") return encodePnm(raster);
    fail(textOf(path), ": cannot be written: end the name in .png, .jpg, .bmp, .pgm or .ppm");
}

/// Pictures are written by the thousand, where waiting for the disk would take most of the time.
inline void writeRaster(const fs::path& path, const Raster& raster) {
    writeFileAtomically(path, encodeFor(path, raster), Sync::whenReplacing);
}

/// A colour copy with green outlines, thicker on a larger picture.
inline Raster withBoxes(const Raster& picture, std::span<const Rect> boxes) {
    Raster drawn = picture.color();
    const Rect whole{0, 0, drawn.size().width, drawn.size().height};
    const int pen = 2 + (std::min)(whole.width, whole.height) / 800;
    constexpr std::array<std::uint8_t, 3> green = {0, 230, 60};
    for (const Rect box : boxes) {
        const Rect seen = intersection(box, whole);
        for (int y = seen.y; y < seen.bottom(); ++y) {
            const bool edgeRow = y < seen.y + pen || y >= seen.bottom() - pen;
            for (int x = seen.x; x < seen.right(); ++x) {
                if (!edgeRow && x == seen.x + pen) x = (std::max)(x, seen.x + seen.width - pen);
                std::ranges::copy(green, drawn.at(x, y));
            }
        }
    }
    return drawn;
}

/// Writes the picture in the file `source` to `target`, in its own colours and with `boxes` drawn on it.
inline void copyWithBoxes(const fs::path& source, std::span<const Rect> boxes, const fs::path& target) {
    writeRaster(target, withBoxes(readRaster(source, Decode::color), boxes));
}

}  // namespace detail

/// Reads a JPEG, PNG, BMP or PNM file, whatever its name, as grey and turned as its EXIF data asks. Throws
/// `Error` for a damaged file, and for a header that states more than `maxImagePixels`.
[[nodiscard]] inline GrayImage readImage(const std::filesystem::path& path) {
    return detail::readRaster(path, detail::Decode::gray).gray();
}

/// The same in `PixelFormat::rgb`, or in `gray` if the file has no colour.
[[nodiscard]] inline Image readColorImage(const std::filesystem::path& path) {
    return Image(detail::readRaster(path, detail::Decode::color).view());
}

/// Writes the format that the extension names: .png, .jpg, .bmp, .pgm or .ppm.
inline void writeImage(const std::filesystem::path& path, ImageView image) {
    detail::writeRaster(path, detail::Raster(image));
}

/// The same in colour, with the outlines of `boxes` drawn on it: detections, or any other `RectLike` type.
template <haarvest::detail::Rects Boxes = std::vector<Rect>>
void writeImage(const std::filesystem::path& path, ImageView image, const Boxes& boxes) {
    detail::writeRaster(path, detail::withBoxes(detail::Raster(image), haarvest::detail::toRects(boxes)));
}

/// The pictures in a folder and below it, sorted by path. Other files and hidden folders are passed over.
[[nodiscard]] inline std::vector<std::filesystem::path> listImages(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files = detail::listFiles(folder);
    std::erase_if(files, [](const std::filesystem::path& file) { return !detail::isImageFile(file); });
    return files;
}

}  // namespace haarvest::io
