#pragma once

#include <png.h>
#include <zlib.h>

#include <bit>
#include <csetjmp>
#include <cstring>
#include <haarvest/io/images/deep_pixels.hpp>
#include <haarvest/io/images/exif.hpp>
#include <haarvest/io/images/raster.hpp>
#include <new>
#include <string>
#include <string_view>
#include <utility>

namespace haarvest::io::detail {

inline constexpr std::string_view pngEnd = "IEND\xAE\x42\x60\x82";

class PngDecoder {
public:
    PngDecoder()
        : png_(
              png_create_read_struct(PNG_LIBPNG_VER_STRING, this, stop, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// Call once.
    Raster decode(std::string_view bytes, Decode wanted) {
        if (info_ == nullptr) throw std::bad_alloc();
        rest_ = bytes;
        guarded([&] {
            png_set_read_fn(png_, this, supply);
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // Notes and profiles are not unpacked: a small file of them can swell to gigabytes.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            // OpenCV leaves grey to libpng, which weighs the colours in the gamma that these chunks state.
            if (wanted == Decode::openCv) {
                png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                            reinterpret_cast<png_const_bytep>("gAMA\0sRGB\0cHRM\0iCCP"), 4);
            }
            png_read_info(png_, info_);
        });
        // Only a file without the closing chunk can have been cut short, which decoding then shows.
        if (wanted == Decode::size && !bytes.ends_with(pngEnd)) wanted = Decode::gray;
        Raster raster = pixels(wanted);
        raster.orient(orientation(bytes));
        return raster;
    }

private:
    Raster pixels(Decode wanted) {
        const Size size = checkedSize(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
        const int type = png_get_color_type(png_, info_);
        const bool color = (type & PNG_COLOR_MASK_COLOR) != 0;
        const bool alpha =
            (type & PNG_COLOR_MASK_ALPHA) != 0 || png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
        const int channels = wanted == Decode::openCv ? 1 : (color ? 3 : 1) + (alpha ? 1 : 0);
        if (wanted == Decode::size) return {size.width, size.height, channels, wanted};
        png_set_expand(png_);
        if (wanted == Decode::openCv) {
            png_set_strip_16(png_);
            png_set_strip_alpha(png_);
            if (color) guarded([&] { png_set_rgb_to_gray(png_, PNG_ERROR_ACTION_NONE, 0.299, 0.587); });
        } else if (png_get_bit_depth(png_, info_) == 16) {
            if (std::endian::native == std::endian::little) png_set_swap(png_);
            const DeepPixels deep(size, channels);
            readRows(reinterpret_cast<png_bytep>(deep.row(0)), 2 * deep.rowSamples(), size.height);
            return deep.narrowed();
        }
        Raster raster(size.width, size.height, channels);
        readRows(raster.at(0, 0), raster.rowBytes(), size.height);
        return raster;
    }

    void readRows(png_bytep first, std::size_t rowBytes, int rows) {
        guarded([&] {
            const int passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            if (png_get_rowbytes(png_, info_) != rowBytes) png_error(png_, "its chunks disagree");
            for (int pass = 0; pass < passes; ++pass) {
                for (int y = 0; y < rows; ++y)
                    png_read_row(png_, first + static_cast<std::size_t>(y) * rowBytes, nullptr);
            }
        });
    }

    /// Runs libpng calls. `calls` must own nothing, because an error leaves it by `longjmp`.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) failDamaged("PNG", cause_);
        calls();
    }

    static void stop(png_structp png, png_const_charp cause) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->cause_ = cause;
        png_longjmp(png, 1);
    }

    static void supply(png_structp png, png_bytep to, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "it is cut short");
        std::memcpy(to, rest.data(), count);
        rest.remove_prefix(count);
    }

    /// The chunk may follow the pixels, where libpng would reach it only by decoding them.
    static int orientation(std::string_view bytes) {
        for (std::uint64_t at = 8; at + 8 <= bytes.size();) {
            const std::string_view chunk = bytes.substr(static_cast<std::size_t>(at));
            const std::uint32_t length = detail::bigEndian(chunk.substr(0, 4));
            if (chunk.substr(4, 4) == "eXIf") return detail::exifOrientation(chunk.substr(8, length));
            if (chunk.substr(4, 4) == "IEND") break;
            at += std::uint64_t{length} + 12;
        }
        return 1;
    }

    std::string cause_;
    std::string_view rest_;
    png_structp png_;
    png_infop info_;
};

class PngEncoder {
public:
    PngEncoder()
        : png_(png_create_write_struct(
              PNG_LIBPNG_VER_STRING, nullptr, [](png_structp png, png_const_charp) { png_longjmp(png, 1); },
              [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    PngEncoder(const PngEncoder&) = delete;
    PngEncoder& operator=(const PngEncoder&) = delete;
    ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

    /// Call once.
    std::string encode(const Raster& raster) {
        if (info_ == nullptr) throw std::bad_alloc();
        // With these settings, nothing but memory can fail.
        if (setjmp(png_jmpbuf(png_)) != 0) throw std::bad_alloc();
        png_set_write_fn(png_, &bytes_, append, [](png_structp) {});
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_IHDR(png_, info_, static_cast<png_uint_32>(raster.size().width),
                     static_cast<png_uint_32>(raster.size().height), 8,
                     raster.channels() == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // Photographs have few repeats, so a search for any but runs would take most of the time.
        png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
        png_set_compression_strategy(png_, Z_RLE);
        png_write_info(png_, info_);
        for (int y = 0; y < raster.size().height; ++y) png_write_row(png_, raster.at(0, y));
        png_write_end(png_, info_);
        return std::move(bytes_);
    }

private:
    /// No exception may pass through libpng.
    static void append(png_structp png, png_bytep from, std::size_t count) {
        bool fitted = true;
        try {
            static_cast<std::string*>(png_get_io_ptr(png))
                ->append(reinterpret_cast<const char*>(from), count);
        } catch (const std::bad_alloc&) {
            fitted = false;
        }
        if (!fitted) png_error(png, "out of memory");
    }

    std::string bytes_;
    png_structp png_;
    png_infop info_;
};

}  // namespace haarvest::io::detail
