#pragma once

#include <filesystem>
#include <haarvest/grouping/rect_as.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/io/captioned_box.hpp>
#include <haarvest/io/images/codecs.hpp>
#include <haarvest/io/images/drawing.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io {

struct ImageOptions {
    /// Gives the grey of OpenCV's `imread`: alpha is dropped, 16 bits keep their high byte, and colours are
    /// weighed as its reader of that format does.
    bool openCv = false;
};

/// Reads a JPEG, PNG, WebP, TIFF, GIF, BMP or PNM file, whatever its name, as grey and turned as its EXIF
/// data asks. Deeper pixels keep their contrast in 8 bits, and transparent ones become white or black. Throws
/// `Error` for a damaged file, and for a header that states more than `maxImagePixels`.
[[nodiscard]] inline GrayImage readImage(const std::filesystem::path& path,
                                         const ImageOptions& options = {}) {
    if (options.openCv) return detail::readRaster(path, detail::Decode::openCv).gray();
    if (std::optional<GrayImage> plain = detail::readPlainGray(path)) return std::move(*plain);
    return detail::readRaster(path, detail::Decode::gray).gray();
}

/// The same in `PixelFormat::rgb`, or in `gray` if the file has no colour.
[[nodiscard]] inline Image readColorImage(const std::filesystem::path& path) {
    return detail::readRaster(path, detail::Decode::color).color();
}

/// The picture in `PixelFormat::rgba` if it is a cut-out, which is one with 2% or more of transparent pixels.
[[nodiscard]] inline std::optional<Image> readSprite(const std::filesystem::path& path) {
    const std::string bytes = detail::readImageBytes(path);
    return detail::naming(detail::textOf(path), [&]() -> std::optional<Image> {
        if (!detail::decodeLayer(bytes, detail::Decode::size).hasAlpha()) return {};
        return detail::spriteOf(detail::decodeLayer(bytes, detail::Decode::color));
    });
}

/// Writes the format that the extension names: .png, .jpg, .bmp, .pgm or .ppm. Alpha is dropped.
inline void writeImage(const std::filesystem::path& path, ImageView image) {
    detail::writeRaster(path, detail::Raster(image));
}

/// The same in colour, with the boxes and their captions drawn on it.
inline void writeImage(const std::filesystem::path& path, ImageView image,
                       std::span<const CaptionedBox> boxes) {
    detail::Canvas canvas(image);
    for (const CaptionedBox& one : boxes) canvas.outline(one.box, one.color);
    for (const CaptionedBox& one : boxes) canvas.caption(one.box, one.caption, one.color);
    detail::writeRaster(path, canvas.raster());
}

/// The same with bare outlines: of detections, or of any other `RectLike` type.
template <haarvest::detail::Rects Boxes = std::vector<Rect>>
void writeImage(const std::filesystem::path& path, ImageView image, const Boxes& boxes) {
    detail::Canvas canvas(image);
    for (const Rect box : haarvest::detail::toRects(boxes)) canvas.outline(box, 0);
    detail::writeRaster(path, canvas.raster());
}

/// The pictures in a folder and below it, sorted by path. Other files and hidden folders are passed over.
[[nodiscard]] inline std::vector<std::filesystem::path> listImages(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files = detail::listFiles(folder);
    std::erase_if(files, [](const std::filesystem::path& file) { return !detail::isImageFile(file); });
    return files;
}

}  // namespace haarvest::io
