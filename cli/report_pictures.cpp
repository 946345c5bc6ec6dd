// Pictures in a web page.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <haarvest/imaging/warp.hpp>
#include <haarvest/io/image_file.hpp>

#include "report.hpp"

namespace cli {

namespace io = haarvest::io;
using haarvest::Rect;

haarvest::Image resampled(haarvest::ImageView picture, Rect region, haarvest::Size size) {
    const Rect seen = intersection(region, {0, 0, picture.size().width, picture.size().height});
    const int channels = picture.format() == haarvest::PixelFormat::gray ? 1 : 3;
    haarvest::GrayImage plane(seen.size());
    haarvest::Image result(size, haarvest::PixelFormat::rgb);
    for (int channel = 0; channel < 3; ++channel) {
        for (int y = 0; y < seen.height; ++y) {
            const std::uint8_t* row = picture.row(seen.y + y) + channel % channels;
            for (int x = 0; x < seen.width; ++x) plane(x, y) = row[(seen.x + x) * channels];
        }
        const haarvest::GrayImage scaled =
            resample(plane, {region.x - seen.x, region.y - seen.y, region.width, region.height}, size);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) result.row(y)[3 * x + channel] = scaled(x, y);
        }
    }
    return result;
}

std::string dataUrl(haarvest::ImageView picture) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string bytes = io::encodeImage("picture.jpg", picture);
    std::string url = "data:image/jpeg;base64,";
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t group = 0;
        for (std::size_t byte = 0; byte < 3; ++byte) {
            group = group << 8U | (byte < count ? static_cast<std::uint8_t>(bytes[at + byte]) : 0U);
        }
        for (std::size_t digit = 0; digit < 4; ++digit)
            url += digit <= count ? digits[group >> (18 - 6 * digit) & 63U] : '=';
    }
    return url;
}

std::string outline(Rect box, std::string_view style) {
    return fmt::format(R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>)", style, box.x, box.y,
                       box.width, box.height);
}

}  // namespace cli
