#pragma once

#include <filesystem>
#include <haarvest/grouping/rect_as.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/io/captioned_box.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/images/codecs.hpp>
#include <haarvest/io/images/drawing.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io {

HAARVEST_DECL GrayImage readImage(const std::filesystem::path& path, const ImageOptions& options) {
    if (options.openCv) return detail::readRaster(path, detail::Decode::openCv).gray();
    if (std::optional<GrayImage> plain = detail::readPlainGray(path)) return std::move(*plain);
    return detail::readRaster(path, detail::Decode::gray).gray();
}

HAARVEST_DECL Image readColorImage(const std::filesystem::path& path) {
    return detail::readRaster(path, detail::Decode::color).color();
}

HAARVEST_DECL Size readImageSize(const std::filesystem::path& path) {
    return detail::readRaster(path, detail::Decode::size).size();
}

HAARVEST_DECL std::optional<Image> readSprite(const std::filesystem::path& path) {
    const std::string bytes = detail::readImageBytes(path);
    return detail::naming(detail::textOf(path), [&]() -> std::optional<Image> {
        if (!detail::decodeLayer(bytes, detail::Decode::size).hasAlpha()) return {};
        return detail::spriteOf(detail::decodeLayer(bytes, detail::Decode::color));
    });
}

HAARVEST_DECL std::string encodeImage(const std::filesystem::path& name, ImageView image) {
    return detail::encodeFor(name, detail::Raster(image));
}

HAARVEST_DECL void writeImage(const std::filesystem::path& path, ImageView image) {
    detail::writeRaster(path, detail::Raster(image));
}

HAARVEST_DECL void writeImage(const std::filesystem::path& path, ImageView image,
                              std::span<const CaptionedBox> boxes) {
    detail::Canvas canvas(image);
    for (const CaptionedBox& one : boxes) canvas.outline(one.box, one.color);
    for (const CaptionedBox& one : boxes) canvas.caption(one.box, one.caption, one.color);
    detail::writeRaster(path, canvas.raster());
}

HAARVEST_DECL std::vector<std::filesystem::path> listImages(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files = detail::listFiles(folder);
    std::erase_if(files, [](const std::filesystem::path& file) { return !detail::isImageFile(file); });
    return files;
}

}  // namespace haarvest::io
