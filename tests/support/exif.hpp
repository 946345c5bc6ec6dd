#pragma once

#include <string>

namespace support {

/// What to put after the first two bytes of a JPEG file to give it an orientation from 1 to 8.
inline std::string exifBlock(char orientation) {
    using namespace std::string_literals;
    return "\xFF\xE1\0\x22"s + "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + orientation +
           std::string(7, '\0');
}

}  // namespace support
