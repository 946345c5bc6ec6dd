#pragma once

#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>
#include <cstdint>
#include <haarvest/io/images/exif.hpp>
#include <haarvest/io/images/raster.hpp>
#include <memory>
#include <string_view>

namespace haarvest::io::detail {

/// A still picture, or the first frame of an animation.
inline Raster decodeWebp(std::string_view bytes, Decode wanted) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data), WebPDemuxDelete);
    WebPIterator frame{};
    if (!file || WebPDemuxGetFrame(file.get(), 1, &frame) == 0)
        failDamaged("WebP", "it is cut short, or its chunks are malformed");
    const std::unique_ptr<WebPIterator, decltype(&WebPDemuxReleaseIterator)> release(
        &frame, WebPDemuxReleaseIterator);
    const Size size = checkedSize(WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH),
                                  WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT));
    const Rect place{frame.x_offset, frame.y_offset, frame.width, frame.height};
    if (place.empty() || haarvest::intersection(place, {0, 0, size.width, size.height}) != place)
        failDamaged("WebP", "a frame lies outside the picture");
    const bool fills = place.size() == size;
    Raster raster(size.width, size.height, frame.has_alpha != 0 || !fills ? 4 : 3, wanted);
    if (wanted != Decode::size) {
        std::uint8_t* const end = raster.at(0, size.height);
        if (!fills) std::fill(raster.at(0, 0), end, std::uint8_t{0});
        std::uint8_t* const first = raster.at(place.x, place.y);
        const auto decode = raster.hasAlpha() ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
        if (decode(frame.fragment.bytes, frame.fragment.size, first, static_cast<std::size_t>(end - first),
                   static_cast<int>(raster.rowBytes())) == nullptr) {
            failDamaged("WebP", "its pixels cannot be decoded");
        }
    }
    WebPChunkIterator exif{};
    if (wanted != Decode::openCv && WebPDemuxGetChunk(file.get(), "EXIF", 1, &exif) != 0) {
        const std::string_view block(reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size);
        WebPDemuxReleaseChunkIterator(&exif);
        raster.orient(detail::exifOrientation(block));
    }
    return raster;
}

}  // namespace haarvest::io::detail
