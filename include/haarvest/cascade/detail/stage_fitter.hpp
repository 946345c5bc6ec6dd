#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/branching/description.hpp>
#include <haarvest/cascade/detail/training_backend.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/model/cascade.hpp>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The highest threshold at which `minHitRate` of the scores pass.
[[nodiscard]] inline float thresholdFor(std::span<const double> scores, double minHitRate) {
    if (scores.empty()) return std::numeric_limits<float>::infinity();
    // Single precision, as in OpenCV: 0.995 of 1000 allows 4 misses, not 5.
    const auto misses =
        static_cast<std::size_t>((1.0F - static_cast<float>(minHitRate)) * static_cast<float>(scores.size()));
    std::vector<double> sorted(scores.begin(), scores.end());
    const auto weakest = sorted.begin() + static_cast<std::ptrdiff_t>((std::min)(misses, sorted.size() - 1));
    std::ranges::nth_element(sorted, weakest);
    const auto threshold = static_cast<float>(*weakest);
    if (detail::passMarkOf(threshold) <= *weakest) return threshold;
    return std::nextafter(threshold, -std::numeric_limits<float>::infinity());
}

/// A threshold just above the best score that must fail if no more than `share` of them are to pass.
[[nodiscard]] inline float lowestThresholdFor(std::span<const double> scores, double share) {
    const float failing = detail::thresholdFor(scores, share);
    return failing + 1e-4F * (1 + std::abs(failing));
}

/// 1 for no scores.
[[nodiscard]] inline double passingShare(std::span<const double> scores, float threshold) {
    if (scores.empty()) return 1;
    const double mark = detail::passMarkOf(threshold);
    const auto passing = std::ranges::count_if(scores, [&](double score) { return score >= mark; });
    return static_cast<double>(passing) / static_cast<double>(scores.size());
}

struct Draft {
    std::size_t number = 0;
    StageReport report;
};

/// The ways to go on below one leaf.
struct Proposal {
    Draft single;              ///< it has no trees if no split was found
    std::vector<Draft> split;  ///< cheaper siblings, one for each cluster of the positives; or none
    double cost = 0;           ///< of the cheapest way, in features

    [[nodiscard]] double saving() const { return static_cast<double>(single.report.nodes) / cost; }
};

/// Trains the stages that could follow one leaf, on the negatives that the backend has in hand.
class StageFitter {
public:
    static constexpr std::size_t maxClusters = 3;

    /// `place` says where the stages go and what was mined for them.
    StageFitter(TrainingBackend& backend, const CascadeOptions& options, const StageOptions& stage,
                const StageReport& place, std::uint64_t seed)
        : backend_(backend), options_(options), stage_(stage), place_(place), seed_(seed) {}

    [[nodiscard]] Proposal propose(const PositiveSet& positives, std::size_t splitsLeft) {
        Proposal proposal{fit(positives, place_, std::numeric_limits<double>::infinity()), {}};
        proposal.cost = static_cast<double>(proposal.single.report.nodes);
        const std::size_t most = (std::min)(maxClusters - 1, splitsLeft) + 1;
        const auto worthTrying = [&](std::size_t count) {
            return !stopped_ && count <= most && count <= positives.fitted.size() / options_.minPos &&
                   static_cast<double>(count) * stage_.minTrees < proposal.cost;
        };
        if (!worthTrying(2)) return proposal;

        const Description description =
            detail::descriptionOf(backend_, proposal.single.number, positives, seed_);
        for (std::size_t count = 2; worthTrying(count); ++count) {
            const std::vector<PositiveSet> clusters = description.clusters(count, detail::mix(~seed_, count));
            const auto isSmall = [&](const PositiveSet& set) { return set.fitted.size() < options_.minPos; };
            if (std::ranges::any_of(clusters, isSmall)) break;
            trySiblings(clusters, proposal);
        }
        return proposal;
    }

    /// Whether the observer asked to stop, which leaves the proposal unfinished.
    [[nodiscard]] bool stopped() const { return stopped_; }

private:
    /// Boosts until the targets are met, the trees run out, or the nodes reach `costLimit`.
    Draft fit(const PositiveSet& positives, StageReport report, double costLimit) {
        report.positives = positives.fitted.size();
        report.heldOut = positives.heldOut.size();
        std::vector<double> scores(report.positives + report.negatives + report.heldOut);
        const auto fitted = std::span(scores).first(report.positives);
        const auto negatives = std::span(scores).subspan(report.positives, report.negatives);
        const auto heldOut = std::span(scores).last(report.heldOut);

        const auto position = static_cast<std::size_t>(report.clusters) * maxClusters +
                              static_cast<std::size_t>(report.cluster);
        backend_.beginDraft(positives, stage_, detail::mix(seed_, position));
        float threshold = 0;
        const auto judge = [&](float chosen) {
            threshold = chosen;
            report.hitRate = detail::passingShare(fitted, threshold);
            report.heldOutHitRate = detail::passingShare(heldOut, threshold);
            report.falseAlarm = detail::passingShare(negatives, threshold);
        };
        while (!stopped_ && std::cmp_less(report.trees, stage_.maxTrees) &&
               static_cast<double>(report.nodes) < costLimit) {
            const std::size_t nodes = backend_.addTree(options_.symmetric && report.trees % 2 == 1, scores);
            if (nodes == 0) break;
            judge((std::min)(detail::thresholdFor(fitted, stage_.minHitRate),
                             detail::thresholdFor(heldOut, stage_.minHitRate)));
            ++report.trees;
            report.nodes += nodes;
            stopped_ = !backend_.notify(CascadeEvent::tree, report);
            if (report.falseAlarm <= stage_.maxFalseAlarm &&
                std::cmp_greater_equal(report.trees, stage_.minTrees))
                break;
        }
        if (report.falseAlarm < stage_.minFalseAlarm) {
            const float spread = (std::max)(detail::thresholdFor(fitted, 0.5) - threshold, 0.0F);
            const float floor = threshold - detail::rounded(static_cast<float>(stage_.maxEasing) * spread);
            judge(std::clamp(detail::lowestThresholdFor(negatives, stage_.minFalseAlarm), floor, threshold));
        }
        return {backend_.endDraft(threshold), report};
    }

    /// Makes siblings the proposal if they are cheaper. Together they may pass more than one stage is allowed
    /// to, and what they pass in excess must meet another stage, so that counts towards their cost.
    void trySiblings(std::span<const PositiveSet> clusters, Proposal& proposal) {
        std::vector<Draft> siblings;
        double nodes = 0;
        double passed = 0;
        for (const PositiveSet& positives : clusters) {
            StageReport place = place_;
            place.cluster = static_cast<int>(siblings.size());
            place.clusters = static_cast<int>(clusters.size());
            const StageReport& sibling =
                siblings.emplace_back(fit(positives, place, proposal.cost - nodes)).report;
            nodes += static_cast<double>(sibling.nodes);
            passed += sibling.falseAlarm;
            if (stopped_ || sibling.trees == 0 || sibling.falseAlarm > stage_.maxFalseAlarm ||
                nodes >= proposal.cost)
                return;
        }
        const double excess = (std::max)(0.0, passed - stage_.maxFalseAlarm);
        const double cost = nodes + excess * nodes / static_cast<double>(clusters.size());
        if (cost >= proposal.cost) return;
        proposal.cost = cost;
        proposal.split = std::move(siblings);
    }

    TrainingBackend& backend_;
    const CascadeOptions& options_;
    const StageOptions& stage_;
    StageReport place_;
    std::uint64_t seed_;
    bool stopped_ = false;
};

}  // namespace haarvest::detail
