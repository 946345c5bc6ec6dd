#pragma once

// Picks the codec for a file. The build defines HAARVEST_WITH_WEBP, _TIFF and _GIF where it links their
// libraries.

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/images/alpha.hpp>
#include <haarvest/io/images/bmp.hpp>
#include <haarvest/io/images/image_names.hpp>
#include <haarvest/io/images/jpeg.hpp>
#include <haarvest/io/images/png.hpp>
#include <haarvest/io/images/pnm.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#ifdef HAARVEST_WITH_WEBP
#include <haarvest/io/images/webp.hpp>
#endif
#ifdef HAARVEST_WITH_TIFF
#include <haarvest/io/images/tiff.hpp>
#endif
#ifdef HAARVEST_WITH_GIF
#include <haarvest/io/images/gif.hpp>
#endif

namespace haarvest::io::detail {

[[noreturn]] inline void failUnread(std::string_view picture, std::string_view library = {}) {
    fail("is ", picture, " picture, which ",
         library.empty() ? "is not read" : concat("needs a haarvest that was built with ", library),
         "; convert it to JPEG or PNG, or remove it");
}

/// The picture with any alpha that it has.
inline Raster decodeLayer(std::string_view bytes, Decode wanted) {
    const auto weighed = [&](Raster raster) {
        return wanted == Decode::openCv ? detail::grayAsOpenCvReaders(std::move(raster)) : std::move(raster);
    };
    switch (detail::imageFormatOf(bytes)) {
        case ImageFormat::jpeg:
            return JpegDecoder().decode(bytes, wanted);
        case ImageFormat::png:
            return PngDecoder().decode(bytes, wanted);
        case ImageFormat::bmp:
            return weighed(BmpDecoder(bytes).decode(wanted));
        case ImageFormat::pnm:
            return weighed(PnmDecoder(bytes, bytes.size()).decode(wanted));
        case ImageFormat::webp:
#ifdef HAARVEST_WITH_WEBP
            return detail::decodeWebp(bytes, wanted);
#else
            detail::failUnread("a WebP", "libwebp");
#endif
        case ImageFormat::tiff:
#ifdef HAARVEST_WITH_TIFF
            return TiffDecoder(bytes).decode(wanted);
#else
            detail::failUnread("a TIFF", "libtiff 4.5");
#endif
        case ImageFormat::gif:
#ifdef HAARVEST_WITH_GIF
            return GifDecoder(bytes).decode(wanted);
#else
            detail::failUnread("a GIF", "giflib");
#endif
        case ImageFormat::avif:
            detail::failUnread("an AVIF");
        case ImageFormat::heic:
            detail::failUnread("a HEIC");
        case ImageFormat::jpeg2000:
            detail::failUnread("a JPEG 2000");
        case ImageFormat::jpegXl:
            detail::failUnread("a JPEG XL");
        case ImageFormat::unknown:
            break;
    }
    if (bytes.empty()) fail("is empty; replace or remove it");
    fail("is not a JPEG, PNG, WebP, TIFF, GIF, BMP or PNM image; convert it to one of those, or remove it");
}

/// The picture as it is seen.
inline Raster decodeImage(std::string_view bytes, Decode wanted) {
    Raster raster = detail::decodeLayer(bytes, wanted);
    if (wanted == Decode::gray || wanted == Decode::color) detail::flatten(raster);
    return raster;
}

/// Puts the file's name before what `decode` throws.
template <class Decoder>
auto naming(std::string_view name, const Decoder& decode) {
    try {
        return decode();
    } catch (const Error& error) {
        fail(name, ": ", error.what());
    }
}

/// A whole file, unless it is large and its start shows that it is no picture or has too many pixels.
inline std::string readImageBytes(const fs::path& path) {
    constexpr std::size_t start = 1U << 20U;
    std::error_code unknown;
    if (fs::file_size(path, unknown) >= 32 * start && !unknown) {
        detail::naming(textOf(path), [bytes = detail::readStart(path, start)] {
            try {
                detail::decodeLayer(bytes, Decode::size);
            } catch (const DamagedImage&) {
                return;
            }
        });
    }
    return detail::readFile(path);
}

inline Raster readRaster(const fs::path& path, Decode wanted) {
    const std::string bytes = detail::readImageBytes(path);
    return detail::naming(textOf(path), [&] { return detail::decodeImage(bytes, wanted); });
}

inline std::optional<PlainRows> plainRowsOf(std::string_view start, std::size_t length) {
    try {
        const ImageFormat format = detail::imageFormatOf(start);
        if (format == ImageFormat::bmp) return BmpDecoder(start).plainRows();
        if (format == ImageFormat::pnm) return PnmDecoder(start, length).plainRows();
        return {};
    } catch (const Error&) {
        return {};
    }
}

/// Reads an uncompressed file in bands that stay in the cache. Gives nothing for any other file, and for one
/// with a fault, which its decoder then names.
inline std::optional<GrayImage> readPlainGray(const fs::path& path) {
    constexpr std::size_t headerBytes = 2048;
    constexpr std::size_t bandBytes = 1U << 16U;
    std::error_code unknown;
    const auto length = static_cast<std::size_t>(fs::file_size(path, unknown));
    const File file = unknown || length < bandBytes ? File() : detail::openFile(path, "rb");
    std::string band(headerBytes, '\0');
    if (!file || std::fread(band.data(), band.size(), 1, file.get()) != 1) return {};
    const std::optional<PlainRows> rows = detail::plainRowsOf(band, length);
    if (!rows || rows->offset + rows->bytesOf(rows->size.height) > length || rows->offset > headerBytes ||
        std::fseek(file.get(), static_cast<long>(rows->offset), SEEK_SET) != 0) {
        return {};
    }
    const auto [width, height] = rows->size;
    GrayImage image(rows->size);
    if (rows->stride == static_cast<std::size_t>(width) && !rows->bottomUp) {
        if (std::fread(image.row(0), rows->bytesOf(height), 1, file.get()) != 1) return {};
        return image;
    }
    GrayImage converted;
    const auto bandRows = static_cast<int>(bandBytes / rows->stride + 1);
    for (int done = 0; done < height; done += bandRows) {
        const int count = (std::min)(bandRows, height - done);
        band.resize(rows->stride * static_cast<std::size_t>(count));
        if (std::fread(band.data(), 1, band.size(), file.get()) < rows->bytesOf(count)) return {};
        const GrayView gray = haarvest::detail::grayOf(rows->view(band.data(), count), converted);
        const int top = rows->bottomUp ? height - done - count : done;
        for (int y = 0; y < count; ++y) std::copy_n(gray.row(y), width, image.row(top + y));
    }
    return image;
}

inline std::string encodeFor(const fs::path& path, const Raster& raster) {
    const std::string extension = detail::extensionOf(path);
    if (extension == ".jpg" || extension == ".jpeg" || extension == ".jpe" || extension == ".jfif")
        return JpegEncoder().encode(raster);
    if (extension == ".png") return PngEncoder().encode(raster);
    if (extension == ".bmp" || extension == ".dib") return detail::encodeBmp(raster);
    if (extension == ".pgm" || extension == ".ppm" || extension == ".pnm") return detail::encodePnm(raster);
    fail(textOf(path), ": cannot be written: end the name in .png, .jpg, .bmp, .pgm or .ppm");
}

/// Pictures are written by the thousand, where waiting for the disk would take most of the time.
inline void writeRaster(const fs::path& path, const Raster& raster) {
    detail::writeFileAtomically(path, detail::encodeFor(path, raster), Sync::whenReplacing);
}

}  // namespace haarvest::io::detail
