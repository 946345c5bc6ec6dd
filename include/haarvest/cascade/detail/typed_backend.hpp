#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/detail/training_backend.hpp>
#include <haarvest/cascade/sample_source.hpp>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/learning/any_updater.hpp>
#include <haarvest/learning/booster.hpp>
#include <haarvest/learning/detail/folded_sample.hpp>
#include <haarvest/model/cascade.hpp>
#include <iterator>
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
    using Unfolded = decltype(detail::unfolded(std::declval<const Sample&>()));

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

    [[nodiscard]] std::vector<double> margins(int stage, const Indices& positives) override {
        Point margins(positives.size());
        forEachOf(positives, [&](std::size_t index, const Unfolded& sample) {
            margins[index] = cascade_[stage].score(sample) - cascade_[stage].passMark();
        });
        return margins;
    }

    [[nodiscard]] std::size_t countAccepted(const Indices& positives) override {
        std::atomic<std::size_t> accepted = 0;
        forEachOf(positives, [&](std::size_t, const Unfolded& sample) {
            if (cascade_.accepts(sample)) ++accepted;
        });
        return accepted;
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
        for (const std::size_t index : positives.heldOut)
            heldOut_.push_back({detail::unfolded(*positives_[index])});
        drafts_.emplace_back();
    }

    std::size_t addTree(bool mirrored, std::span<double> scores) override {
        std::optional<Tree<F>> tree = nextTree(mirrored);
        if (!tree) return 0;
        std::ranges::copy(booster_->scores(), scores.begin());
        const std::span<double> heldOutScores = scores.last(heldOut_.size());
        detail::forEachSample(workers_, heldOut_.size(), [&](std::size_t index) {
            heldOutScores[index] += tree->value(heldOut_[index].sample);
        });
        return drafts_.back().trees.emplace_back(std::move(*tree)).nodes.size();
    }

    std::size_t endDraft(float threshold) override {
        booster_.reset();
        heldOut_.clear();
        drafts_.back().threshold = threshold;
        return drafts_.size() - 1;
    }

    [[nodiscard]] std::vector<Point> usedValues(std::size_t draft, const Indices& positives) override {
        std::vector<Node<F>> nodes;
        for (const Tree<F>& tree : drafts_[draft].trees)
            std::ranges::copy(tree.nodes, std::back_inserter(nodes));
        return coordinates(nodes, positives);
    }

    [[nodiscard]] std::vector<Point> randomValues(std::size_t count, std::uint64_t seed,
                                                  const Indices& positives) override {
        Random random(seed);
        std::vector<Node<F>> nodes;
        while (nodes.size() < count)
            nodes.push_back({pool_[random.below(static_cast<std::size_t>(std::size(pool_)))]});
        return coordinates(nodes, positives);
    }

    int attach(std::size_t draft, int parent) override {
        return cascade_.add(std::move(drafts_[draft]), parent);
    }

    bool notify(CascadeEvent event, const StageReport& stage) override {
        return observer_({event, stage, cascade_});
    }

private:
    struct HeldOut {
        Unfolded sample;
    };

    std::optional<Tree<F>> nextTree([[maybe_unused]] bool mirrored) {
        if constexpr (MirrorablePool<Pool>) {
            if (mirrored) return booster_->stepMirrored();
        }
        return booster_->step();
    }

    void forEachOf(const Indices& positives, FunctionRef<void(std::size_t, const Unfolded&)> visit) {
        detail::forEachSample(workers_, positives.size(), [&](std::size_t index) {
            visit(index, detail::unfolded(*positives_[positives[index]]));
        });
    }

    /// Finite numbers. Category codes have no distances, so the side that they take stands for them.
    static double coordinate(const Node<F>& node, const Unfolded& sample) {
        const auto value = static_cast<double>(node.feature(sample));
        if (detail::categoriesOf(node.feature) != 0) return node.goesLeft(value) ? 0.0 : 1.0;
        return std::isnan(value) ? 0.0 : std::clamp(value, -1e100, 1e100);
    }

    std::vector<Point> coordinates(const std::vector<Node<F>>& nodes, const Indices& positives) {
        std::vector<Point> columns(nodes.size(), Point(positives.size()));
        forEachOf(positives, [&](std::size_t index, const Unfolded& sample) {
            for (std::size_t node = 0; node < nodes.size(); ++node)
                columns[node][index] = coordinate(nodes[node], sample);
        });
        return columns;
    }

    Cascade<F>& cascade_;
    const Pool& pool_;
    std::span<const Sample* const> positives_;
    Source source_;
    const AnyUpdater& updater_;
    Observer observer_;
    Workers workers_;
    std::vector<Sample> negatives_;
    std::vector<HeldOut> heldOut_;
    std::vector<Stage<F>> drafts_;
    std::unique_ptr<Booster<Pool, Sample>> booster_;
};

}  // namespace haarvest::detail
