#pragma once

#include <cstddef>
#include <filesystem>
#include <haarvest/io/image_file.hpp>
#include <utility>
#include <vector>

namespace haarvest::io {

/// An `ImageSource` that reads a file each time that a picture is asked for. Const use is thread-safe.
class ImageFiles {
public:
    ImageFiles() = default;

    explicit ImageFiles(const std::vector<std::filesystem::path>& paths) {
        for (const std::filesystem::path& path : paths) add(path);
    }

    /// Give the picture's size if it is known, to spare `imageSize` a look at the file.
    void add(std::filesystem::path path, Size size = {}) { files_.emplace_back(std::move(path), size); }

    [[nodiscard]] std::size_t size() const { return files_.size(); }
    [[nodiscard]] bool empty() const { return files_.empty(); }
    [[nodiscard]] const std::filesystem::path& path(std::size_t index) const { return files_[index].first; }
    [[nodiscard]] GrayImage operator[](std::size_t index) const { return io::readImage(path(index)); }
    [[nodiscard]] Image color(std::size_t index) const { return io::readColorImage(path(index)); }

    [[nodiscard]] Size imageSize(std::size_t index) const {
        const Size known = files_[index].second;
        return known.empty() ? io::readImageSize(path(index)) : known;
    }

private:
    std::vector<std::pair<std::filesystem::path, Size>> files_;
};

}  // namespace haarvest::io
