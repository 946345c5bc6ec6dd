#pragma once

#include <gif_lib.h>

#include <algorithm>
#include <cstdint>
#include <haarvest/io/images/raster.hpp>
#include <string_view>
#include <vector>

namespace haarvest::io::detail {

/// Reads the first frame, and none of the others.
class GifDecoder {
public:
    explicit GifDecoder(std::string_view bytes) : isWhole_(bytes.ends_with({"\0;", 2})), rest_(bytes) {
        int error = 0;
        gif_ = DGifOpen(this, supply, &error);
        if (gif_ == nullptr) refuse(error);
    }
    GifDecoder(const GifDecoder&) = delete;
    GifDecoder& operator=(const GifDecoder&) = delete;
    ~GifDecoder() { DGifCloseFile(gif_, nullptr); }

    /// Call once.
    Raster decode(Decode wanted) {
        const int transparent = findFrame();
        const GifImageDesc& frame = gif_->Image;
        const ColorMapObject* palette = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
        if (palette == nullptr) refuse(D_GIF_ERR_NO_COLOR_MAP);
        if (frame.Width <= 0 || frame.Height <= 0) refuse(D_GIF_ERR_IMAGE_DEFECT);
        const Size size{(std::max)(gif_->SWidth, frame.Left + frame.Width),
                        (std::max)(gif_->SHeight, frame.Top + frame.Height)};
        const bool fills = Size{frame.Width, frame.Height} == size;
        if (wanted == Decode::size && !isWhole_) wanted = Decode::color;
        Raster raster(size.width, size.height, transparent >= 0 || !fills ? 4 : 3, wanted);
        if (wanted == Decode::size) return raster;
        if (!fills) std::fill(raster.at(0, 0), raster.at(0, size.height), std::uint8_t{0});

        std::vector<GifPixelType> indices(static_cast<std::size_t>(frame.Width));
        const bool alpha = raster.hasAlpha();
        const auto readRows = [&](int first, int step) {
            for (int y = first; y < frame.Height; y += step) {
                check(DGifGetLine(gif_, indices.data(), frame.Width));
                std::uint8_t* to = raster.at(frame.Left, frame.Top + y);
                for (const int index : indices) {
                    const GifColorType color =
                        index < palette->ColorCount ? palette->Colors[index] : GifColorType{};
                    *to++ = color.Red;
                    *to++ = color.Green;
                    *to++ = color.Blue;
                    if (alpha) *to++ = index == transparent ? 0 : 255;
                }
            }
        };
        readRows(0, frame.Interlace ? 8 : 1);
        for (int step = 8; frame.Interlace && step > 1; step /= 2) readRows(step / 2, step);
        return raster;
    }

private:
    /// Reads up to the frame's pixels, and returns its transparent index, or -1.
    int findFrame() {
        GraphicsControlBlock control{};
        control.TransparentColor = NO_TRANSPARENT_COLOR;
        for (GifRecordType record{};
             check(DGifGetRecordType(gif_, &record)), record != IMAGE_DESC_RECORD_TYPE;) {
            if (record != EXTENSION_RECORD_TYPE) refuse(D_GIF_ERR_NO_IMAG_DSCR);
            int code = 0;
            GifByteType* block = nullptr;
            check(DGifGetExtension(gif_, &code, &block));
            if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
                DGifExtensionToGCB(block[0], block + 1, &control);
            while (block != nullptr) check(DGifGetExtensionNext(gif_, &block));
        }
        check(DGifGetImageDesc(gif_));
        return control.TransparentColor;
    }

    static int supply(GifFileType* gif, GifByteType* to, int wanted) {
        std::string_view& rest = static_cast<GifDecoder*>(gif->UserData)->rest_;
        const std::size_t count = rest.copy(reinterpret_cast<char*>(to), static_cast<std::size_t>(wanted));
        rest.remove_prefix(count);
        return static_cast<int>(count);
    }

    void check(int result) const {
        if (result == GIF_ERROR) refuse(gif_->Error);
    }

    [[noreturn]] void refuse(int error) const {
        const char* cause = rest_.empty() ? "it is cut short" : GifErrorString(error);
        failDamaged("GIF", cause != nullptr ? cause : "it is malformed");
    }

    bool isWhole_;
    std::string_view rest_;
    GifFileType* gif_ = nullptr;
};

}  // namespace haarvest::io::detail
