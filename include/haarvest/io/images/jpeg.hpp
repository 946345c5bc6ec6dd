#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <haarvest/io/images/exif.hpp>
#include <haarvest/io/images/raster.hpp>
#include <new>
#include <string>
#include <string_view>
#include <vector>

// These need <cstdio> first, and in this order.
#include <jpeglib.h>

#include <jerror.h>

namespace haarvest::io::detail {

/// Each scan is a pass over the whole picture, however few bytes it has. Encoders write about ten.
inline constexpr std::size_t maxJpegScans = 100;

struct JpegOutline {
    std::size_t scans = 0;
    std::size_t length = 0;  ///< up to and with the closing marker, or all if there is none
};

/// Follows the markers, and decodes nothing.
inline JpegOutline outlineOfJpeg(std::string_view bytes) {
    std::size_t scans = 0;
    for (std::size_t at = 0; (at = bytes.find('\xFF', at)) < bytes.size() - 1;) {
        const auto marker = static_cast<std::uint8_t>(bytes[++at]);
        if (marker == JPEG_EOI) return {scans, at + 1};
        const bool hasLength = marker > 1 && marker != 0xFF && (marker < JPEG_RST0 || marker > JPEG_EOI);
        if (hasLength) at += 1 + detail::bigEndian(bytes.substr(at + 1, 2));
        if (marker == 0xDA) ++scans;
    }
    return {scans, bytes.size()};
}

class JpegDecoder {
public:
    JpegDecoder() {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = [](j_common_ptr info) { static_cast<JpegDecoder*>(info->client_data)->stop(); };
        errors_.emit_message = [](j_common_ptr info, int) {
            auto* self = static_cast<JpegDecoder*>(info->client_data);
            if (self->pixelsAreLost()) self->stop();
        };
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&info_); }

    /// Call once.
    Raster decode(std::string_view bytes, Decode wanted) {
        guarded([&] {
            jpeg_create_decompress(&info_);
            jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(bytes.data()),
                         static_cast<unsigned long>(bytes.size()));
            jpeg_save_markers(&info_, JPEG_APP0 + 1, 0xFFFF);
            jpeg_read_header(&info_, TRUE);
        });
        if (jpeg_has_multiple_scans(&info_) != 0) {
            if (const std::size_t scans = detail::outlineOfJpeg(bytes).scans; scans > maxJpegScans) {
                fail("has ", scans, " scans, but a JPEG file may have at most ", maxJpegScans,
                     "; save it again, or remove it");
            }
        }
        // Only a file without the closing marker can have been cut short, which decoding then shows.
        if (wanted == Decode::size && !bytes.ends_with("\xFF\xD9")) wanted = Decode::gray;
        const bool inks = info_.num_components == 4;
        const bool color = inks || (wanted == Decode::color && info_.num_components == 3);
        Raster raster(info_.image_width, info_.image_height, color ? 3 : 1, wanted);
        if (wanted != Decode::size) {
            info_.out_color_space = inks ? JCS_CMYK : color ? JCS_RGB : JCS_GRAYSCALE;
            std::vector<JSAMPLE> inkRow(inks ? std::size_t{4} * info_.image_width : 0);
            guarded([&] {
                jpeg_start_decompress(&info_);
                for (int y = 0; y < raster.size().height; ++y) {
                    JSAMPROW row = inks ? inkRow.data() : raster.at(0, y);
                    jpeg_read_scanlines(&info_, &row, 1);
                    if (inks) inksToRgb(inkRow, raster.at(0, y));
                }
            });
        }
        raster.orient(orientation());
        return raster;
    }

private:
    /// Runs libjpeg calls. `calls` must own nothing, because an error leaves it by `longjmp`.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(jump_) != 0) {
            std::array<char, JMSG_LENGTH_MAX> message{};
            errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), message.data());
            failDamaged("JPEG", ended_ ? "it is cut short" : message.data());
        }
        calls();
    }

    [[noreturn]] void stop() { std::longjmp(jump_, 1); }

    /// libjpeg only warns of these, and invents grey pixels.
    bool pixelsAreLost() {
        const int code = errors_.msg_code;
        ended_ = ended_ || code == JWRN_JPEG_EOF;
        return code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC || code == JWRN_HUFF_BAD_CODE ||
               (ended_ && (info_.progressive_mode != 0 || info_.arith_code != 0));
    }

    /// Photoshop stores the inks inverted, and other programs follow it.
    static void inksToRgb(const std::vector<JSAMPLE>& inks, std::uint8_t* rgb) {
        for (std::size_t at = 0; at < inks.size(); at += 4) {
            for (std::size_t ink = 0; ink < 3; ++ink) {
                *rgb++ = static_cast<std::uint8_t>((inks[at + ink] * inks[at + 3] + 127) / 255);
            }
        }
    }

    [[nodiscard]] int orientation() const {
        for (jpeg_saved_marker_ptr marker = info_.marker_list; marker != nullptr; marker = marker->next) {
            const std::string_view block(reinterpret_cast<const char*>(marker->data), marker->data_length);
            if (block.starts_with(exifSignature)) return exifOrientation(block);
        }
        return 1;
    }

    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf jump_{};
    bool ended_ = false;
};

class JpegEncoder {
public:
    JpegEncoder() {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = [](j_common_ptr info) {
            std::longjmp(static_cast<JpegEncoder*>(info->client_data)->jump_, 1);
        };
    }
    JpegEncoder(const JpegEncoder&) = delete;
    JpegEncoder& operator=(const JpegEncoder&) = delete;
    ~JpegEncoder() {
        // After an error, only this tells where the growing buffer has moved to.
        if (bytes_ != nullptr) info_.dest->term_destination(&info_);
        jpeg_destroy_compress(&info_);
        std::free(bytes_);
    }

    /// Call once.
    std::string encode(const Raster& raster) {
        if (raster.size().width > JPEG_MAX_DIMENSION || raster.size().height > JPEG_MAX_DIMENSION)
            fail("a JPEG file holds at most ", JPEG_MAX_DIMENSION, " pixels a side; use PNG");
        // With these settings, nothing but memory can fail.
        if (setjmp(jump_) != 0) throw std::bad_alloc();
        jpeg_create_compress(&info_);
        jpeg_mem_dest(&info_, &bytes_, &length_);
        info_.image_width = static_cast<JDIMENSION>(raster.size().width);
        info_.image_height = static_cast<JDIMENSION>(raster.size().height);
        info_.input_components = raster.channels();
        info_.in_color_space = raster.channels() == 1 ? JCS_GRAYSCALE : JCS_RGB;
        jpeg_set_defaults(&info_);
        jpeg_set_quality(&info_, 95, TRUE);
        jpeg_start_compress(&info_, TRUE);
        for (int y = 0; y < raster.size().height; ++y) {
            JSAMPROW row = raster.at(0, y);
            jpeg_write_scanlines(&info_, &row, 1);
        }
        jpeg_finish_compress(&info_);
        return {reinterpret_cast<const char*>(bytes_), length_};
    }

private:
    jpeg_compress_struct info_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf jump_{};
    unsigned char* bytes_ = nullptr;
    unsigned long length_ = 0;
};

}  // namespace haarvest::io::detail
