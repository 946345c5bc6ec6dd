#pragma once

#include <tiffio.h>

#include <array>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <haarvest/io/images/raster.hpp>
#include <memory>
#include <new>
#include <string_view>

namespace haarvest::io::detail {

/// libtiff on bytes in memory. Its complaints are kept for `refuse`, and never printed.
class TiffFile {
public:
    /// The most that one strip or tile may unpack to.
    static constexpr tmsize_t maxBlockBytes = tmsize_t{1} << 30;

    explicit TiffFile(std::string_view bytes) : bytes_(bytes) {
        const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                       TIFFOpenOptionsFree);
        if (!options) throw std::bad_alloc();
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), maxBlockBytes);
        TIFFOpenOptionsSetErrorHandlerExtR(options.get(), remember, this);
        TIFFOpenOptionsSetWarningHandlerExtR(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        tiff_.reset(TIFFClientOpenExt(
            "", "r", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, seek,
            [](thandle_t) { return 0; }, [](thandle_t self) -> toff_t { return of(self).bytes_.size(); }, map,
            [](thandle_t, void*, toff_t) {}, options.get()));
        if (!tiff_) refuse();
        const std::uint32_t blocks =
            TIFFIsTiled(get()) != 0 ? TIFFNumberOfTiles(get()) : TIFFNumberOfStrips(get());
        for (std::uint32_t block = 0; block < blocks; ++block) {
            const std::uint64_t start = TIFFGetStrileOffset(get(), block);
            const std::uint64_t length = TIFFGetStrileByteCount(get(), block);
            if (length == 0 || start > bytes.size() || length > bytes.size() - start)
                failDamaged("TIFF", "it is cut short");
        }
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    [[nodiscard]] TIFF* get() const { return tiff_.get(); }

    /// `Value` must be the tag's own type.
    template <class Value = std::uint16_t>
    [[nodiscard]] Value field(std::uint32_t tag, Value otherwise = 0) const {
        TIFFGetFieldDefaulted(get(), tag, &otherwise);
        return otherwise;
    }

    [[noreturn]] void refuse() const {
        failDamaged("TIFF", cause_[0] == 0 ? "it is malformed" : cause_.data());
    }

private:
    static TiffFile& of(void* self) { return *static_cast<TiffFile*>(self); }

    static int remember(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                        va_list values) {
        std::vsnprintf(of(self).cause_.data(), of(self).cause_.size(), format, values);
        return 1;
    }

    static tmsize_t read(thandle_t self, void* to, tmsize_t wanted) {
        TiffFile& file = of(self);
        if (file.position_ >= file.bytes_.size()) return 0;
        const std::size_t count = file.bytes_.copy(static_cast<char*>(to), static_cast<std::size_t>(wanted),
                                                   static_cast<std::size_t>(file.position_));
        file.position_ += count;
        return static_cast<tmsize_t>(count);
    }

    static toff_t seek(thandle_t self, toff_t offset, int origin) {
        TiffFile& file = of(self);
        return file.position_ = offset + (origin == SEEK_CUR   ? file.position_
                                          : origin == SEEK_END ? file.bytes_.size()
                                                               : 0);
    }

    static int map(thandle_t self, void** start, toff_t* length) {
        *start = const_cast<char*>(of(self).bytes_.data());
        *length = of(self).bytes_.size();
        return 1;
    }

    std::string_view bytes_;
    toff_t position_ = 0;
    std::array<char, 256> cause_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace haarvest::io::detail
