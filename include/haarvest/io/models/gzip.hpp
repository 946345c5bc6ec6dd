#pragma once

#include <zlib.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <utility>

namespace haarvest::io::detail {

inline constexpr std::string_view gzipSignature = "\x1F\x8B";

struct Unpacked {
    std::string bytes;
    bool isWhole = false;  ///< false if the data is damaged, is cut short or holds more than was asked for
};

/// At most `limit` bytes of what gzip data holds.
inline Unpacked gunzip(std::string_view packed, std::size_t limit) {
    z_stream stream{};
    constexpr int gzipHeader = 16;
    if (inflateInit2(&stream, MAX_WBITS + gzipHeader) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream.avail_in = static_cast<uInt>(packed.size());
    std::string bytes;
    std::size_t have = 0;
    int status = Z_OK;
    while (status == Z_OK && have < limit) {
        if (have == bytes.size()) bytes.resize((std::min)(limit, 2 * have + (1U << 16U)));
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data() + have);
        stream.avail_out = static_cast<uInt>(bytes.size() - have);
        status = inflate(&stream, Z_NO_FLUSH);
        have = bytes.size() - stream.avail_out;
        // Files that were joined unpack to their contents joined.
        if (status == Z_STREAM_END &&
            packed.substr(packed.size() - stream.avail_in).starts_with(gzipSignature))
            status = inflateReset(&stream);
    }
    bytes.resize(have);
    return {std::move(bytes), status == Z_STREAM_END};
}

}  // namespace haarvest::io::detail
