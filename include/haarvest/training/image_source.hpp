#pragma once

#include <concepts>
#include <cstddef>
#include <haarvest/imaging/image_view.hpp>
#include <iterator>

namespace haarvest {

/// Pictures by index: a `std::vector` of `GrayImage`, `cv::Mat` or views, or a type whose `[]` loads or draws
/// one. Grey features see it in grey. `[]` may be called concurrently, and gives the same picture each time.
/// An optional `imageSize(index)` spares a load when only the size is needed. A source whose `[]` gives grey
/// may have a `color(index)` for colour features. With a `path(index)`, reports name the files.
template <class S>
concept ImageSource = requires(const S& source, std::size_t index) {
    { std::size(source) } -> std::convertible_to<std::size_t>;
    { source[index] } -> std::convertible_to<ImageView>;
};

}  // namespace haarvest
