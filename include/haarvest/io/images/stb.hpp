#pragma once

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstdlib>
#include <haarvest/io/images/raster.hpp>
#include <memory>
#include <string>
#include <string_view>

namespace haarvest::io::detail {

inline Raster decodeBmp(std::string_view bytes) {
    // stb_image invents zeros past the end, so it reads through callbacks that notice.
    struct Source {
        std::string_view rest;
        bool overrun = false;
    };
    const stbi_io_callbacks callbacks{
        [](void* user, char* to, int wanted) {
            Source& source = *static_cast<Source*>(user);
            source.overrun = source.overrun || source.rest.empty();
            const std::size_t count = source.rest.copy(to, static_cast<std::size_t>(wanted));
            source.rest.remove_prefix(count);
            return static_cast<int>(count);
        },
        [](void* user, int count) {
            std::string_view& rest = static_cast<Source*>(user)->rest;
            rest.remove_prefix((std::min)(rest.size(), static_cast<std::size_t>(count)));
        },
        [](void* user) { return static_cast<int>(static_cast<Source*>(user)->rest.empty()); }};
    const auto refuse = [] {
        fail("is a damaged or compressed BMP file; save it again as PNG, or remove it");
    };

    int width = 0;
    int height = 0;
    Source source{bytes};
    if (stbi_info_from_callbacks(&callbacks, &source, &width, &height, nullptr) == 0) refuse();
    const Size size = checkedSize(width, std::llabs(height));
    if (size.area() / 8 > std::ssize(bytes)) failDamaged("BMP", "it is cut short");
    Raster raster(size.width, size.height, 3);
    source = {bytes};
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 3), stbi_image_free);
    if (source.overrun) failDamaged("BMP", "it is cut short");
    if (!pixels || Size{width, height} != raster.size()) refuse();
    std::copy_n(pixels.get(), raster.bytes().size(), raster.at(0, 0));
    return raster;
}

inline void appendEncoded(void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
}

inline std::string encodeBmp(const Raster& raster) {
    std::string bytes;
    stbi_write_bmp_to_func(appendEncoded, &bytes, raster.size().width, raster.size().height,
                           raster.channels(), raster.at(0, 0));
    return bytes;
}

}  // namespace haarvest::io::detail
