#pragma once

#include <haarvest/features/image_feature.hpp>
#include <haarvest/model/feature.hpp>
#include <type_traits>
#include <utility>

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

}  // namespace haarvest::detail
