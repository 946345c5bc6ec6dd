#pragma once

#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/grouping/rect_as.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/io/captioned_box.hpp>
#include <optional>
#include <span>
#include <string>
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
[[nodiscard]] HAARVEST_DECL GrayImage readImage(const std::filesystem::path& path,
                                                const ImageOptions& options = {});

/// The same in `PixelFormat::rgb`, or in `gray` if the file has no colour.
[[nodiscard]] HAARVEST_DECL Image readColorImage(const std::filesystem::path& path);

/// The size that `readImage` would give, without decoding the pixels.
[[nodiscard]] HAARVEST_DECL Size readImageSize(const std::filesystem::path& path);

/// The picture in `PixelFormat::rgba` if it is a cut-out, which is one with 2% or more of transparent pixels.
[[nodiscard]] HAARVEST_DECL std::optional<Image> readSprite(const std::filesystem::path& path);

/// The bytes that `writeImage` would put in a file of this name.
[[nodiscard]] HAARVEST_DECL std::string encodeImage(const std::filesystem::path& name, ImageView image);

/// Writes the format that the extension names: .png, .jpg, .bmp, .pgm or .ppm. Alpha is dropped.
HAARVEST_DECL void writeImage(const std::filesystem::path& path, ImageView image);

/// The same in colour, with the boxes and their captions drawn on it.
HAARVEST_DECL void writeImage(const std::filesystem::path& path, ImageView image,
                              std::span<const CaptionedBox> boxes);

/// The same with bare outlines: of detections, or of any other `RectLike` type.
template <haarvest::detail::Rects Boxes = std::vector<Rect>>
void writeImage(const std::filesystem::path& path, ImageView image, const Boxes& boxes) {
    std::vector<CaptionedBox> bare;
    for (const Rect box : haarvest::detail::toRects(boxes)) bare.push_back({box});
    io::writeImage(path, image, std::span<const CaptionedBox>(bare));
}

/// The pictures in a folder and below it, sorted by path. Other files and hidden folders are passed over.
[[nodiscard]] HAARVEST_DECL std::vector<std::filesystem::path> listImages(
    const std::filesystem::path& folder);

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/image_file.ipp>
#endif
