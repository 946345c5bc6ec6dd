#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/lifetime.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/core/geometry.hpp>
#include <vector>

namespace haarvest {

/// The most pixels that an image may have.
inline constexpr std::int64_t maxImagePixels = std::int64_t{1} << 28;

namespace detail {

inline void requireImageSize(Size size) {
    detail::require(size.width >= 0 && size.height >= 0 && size.area() <= maxImagePixels, "an image of ",
                    size.width, "x", size.height, " is outside the limit of ", maxImagePixels, " pixels");
}

}  // namespace detail

/// Borrowed 8-bit grey pixels. `stride` is the distance between rows in bytes, and may be negative.
struct GrayView {
    const std::uint8_t* data = nullptr;
    int width = 0;
    int height = 0;
    std::ptrdiff_t stride = width;

    [[nodiscard]] constexpr Size size() const { return {width, height}; }
    [[nodiscard]] constexpr const std::uint8_t* row(int y) const { return data + y * stride; }
    [[nodiscard]] constexpr std::uint8_t operator()(int x, int y) const { return row(y)[x]; }

    /// `region` must lie inside the view.
    [[nodiscard]] constexpr GrayView crop(Rect region) const {
        return {row(region.y) + region.x, region.width, region.height, stride};
    }
};

/// Owned 8-bit grey pixels, row after row with no padding.
class GrayImage {
public:
    GrayImage() = default;

    explicit GrayImage(Size size, std::uint8_t fill = 0) {
        reshape(size);
        std::fill(pixels_.begin(), pixels_.end(), fill);
    }

    explicit GrayImage(GrayView view) {
        reshape(view.size());
        for (int y = 0; y < view.height; ++y) std::copy_n(view.row(y), view.width, row(y));
    }

    /// Changes the size and leaves the pixels unspecified. Allocates only to grow.
    void reshape(Size size) {
        detail::requireImageSize(size);
        pixels_.resize(static_cast<std::size_t>(size.area()));
        size_ = size;
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }
    [[nodiscard]] std::uint8_t* row(int y) { return pixels_.data() + std::ptrdiff_t{y} * size_.width; }
    [[nodiscard]] const std::uint8_t* row(int y) const { return view().row(y); }
    [[nodiscard]] std::uint8_t& operator()(int x, int y) { return row(y)[x]; }
    [[nodiscard]] std::uint8_t operator()(int x, int y) const { return row(y)[x]; }

    [[nodiscard]] GrayView view() const& { return {pixels_.data(), size_.width, size_.height}; }
    [[nodiscard]] GrayView view() const&& = delete;
    /// A temporary converts too, so that it can be an argument. Do not keep such a view.
    operator GrayView() const HAARVEST_BORROWED { return view(); }

    friend bool operator==(const GrayImage&, const GrayImage&) = default;

private:
    Size size_;
    std::vector<std::uint8_t> pixels_;
};

}  // namespace haarvest
