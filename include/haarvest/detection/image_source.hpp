#pragma once

#include <concepts>
#include <cstddef>
#include <haarvest/imaging/image.hpp>
#include <iterator>

namespace haarvest {

/// Pictures by index: a `std::vector` of `GrayImage` or `GrayView`, or a type whose `[]` loads or draws a
/// `GrayImage`. `[]` may be called concurrently, and gives the same picture each time.
/// An optional `imageSize(index)` spares a load when only the size is needed.
template <class S>
concept ImageSource = requires(const S& source, std::size_t index) {
    { std::size(source) } -> std::convertible_to<std::size_t>;
    { source[index] } -> std::convertible_to<GrayView>;
};

}  // namespace haarvest
