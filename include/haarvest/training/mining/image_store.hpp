#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/imaging/planes.hpp>
#include <haarvest/training/image_source.hpp>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// As `grayOf`, but a 16-bit picture is spread over 8 bits, which is enough to tell pictures apart.
[[nodiscard]] inline GrayView glanceAt(ImageView image, GrayImage& buffer) {
    if (image.format() != PixelFormat::gray16) return detail::grayOf(image, buffer);
    const Planes planes(image, DepthView::planes);
    const DepthView depth{planes.view()};
    buffer.reshape(image.size());
    int most = 1;
    for (const bool writes : {false, true}) {
        for (int y = 0; y < buffer.height(); ++y) {
            for (int x = 0; x < buffer.width(); ++x) {
                if (writes) buffer(x, y) = static_cast<std::uint8_t>(depth(x, y) * 255 / most);
                most = (std::max)(most, int{depth(x, y)});
            }
        }
    }
    return buffer;
}

/// An `ImageSource` of any type. It borrows an lvalue, and keeps an rvalue, which its copies share.
class AnyImages {
public:
    AnyImages() = default;

    template <ImageSource Source>
    AnyImages(const Source& source)
        : count_(std::size(source)), view_([&source](std::size_t index, GrayImage& loaded) -> GrayView {
              using Result = decltype(source[index]);
              if constexpr (std::is_reference_v<Result> || std::is_same_v<Result, GrayView>) {
                  return detail::glanceAt(source[index], loaded);
              } else if constexpr (std::is_same_v<Result, GrayImage>) {
                  return loaded = source[index];
              } else {
                  GrayImage converted;
                  return loaded = GrayImage(detail::glanceAt(source[index], converted));
              }
          }) {
        color_ = [&source](std::size_t index, Image& loaded) -> ImageView {
            if constexpr (requires { Image{source.color(index)}; }) {
                return loaded = Image{source.color(index)};
            } else if constexpr (std::is_reference_v<decltype(source[index])>) {
                return source[index];
            } else {
                return loaded = Image(source[index]);
            }
        };
        if constexpr (requires { source.path(count_).string(); })
            name_ = [&source](std::size_t index) { return source.path(index).string(); };
        if constexpr (requires { Size{source.imageSize(count_)}; }) {
            size_ = [&source](std::size_t index) { return source.imageSize(index); };
        }
    }

    template <ImageSource Source>
        requires(!std::is_reference_v<Source>)
    AnyImages(Source&& source) {
        const auto kept = std::make_shared<const Source>(std::forward<Source>(source));
        *this = AnyImages(*kept);
        kept_ = kept;
    }

    using View = std::function<GrayView(std::size_t, GrayImage&)>;

    AnyImages(std::size_t count, View view, std::function<Size(std::size_t)> sizeOf)
        : count_(count), view_(std::move(view)), size_(std::move(sizeOf)) {}

    [[nodiscard]] std::size_t size() const { return count_; }

    /// Puts the picture in `loaded` unless the source holds it.
    [[nodiscard]] GrayView view(std::size_t index, GrayImage& loaded) const { return view_(index, loaded); }

    /// The same, with any colours that the source has.
    [[nodiscard]] ImageView color(std::size_t index, Image& loaded) const {
        if (color_) return color_(index, loaded);
        GrayImage gray;
        return loaded = Image(view(index, gray));
    }

    /// The picture's size if the source can tell it without loading, else `Size{}`.
    [[nodiscard]] Size knownSize(std::size_t index) const { return size_ ? size_(index) : Size{}; }

    /// The picture's file if the source has a `path(index)`, else nothing.
    [[nodiscard]] std::string name(std::size_t index) const { return name_ ? name_(index) : ""; }

private:
    std::size_t count_ = 0;
    View view_;
    std::function<ImageView(std::size_t, Image&)> color_;
    std::function<Size(std::size_t)> size_;
    std::function<std::string(std::size_t)> name_;
    std::shared_ptr<const void> kept_;
};

/// Keeps the pictures that are loaded first until its budget is spent, and streams the others. Mining reads
/// them in cycles, where evicting would only lose. Different pictures may be asked for concurrently.
class ImageStore {
public:
    ImageStore(AnyImages images, std::size_t budget)
        : images_(std::move(images)), kept_(images_.size()), budget_(budget), spare_(budget / 3) {}

    /// The view lives until `spare` changes.
    [[nodiscard]] GrayView view(std::size_t index, GrayImage& spare) {
        if (!kept_[index].size().empty()) return kept_[index];
        spare = {};
        const GrayView view = images_.view(index, spare);
        const auto bytes = static_cast<std::size_t>(spare.size().area());
        if (bytes > 0) loads_ = true;
        const std::size_t total = held_ += bytes;
        if (total <= budget_ - spare_) {
            kept_[index] = std::exchange(spare, {});
        } else {
            held_ -= bytes;
        }
        return view;
    }

    /// The size of each picture. It also settles `streamedPixels` and `spareBytes`.
    [[nodiscard]] std::vector<Size> survey(Workers& workers) {
        std::vector<Size> all(images_.size());
        workers.forEach(all.size(), [&](std::size_t index, std::size_t /*worker*/) {
            all[index] = images_.knownSize(index);
            GrayImage spare;
            // The first shows whether the source has to load its pictures.
            if (all[index].empty() || index == 0) all[index] = view(index, spare).size();
        });
        std::uint64_t total = 0;
        for (const Size size : all) total += static_cast<std::uint64_t>(size.area());
        if (total <= budget_) spare_ = 0;
        if (total > budget_ && loads_) streamed_ = total - (budget_ - spare_);
        return all;
    }

    [[nodiscard]] std::uint64_t streamedPixels() const { return streamed_; }
    /// The part of the budget that is left to the caller when the pictures do not fit anyway.
    [[nodiscard]] std::size_t spareBytes() const { return spare_; }

private:
    AnyImages images_;
    std::vector<GrayImage> kept_;
    std::size_t budget_;
    std::size_t spare_;
    std::uint64_t streamed_ = 0;
    std::atomic<std::size_t> held_ = 0;
    std::atomic<bool> loads_ = false;
};

}  // namespace haarvest::detail
