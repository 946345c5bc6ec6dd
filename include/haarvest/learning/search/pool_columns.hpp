#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/core/geometry.hpp>
#include <haarvest/learning/detail/folded_sample.hpp>
#include <haarvest/learning/search/columns.hpp>
#include <haarvest/model/feature.hpp>
#include <iterator>
#include <limits>
#include <memory>
#include <mutex>
#include <ranges>
#include <span>
#include <type_traits>
#include <unordered_set>
#include <utility>
#include <vector>

namespace haarvest::detail {

template <class Samples>
using SampleOf = std::ranges::range_value_t<const Samples>;

/// The addresses of a range's samples. Only samples that the range makes on demand are copied.
template <class Sample>
class SampleList {
public:
    template <class Samples>
    explicit SampleList(const Samples& samples) {
        if constexpr (std::is_lvalue_reference_v<std::ranges::range_reference_t<const Samples>>) {
            for (const Sample& sample : samples) pointers.push_back(std::addressof(sample));
        } else {
            for (auto&& sample : samples) {
                made_.push_back(std::make_unique<Sample>(std::forward<decltype(sample)>(sample)));
                pointers.push_back(made_.back().get());
            }
        }
    }

    std::vector<const Sample*> pointers;

private:
    std::vector<std::unique_ptr<Sample>> made_;
};

template <class F, class Sample>
struct BatchOf {
    using Type = int;
};

template <class F, class Sample>
    requires BatchFeature<F, Sample>
struct BatchOf<F, Sample> {
    using Type = typename F::Batch;
};

/// The only part of training that is compiled for each type of pool and sample. It borrows both.
template <FeaturePool Pool, class Sample>
class PoolColumns final : public Columns {
    using F = FeatureOf<Pool>;
    using Value = std::remove_cvref_t<std::invoke_result_t<const F&, const Sample&>>;
    static constexpr bool batched = BatchFeature<F, Sample>;
    static constexpr bool bounded =
        requires(const F& feature, const Sample& patch) { feature.fits(patch.pixels().size()); };
    static constexpr bool wide =
        !batched && std::numeric_limits<Value>::digits > std::numeric_limits<float>::digits;

public:
    PoolColumns(const Pool& pool, std::vector<const Sample*> samples, [[maybe_unused]] Workers& workers)
        : Columns({.features = static_cast<std::size_t>(std::size(pool)),
                   .samples = samples.size(),
                   .smooth = SmoothPool<Pool>,
                   .singlePrecision = std::same_as<Value, float>}),
          pool_(pool),
          samples_(std::move(samples)) {
        detail::require(shape().features > 0, "the feature pool is empty");
        detail::require(!samples_.empty(), "there are no samples");
        detail::require(samples_.size() <= std::size_t{1} << 30U, "there are more than 2^30 samples");
        if constexpr (bounded) {
            window_ = samples_[0]->pixels().size();
            for (const Sample* sample : samples_) {
                const Size size = sample->pixels().size();
                detail::require(size == window_, "samples differ in size: ", window_, " and ", size);
            }
        }
        detail::spreadSample(samples_.size(), pilotSize, 0,
                             [&](std::size_t k, std::size_t i) { pilot_[k] = samples_[i]; });
        if constexpr (batched) {
            batches_.resize(blockCount() + 1);
            workers.forEach(batches_.size(), [&](std::size_t block, std::size_t) {
                batches_[block] = std::make_unique<const Batch>(samplesOf(block));
            });
        }
    }

    [[nodiscard]] const Pool& pool() const { return pool_; }

    [[nodiscard]] std::size_t categories([[maybe_unused]] std::size_t feature) const override {
        if constexpr (CategoricalFeature<F>) {
            const std::size_t count = detail::categoriesOf(pool_[feature]);
            detail::require(count <= maxCategories, "feature ", feature, " has ", count,
                            " categories, more than ", maxCategories);
            return count;
        } else {
            return 0;
        }
    }

    void neighbors([[maybe_unused]] std::size_t feature,
                   [[maybe_unused]] std::vector<std::size_t>& out) const override {
        if constexpr (SmoothPool<Pool>) pool_.neighbors(feature, out);
    }

    void blocks(std::span<const std::size_t> features, bool pilotFirst, BlockSink sink) const override {
        std::vector<F> made;
        made.reserve(features.size());
        for (const std::size_t feature : features) made.push_back(fitting(feature));
        std::vector<bool> inDoubles;
        if constexpr (wide) {
            for (const F& feature : made) inDoubles.push_back(needsDoubles(feature));
        }
        alignas(64) std::array<float, blockSize> out{};
        alignas(64) std::array<double, wide ? blockSize : 0> wideOut{};
        for (std::size_t step = pilotFirst ? 0 : 1; step <= blockCount(); ++step) {
            const std::size_t block = step == 0 ? pilotBlock() : step - 1;
            const std::span<const Sample* const> samples = samplesOf(block);
            out.fill(0);
            wideOut.fill(0);
            for (std::size_t position = 0; position < made.size(); ++position) {
                const F& feature = made[position];
                if constexpr (batched) {
                    feature.evaluate(*batches_[block], std::span<float>(out.data(), samples.size()));
                } else if (wide && inDoubles[position]) {
                    for (std::size_t i = 0; i < samples.size(); ++i) {
                        wideOut[i] = static_cast<double>(feature(*samples[i]));
                    }
                    if (std::ranges::any_of(wideOut, mayBeRounded)) checkRounding(features[position]);
                    sink(position, block, {.doubles = wideOut.data()});
                    continue;
                } else {
                    for (std::size_t i = 0; i < samples.size(); ++i) {
                        out[i] = static_cast<float>(feature(*samples[i]));
                    }
                }
                sink(position, block, {.floats = out.data()});
            }
        }
    }

    void values(std::size_t feature, std::span<const SampleIndex> samples,
                std::span<double> column) const override {
        valuesOf(fitting(feature), samples, column);
        if (std::ranges::any_of(samples, [&](SampleIndex i) { return mayBeRounded(column[i]); }))
            checkRounding(feature);
    }

    /// As `values`, for a feature that need not be in the pool.
    void valuesOf(const F& feature, std::span<const SampleIndex> samples, std::span<double> column) const {
        if constexpr (batched) {
            if (FoldedSample<Sample> || samples.size() > samples_.size() / 16) {
                alignas(64) std::array<float, blockSize> out{};
                for (std::size_t block = 0; block < blockCount(); ++block) {
                    const std::span<float> values(out.data(), samplesOf(block).size());
                    feature.evaluate(*batches_[block], values);
                    std::ranges::copy(values, column.subspan(block * blockSize).begin());
                }
                return;
            }
        }
        for (const SampleIndex i : samples) column[i] = static_cast<double>(feature(*samples_[i]));
    }

private:
    using Batch = typename BatchOf<F, Sample>::Type;

    /// The feature at `index`, unless it would read outside the samples.
    [[nodiscard]] F fitting(std::size_t index) const {
        F feature = pool_[index];
        if constexpr (bounded) {
            detail::require(feature.fits(window_), "feature ", index, " does not fit the ", window_,
                            " samples; make the pool for that window");
        }
        return feature;
    }

    /// Floats will do for categories and for small integers, which are much faster to code so.
    [[nodiscard]] bool needsDoubles(const F& feature) const {
        const auto isLarge = [&](const Sample* sample) {
            return std::abs(static_cast<double>(feature(*sample))) > 0x1p23;
        };
        return detail::categoriesOf(feature) == 0 &&
               (!std::integral<Value> || std::ranges::any_of(pilot_, isLarge));
    }

    [[nodiscard]] static bool mayBeRounded(double value) {
        return std::numeric_limits<Value>::digits > std::numeric_limits<double>::digits &&
               (!std::integral<Value> || std::abs(value) >= 0x1p53);
    }

    /// Thresholds are doubles. Refuses a feature of which they could not part one value in a hundred from the
    /// next, rather than learn nothing from it.
    void checkRounding([[maybe_unused]] std::size_t index) const {
        if constexpr (std::numeric_limits<Value>::digits > std::numeric_limits<double>::digits) {
            const std::lock_guard lock(mutex_);
            if (checked_.contains(index)) return;
            const F feature = pool_[index];
            std::vector<Value> values;
            values.reserve(samples_.size());
            for (const Sample* sample : samples_) values.push_back(feature(*sample));
            std::erase_if(values, [](Value value) { return detail::isNaN(static_cast<double>(value)); });
            std::ranges::sort(values);
            values.erase(std::unique(values.begin(), values.end()), values.end());
            const std::size_t lost = std::ranges::unique(values, {}, [](Value value) {
                                         return static_cast<double>(value);
                                     }).size();
            detail::require(100 * lost < values.size() || lost == 0, "feature ", index,
                            " has values that a threshold, which is a double, cannot tell apart; subtract "
                            "their common offset");
            checked_.insert(index);
        }
    }

    [[nodiscard]] std::span<const Sample* const> samplesOf(std::size_t block) const {
        if (block == pilotBlock()) return pilot_;
        const std::size_t first = block * blockSize;
        return {samples_.data() + first, (std::min)(blockSize, samples_.size() - first)};
    }

    const Pool& pool_;
    std::vector<const Sample*> samples_;
    Size window_;
    std::array<const Sample*, pilotSize> pilot_{};
    std::vector<std::unique_ptr<const Batch>> batches_;
    mutable std::mutex mutex_;
    mutable std::unordered_set<std::size_t> checked_;
};

}  // namespace haarvest::detail
