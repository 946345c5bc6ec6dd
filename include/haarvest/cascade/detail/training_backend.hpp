#pragma once

#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/branching/k_means.hpp>
#include <haarvest/cascade/options.hpp>
#include <haarvest/cascade/report.hpp>
#include <haarvest/model/detail/stage_links.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

using Indices = std::vector<std::size_t>;

/// Some of the caller's positives, by index.
struct PositiveSet {
    Indices fitted;
    Indices heldOut;
};

/// All that the cascade trainer does with features and samples. Behind it is the only code that is compiled
/// for each of their types. A draft is a stage that has not joined the cascade; drafts are known by number.
class TrainingBackend {
public:
    struct Negatives {
        std::size_t count = 0;
        double passRate = 0;
    };

    TrainingBackend() = default;
    TrainingBackend(const TrainingBackend&) = delete;
    TrainingBackend& operator=(const TrainingBackend&) = delete;
    virtual ~TrainingBackend() = default;

    [[nodiscard]] virtual const StageLinks& links() const = 0;

    /// By how much each of `positives` passes one stage; below 0 if it fails.
    [[nodiscard]] virtual std::vector<double> margins(int stage, const Indices& positives) = 0;

    /// How many of `positives` the whole cascade accepts.
    [[nodiscard]] virtual std::size_t countAccepted(const Indices& positives) = 0;

    /// Replaces the negatives in hand.
    virtual Negatives mine(int leaf, std::size_t wanted) = 0;

    /// Starts boosting a draft on these positives and the negatives in hand.
    virtual void beginDraft(const PositiveSet& positives, const StageOptions& options,
                            std::uint64_t seed) = 0;

    /// Adds a tree, and its values to `scores`: the fitted positives', the negatives', then the held-out
    /// positives'. Returns its number of nodes, or 0 if no split was found.
    virtual std::size_t addTree(bool mirrored, std::span<double> scores) = 0;

    /// Returns the draft's number.
    virtual std::size_t endDraft(float threshold) = 0;

    /// For each node of a draft, its feature's value on each of `positives`.
    [[nodiscard]] virtual std::vector<Point> usedValues(std::size_t draft, const Indices& positives) = 0;

    /// The same for `count` features drawn from the pool.
    [[nodiscard]] virtual std::vector<Point> randomValues(std::size_t count, std::uint64_t seed,
                                                          const Indices& positives) = 0;

    /// Moves a draft into the cascade, and returns its number there.
    virtual int attach(std::size_t draft, int parent) = 0;

    /// Tells the observer, and returns whether to go on.
    virtual bool notify(CascadeEvent event, const StageReport& stage) = 0;
};

}  // namespace haarvest::detail
