#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/geometry.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/training/detail/bare_patch.hpp>
#include <haarvest/training/mining/tile_order.hpp>

namespace haarvest::detail {

/// The samples that a training has in hand at once.
struct SampleCounts {
    std::size_t fitted = 0;  ///< positives
    std::size_t negatives = 0;
    std::size_t heldOut = 0;
    std::size_t waiting = 0;  ///< for later stages
};

/// The most that the samples take: pixels, preparations, batches, and what mining and boosting keep of each.
template <ImageFeature F>
[[nodiscard]] constexpr std::size_t sampleBytes(Size window, SampleCounts counts) {
    const auto entries = static_cast<std::size_t>(Size{window.width + 1, window.height + 1}.area());
    std::size_t prepared = 0;
    if constexpr (requires { PreparationOf<F>::bytesPerPixel; }) prepared = PreparationOf<F>::bytesPerPixel;
    std::size_t batched = 0;
    if constexpr (BatchesPixels<F>) {
        batched = F::Batch::bytesPerPixel;
    } else if constexpr (requires { typename F::Batch; }) {
        batched = (std::min)(1 + prepared, std::size_t{8});
    }
    const std::size_t boosted = counts.fitted + counts.negatives;
    const std::size_t all = boosted + counts.heldOut + counts.waiting;
    return all * (256 + entries) + (BatchesPixels<F> ? counts.heldOut : all) * prepared * entries +
           boosted * (256 + batched * entries) + counts.negatives * Tile::mostBytes(window) / Tile::variety;
}

/// How a budget is spent. Samples must be held; what is left goes to caches, whose sizes change only the
/// speed.
struct MemoryShares {
    std::size_t pictures = 0;
    std::size_t search = 0;

    MemoryShares(std::size_t budget, std::size_t samples, std::size_t allPictures) {
        const std::size_t spare = budget - (std::min)(budget, samples + samples / 8 + budget / 8);
        pictures = (std::min)(allPictures, spare / 3 * 2);
        search = spare - pictures;
    }

    /// The least budget that holds these samples and the reserve for pictures in flight and the allocator's
    /// slack.
    [[nodiscard]] static constexpr std::size_t leastFor(std::size_t samples) { return samples / 7 * 9; }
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
