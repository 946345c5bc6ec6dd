#pragma once

#include <cstddef>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/features/image_feature.hpp>
#include <haarvest/model/feature.hpp>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// A `Patch` without its preparation, which is up to 40 times as large as its pixels: a `FoldedSample`.
template <ImageFeature F>
class BarePatch {
public:
    explicit BarePatch(GrayImage pixels) : pixels_(std::move(pixels)) {}

    [[nodiscard]] GrayView pixels() const { return pixels_; }
    [[nodiscard]] Patch<F> unfolded() const { return Patch<F>(pixels_); }
    operator Patch<F>() const { return unfolded(); }

private:
    GrayImage pixels_;
};

/// A feature whose batch prepares the samples' pixels itself, which it shows by stating its size.
template <class F>
concept BatchesPixels = requires { F::Batch::bytesPerPixel; } && BatchFeature<F, BarePatch<F>>;

/// The smallest sample that `F` trains quickly on.
template <ImageFeature F>
using TrainingPatch = std::conditional_t<BatchesPixels<F>, BarePatch<F>, Patch<F>>;

template <class Sample, class Pixels>
std::vector<Sample> toPatches(std::vector<Pixels> images, Workers& workers) {
    std::vector<std::optional<Sample>> made(images.size());
    workers.forEach(images.size(),
                    [&](std::size_t i, std::size_t /*worker*/) { made[i].emplace(std::move(images[i])); });
    std::vector<Sample> patches;
    patches.reserve(made.size());
    for (std::optional<Sample>& patch : made) patches.push_back(std::move(*patch));
    return patches;
}

}  // namespace haarvest::detail
