#pragma once

#include <png.h>
#include <zlib.h>

#include <csetjmp>
#include <cstring>
#include <haarvest/io/images/exif.hpp>
#include <haarvest/io/images/raster.hpp>
#include <new>
#include <string>
#include <string_view>
#include <utility>

namespace haarvest::io::detail {

class PngDecoder {
public:
    PngDecoder()
        : png_(
              png_create_read_struct(PNG_LIBPNG_VER_STRING, this, stop, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// Call once. Alpha is dropped and 16-bit samples keep their high byte, as in OpenCV.
    Raster decode(std::string_view bytes, Decode wanted) {
        if (info_ == nullptr) throw std::bad_alloc();
        rest_ = bytes;
        guarded([&] {
            png_set_read_fn(png_, this, supply);
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // Notes and profiles are not unpacked: a small file of them can swell to gigabytes.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                        reinterpret_cast<png_const_bytep>("eXIf"), 1);
            png_read_info(png_, info_);
        });
        // Only a file without the closing chunk can have been cut short, which decoding then shows.
        if (wanted == Decode::size && !bytes.ends_with("IEND\xAE\x42\x60\x82")) wanted = Decode::gray;
        const bool color = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_COLOR) != 0;
        Raster raster(png_get_image_width(png_, info_), png_get_image_height(png_, info_), color ? 3 : 1,
                      wanted);
        if (wanted != Decode::size) {
            guarded([&] {
                png_set_expand(png_);
                png_set_strip_16(png_);
                png_set_strip_alpha(png_);
                const int passes = png_set_interlace_handling(png_);
                png_read_update_info(png_, info_);
                for (int pass = 0; pass < passes; ++pass) {
                    for (int y = 0; y < raster.size().height; ++y)
                        png_read_row(png_, raster.at(0, y), nullptr);
                }
            });
        }
        raster.orient(orientation());
        return raster;
    }

private:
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

    [[nodiscard]] int orientation() const {
        png_uint_32 length = 0;
        png_bytep block = nullptr;
        if (png_get_eXIf_1(png_, info_, &length, &block) == 0) return 1;
        return exifOrientation(
            std::string(exifSignature).append(reinterpret_cast<const char*>(block), length));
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
