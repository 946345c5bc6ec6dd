#pragma once

#include <filesystem>
#include <haarvest/io/frame_reader.hpp>
#include <haarvest/io/images/frame_stream.hpp>
#include <memory>

namespace haarvest::io {

HAARVEST_DECL FrameReader::FrameReader(const std::filesystem::path& path, const ImageOptions& options)
    : stream_(std::make_unique<detail::FrameStream>(path, options)) {}

HAARVEST_DECL FrameReader::FrameReader(FrameReader&& other) noexcept = default;
HAARVEST_DECL FrameReader& FrameReader::operator=(FrameReader&& other) noexcept = default;
HAARVEST_DECL FrameReader::~FrameReader() = default;

HAARVEST_DECL bool FrameReader::isStream(const std::filesystem::path& path) {
    return detail::FrameStream::isStream(path);
}

HAARVEST_DECL bool FrameReader::next() {
    return stream_->next();
}

HAARVEST_DECL bool FrameReader::isVideo() const {
    return stream_->isVideo();
}

HAARVEST_DECL GrayView FrameReader::gray() {
    return stream_->gray();
}

HAARVEST_DECL ImageView FrameReader::color() {
    return stream_->color();
}

}  // namespace haarvest::io
