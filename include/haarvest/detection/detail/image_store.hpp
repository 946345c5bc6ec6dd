#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/image_source.hpp>
#include <haarvest/imaging/image.hpp>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// An `ImageSource` of any type. It borrows an lvalue, and keeps an rvalue, which its copies share.
class AnyImages {
public:
    AnyImages() = default;

    template <ImageSource Source>
    AnyImages(const Source& source)
        : count_(std::size(source)), view_([&source](std::size_t index, GrayImage& loaded) -> GrayView {
              using Result = decltype(source[index]);
              if constexpr (std::is_reference_v<Result> || std::is_same_v<Result, GrayView>) {
                  return detail::grayOf(source[index], loaded);
              } else if constexpr (std::is_same_v<Result, GrayImage>) {
                  return loaded = source[index];
              } else {
                  return loaded = haarvest::toGray(source[index]);
              }
          }) {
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

    /// The picture's size if the source can tell it without loading, else `Size{}`.
    [[nodiscard]] Size knownSize(std::size_t index) const { return size_ ? size_(index) : Size{}; }

private:
    std::size_t count_ = 0;
    View view_;
    std::function<Size(std::size_t)> size_;
    std::shared_ptr<const void> kept_;
};

/// Keeps the pictures that are loaded first until its budget is spent, and streams the others. Mining reads
/// them in cycles, where evicting would only lose. Different pictures may be asked for concurrently.
class ImageStore {
public:
    ImageStore(AnyImages images, std::size_t budget)
        : images_(std::move(images)), kept_(images_.size()), budget_(budget) {}

    [[nodiscard]] bool isStreaming() const { return asked_ > budget_; }

    /// The view lives until `spare` changes.
    [[nodiscard]] GrayView view(std::size_t index, GrayImage& spare) {
        if (!kept_[index].size().empty()) return kept_[index];
        spare = {};
        const GrayView view = images_.view(index, spare);
        const std::size_t total = asked_ += static_cast<std::size_t>(spare.size().area());
        if (total > budget_) return view;
        kept_[index] = std::exchange(spare, {});
        return view;
    }

    [[nodiscard]] std::vector<Size> sizes(Workers& workers) {
        std::vector<Size> all(images_.size());
        workers.forEach(all.size(), [&](std::size_t index, std::size_t /*worker*/) {
            all[index] = images_.knownSize(index);
            GrayImage spare;
            if (all[index].empty()) all[index] = view(index, spare).size();
        });
        return all;
    }

private:
    AnyImages images_;
    std::vector<GrayImage> kept_;
    std::size_t budget_;
    std::atomic<std::size_t> asked_ = 0;
};

}  // namespace haarvest::detail
