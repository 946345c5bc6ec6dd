#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/cascade.hpp>
#include <haarvest/cascade/detail/training_backend.hpp>
#include <haarvest/cascade/sample_source.hpp>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/detail/booster.hpp>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Calls `body(index)` for each index below `count`, in blocks that are worth a thread.
inline void forEachSample(Workers& workers, std::size_t count, FunctionRef<void(std::size_t)> body) {
    constexpr std::size_t perBlock = 256;
    workers.forEach((count + perBlock - 1) / perBlock, [&](std::size_t block, std::size_t) {
        const std::size_t end = (std::min)((block + 1) * perBlock, count);
        for (std::size_t index = block * perBlock; index < end; ++index) body(index);
    });
}

[[nodiscard]] inline Indices filtered(Workers& workers, const Indices& items,
                                      FunctionRef<bool(std::size_t)> keeps) {
    std::vector<std::uint8_t> verdicts(items.size());
    detail::forEachSample(workers, items.size(),
                          [&](std::size_t index) { verdicts[index] = keeps(items[index]) ? 1 : 0; });
    Indices kept;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (verdicts[index] != 0) kept.push_back(items[index]);
    }
    return kept;
}

[[nodiscard]] inline BoostOptions boostOptionsOf(const StageOptions& stage, std::uint64_t seed,
                                                 Threads threads) {
    SearchOptions search = stage.search;
    search.seed = detail::mix(seed, search.seed);
    return {.maxSplits = stage.maxSplits,
            .maxDepth = stage.maxDepth,
            .shrinkage = stage.shrinkage,
            .trimming = stage.trimming,
            .minLeafWeight = stage.minLeafWeight,
            .start = stage.start,
            .rules = stage.rules,
            .search = search,
            .threads = threads};
}

/// The backend for one type of pool and of sample, whatever the updater, source and observer. It borrows all.
template <class Pool, class Sample>
class TypedBackend final : public TrainingBackend {
    using F = FeatureOf<Pool>;

public:
    using Source = FunctionRef<Mined<Sample>(int leaf, std::size_t wanted, Threads threads)>;
    using Observer = FunctionRef<bool(const CascadeProgress<F>&)>;

    TypedBackend(Cascade<F>& cascade, const Pool& pool, std::span<const Sample* const> positives,
                 Source source, const AnyUpdater& updater, Observer observer, Threads threads)
        : cascade_(cascade),
          pool_(pool),
          positives_(positives),
          source_(source),
          updater_(updater),
          observer_(observer),
          workers_(threads) {}

    [[nodiscard]] const StageLinks& links() const override { return cascade_; }

    [[nodiscard]] Indices passing(int stage, const Indices& positives) override {
        return detail::filtered(workers_, positives, [&](std::size_t index) {
            return cascade_[stage].passes(*positives_[index]);
        });
    }

    [[nodiscard]] Indices accepted(const Indices& positives) override {
        return detail::filtered(workers_, positives,
                                [&](std::size_t index) { return cascade_.accepts(*positives_[index]); });
    }

    Negatives mine(int leaf, std::size_t wanted) override {
        negatives_.clear();
        Mined<Sample> mined = source_(leaf, wanted, workers_);
        negatives_ = std::move(mined.samples);
        return {negatives_.size(), mined.passRate};
    }

    void beginDraft(const PositiveSet& positives, const StageOptions& options, std::uint64_t seed) override {
        std::vector<const Sample*> samples;
        samples.reserve(positives.fitted.size() + negatives_.size());
        for (const std::size_t index : positives.fitted) samples.push_back(positives_[index]);
        std::vector<int> labels(samples.size(), 1);
        for (const Sample& negative : negatives_) samples.push_back(std::addressof(negative));
        labels.resize(samples.size(), 0);
        booster_ = std::make_unique<Booster<Pool, Sample>>(pool_, std::move(samples), labels, updater_,
                                                           detail::boostOptionsOf(options, seed, workers_));
        heldOut_ = positives.heldOut;
        drafts_.emplace_back();
    }

    std::size_t addTree(bool mirrored, std::span<double> scores) override {
        std::optional<Tree<F>> tree = nextTree(mirrored);
        if (!tree) return 0;
        std::ranges::copy(booster_->scores(), scores.begin());
        const std::span<double> heldOutScores = scores.last(heldOut_.size());
        detail::forEachSample(workers_, heldOut_.size(), [&](std::size_t index) {
            heldOutScores[index] += tree->value(*positives_[heldOut_[index]]);
        });
        return drafts_.back().trees.emplace_back(std::move(*tree)).nodes.size();
    }

    std::size_t endDraft(float threshold) override {
        booster_.reset();
        drafts_.back().threshold = threshold;
        return drafts_.size() - 1;
    }

    [[nodiscard]] std::vector<Point> featureValues(std::size_t draft, const Indices& positives) override {
        std::vector<Point> columns;
        for (const Tree<F>& tree : drafts_[draft].trees) {
            for (const Node<F>& node : tree.nodes) {
                Point& column = columns.emplace_back(positives.size());
                detail::forEachSample(workers_, positives.size(), [&](std::size_t index) {
                    column[index] =
                        coordinate(node, static_cast<double>(node.feature(*positives_[positives[index]])));
                });
            }
        }
        return columns;
    }

    int attach(std::size_t draft, int parent) override {
        return cascade_.add(std::move(drafts_[draft]), parent);
    }

    bool notify(CascadeEvent event, const StageReport& stage) override {
        return observer_({event, stage, cascade_});
    }

private:
    std::optional<Tree<F>> nextTree([[maybe_unused]] bool mirrored) {
        if constexpr (MirrorablePool<Pool>) {
            if (mirrored) return booster_->stepMirrored();
        }
        return booster_->step();
    }

    /// A finite number. Category codes have no distances, so the side that they take stands for them.
    static double coordinate(const Node<F>& node, double value) {
        if (detail::categoriesOf(node.feature) != 0) return node.goesLeft(value) ? 0 : 1;
        return std::isnan(value) ? 0 : std::clamp(value, -1e100, 1e100);
    }

    Cascade<F>& cascade_;
    const Pool& pool_;
    std::span<const Sample* const> positives_;
    Source source_;
    const AnyUpdater& updater_;
    Observer observer_;
    Workers workers_;
    std::vector<Sample> negatives_;
    Indices heldOut_;
    std::vector<Stage<F>> drafts_;
    std::unique_ptr<Booster<Pool, Sample>> booster_;
};

}  // namespace haarvest::detail
