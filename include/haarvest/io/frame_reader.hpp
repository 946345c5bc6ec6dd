#pragma once

#include <filesystem>
#include <haarvest/core/detail/compiled.hpp>
#include <haarvest/io/image_file.hpp>
#include <memory>

namespace haarvest::io {
namespace detail {
class FrameStream;
}  // namespace detail

/// Reads video one frame at a time: PNM pictures that follow each other, or YUV4MPEG2, as ffmpeg writes them
/// with `-f image2pipe -c:v ppm` or `-f yuv4mpegpipe`. It holds one frame, and never waits for a byte of the
/// next. One picture in any other format is a stream of one frame.
class FrameReader {
public:
    /// A file or a pipe; "-" is standard input.
    HAARVEST_DECL explicit FrameReader(const std::filesystem::path& path, const ImageOptions& options = {});
    HAARVEST_DECL FrameReader(FrameReader&& other) noexcept;
    HAARVEST_DECL FrameReader& operator=(FrameReader&& other) noexcept;
    HAARVEST_DECL ~FrameReader();

    /// Whether `path` is "-", a pipe, a Y4M file, or a file of several binary PNM pictures.
    [[nodiscard]] HAARVEST_DECL static bool isStream(const std::filesystem::path& path);

    /// Waits for the next frame; false at the end. Throws `Error` if the stream is empty or damaged, or ends
    /// inside a frame.
    HAARVEST_DECL bool next();

    /// False if the stream has turned out to be one picture in another format.
    [[nodiscard]] HAARVEST_DECL bool isVideo() const;

    /// The frame, as `readImage` would give it. The view lasts until `next` is called again.
    [[nodiscard]] HAARVEST_DECL GrayView gray();

    /// The same, as `readColorImage` would give it.
    [[nodiscard]] HAARVEST_DECL ImageView color();

private:
    std::unique_ptr<detail::FrameStream> stream_;
};

}  // namespace haarvest::io

#ifndef HAARVEST_COMPILED
#include <haarvest/io/frame_reader.ipp>
#endif
