#pragma once

namespace haarvest::detail {

/// A sample that is held in a small form, and so costs much more than a feature each time that one is called
/// on it. Training reads it through batches, or unfolds it once for many calls.
template <class Sample>
concept FoldedSample = requires(const Sample& sample) { sample.unfolded(); };

/// What to call many features on.
template <class Sample>
[[nodiscard]] decltype(auto) unfolded(const Sample& sample) {
    if constexpr (FoldedSample<Sample>) {
        return sample.unfolded();
    } else {
        return sample;  // NOLINT(bugprone-return-const-ref-from-parameter): it stands in for its argument
    }
}

}  // namespace haarvest::detail
