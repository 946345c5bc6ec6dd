#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image_feature.hpp>

namespace haarvest::detail {

/// What one training sample takes: its pixels, their preparation, and its place in a batch.
template <ImageFeature F>
[[nodiscard]] constexpr std::size_t bytesPerSample(Size window) {
    std::size_t perPixel = 1;
    if constexpr (requires { PreparationOf<F>::bytesPerPixel; }) perPixel += PreparationOf<F>::bytesPerPixel;
    if constexpr (requires { typename F::Batch; }) perPixel += (std::min)(perPixel, std::size_t{8});
    return 512 + perPixel * static_cast<std::size_t>(Size{window.width + 1, window.height + 1}.area());
}

/// How a budget is spent. Samples must be held; what is left goes to caches, whose sizes change only the
/// speed.
struct MemoryShares {
    std::size_t pictures = 0;
    std::size_t search = 0;

    MemoryShares(std::size_t budget, std::size_t samples, std::size_t allPictures) {
        // The reserve is for mining's survivors, pictures in flight and the allocator's slack.
        const std::size_t spoken = samples + samples / 4 + budget / 8;
        const std::size_t spare = budget - (std::min)(budget, spoken);
        pictures = (std::min)(allPictures, spare / 3 * 2);
        search = spare - pictures;
    }
};

/// The pixels of all pictures, or the most there can be if a size is not known.
template <class Images>
[[nodiscard]] std::size_t pixelsOf(const Images& pictures) {
    std::size_t total = 0;
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        if (pictures.knownSize(index).empty()) return ~std::size_t{0};
        total += static_cast<std::size_t>(pictures.knownSize(index).area());
    }
    return total;
}

}  // namespace haarvest::detail
