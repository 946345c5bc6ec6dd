#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest {

/// A small value that gives a number for a sample. Calls are pure and may be concurrent.
template <class F, class Sample>
concept Feature = std::copyable<F> &&
                  std::is_arithmetic_v<std::remove_cvref_t<std::invoke_result_t<const F&, const Sample&>>>;

inline constexpr std::size_t maxCategories = 256;

/// A feature whose values are unordered codes from 0 to `categories() - 1`, at most `maxCategories` of them.
/// It is split by a subset instead of a threshold. A count of 0 means that this one is ordered after all.
template <class F>
concept CategoricalFeature = requires(const F& feature) {
    { feature.categories() } -> std::convertible_to<std::size_t>;
};

/// A feature that is faster on many samples at once. `F::Batch` is built from some hundreds of samples, which
/// outlive it, and may copy them into any layout. `evaluate` writes one value for each, equal to the single
/// call's. A batch is read by several threads at once.
template <class F, class Sample>
concept BatchFeature =
    Feature<F, Sample> && std::constructible_from<typename F::Batch, std::span<const Sample* const>> &&
    requires(const F& feature, const typename F::Batch& batch, std::span<float> values) {
        feature.evaluate(batch, values);
    };

/// The features to choose from: a `std::vector` of them, or a lazy type that makes each on demand.
template <class P>
concept FeaturePool = requires(const P& pool, std::size_t index) {
    { std::size(pool) } -> std::convertible_to<std::size_t>;
    requires std::copyable<std::remove_cvref_t<decltype(pool[index])>>;
};

template <FeaturePool P>
using FeatureOf = std::remove_cvref_t<decltype(std::declval<const P&>()[std::size_t{}])>;

/// A pool in which similar features score alike. `neighbors` appends the indices of a few features that are a
/// small step from the one at `index`, so that a search can sample the pool and climb from its best finds.
template <class P>
concept SmoothPool =
    FeaturePool<P> &&
    requires(const P& pool, std::size_t index, std::vector<std::size_t>& out) { pool.neighbors(index, out); };

/// A pool that knows each feature's mirror image, which need not be in the pool. The pool does the mirroring
/// because it knows the window.
template <class P>
concept MirrorablePool = FeaturePool<P> && requires(const P& pool, const FeatureOf<P>& feature) {
    { pool.mirrored(feature) } -> std::convertible_to<FeatureOf<P>>;
};

namespace detail {

/// 0 for an ordered feature.
template <class F>
[[nodiscard]] constexpr std::size_t categoriesOf([[maybe_unused]] const F& feature) {
    if constexpr (CategoricalFeature<F>) {
        return static_cast<std::size_t>(feature.categories());
    } else {
        return 0;
    }
}

}  // namespace detail
}  // namespace haarvest
