#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/lifetime.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image_view.hpp>
#include <vector>

namespace haarvest {

/// Owned 8-bit pixels in any `PixelFormat`, row after row with no padding.
class Image {
public:
    Image() = default;

    /// All bytes are 0.
    Image(Size size, PixelFormat format) : size_(size), format_(format) {
        detail::requireImageSize(size);
        bytes_.resize(static_cast<std::size_t>(stride() * size.height));
    }

    explicit Image(ImageView view) : Image(view.size(), view.format()) {
        for (int y = 0; y < size_.height; ++y) std::copy_n(view.row(y), stride(), row(y));
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] PixelFormat format() const { return format_; }
    [[nodiscard]] std::ptrdiff_t stride() const {
        return std::ptrdiff_t{size_.width} * detail::bytesPerPixel(format_);
    }
    [[nodiscard]] std::uint8_t* row(int y) { return bytes_.data() + y * stride(); }
    [[nodiscard]] const std::uint8_t* row(int y) const { return bytes_.data() + y * stride(); }

    [[nodiscard]] ImageView view() const& { return {bytes_.data(), size_, format_}; }
    [[nodiscard]] ImageView view() const&& = delete;
    /// A temporary converts too, so that it can be an argument. Do not keep such a view.
    operator ImageView() const HAARVEST_BORROWED { return view(); }

    friend bool operator==(const Image&, const Image&) = default;

private:
    Size size_;
    PixelFormat format_ = PixelFormat::gray;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace haarvest
