#pragma once

#include <libexif/exif-data.h>

#include <memory>
#include <string>
#include <string_view>

namespace haarvest::io::detail {

inline constexpr std::string_view exifSignature{"Exif\0\0", 6};

/// The orientation in a block of EXIF data, with or without `exifSignature`, or 1 if there is none.
inline int exifOrientation(std::string_view exif) {
    const std::string block = std::string(exif.starts_with(exifSignature) ? "" : exifSignature).append(exif);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()),
                                static_cast<unsigned>(block.size())),
        exif_data_unref);
    const ExifEntry* entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace haarvest::io::detail
