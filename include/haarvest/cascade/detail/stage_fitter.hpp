#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/cascade.hpp>
#include <haarvest/cascade/detail/training_backend.hpp>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/learning/detail/k_means.hpp>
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

[[nodiscard]] inline std::size_t costOf(std::span<const Draft> drafts) {
    std::size_t nodes = 0;
    for (const Draft& draft : drafts) nodes += draft.report.nodes;
    return nodes;
}

/// The ways to go on below one leaf.
struct Proposal {
    Draft single;              ///< it has no trees if no split was found
    std::vector<Draft> split;  ///< cheaper siblings, one for each cluster of the positives; or none

    [[nodiscard]] double saving() const {
        return split.empty()
                   ? 0
                   : static_cast<double>(single.report.nodes) / static_cast<double>(detail::costOf(split));
    }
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
        Proposal proposal{
            fit(positives, place_, stage_.maxFalseAlarm, (std::numeric_limits<std::size_t>::max)()), {}};
        const std::size_t most = (std::min)({maxClusters - 1, splitsLeft}) + 1;
        std::size_t costToBeat = proposal.single.report.nodes;
        const auto worthTrying = [&](std::size_t count) {
            return !stopped_ && count <= most && count <= positives.fitted.size() / options_.minPos &&
                   count * static_cast<std::size_t>(stage_.minTrees) < costToBeat;
        };
        if (!worthTrying(2)) return proposal;

        const std::vector<Point> points = describe(proposal.single, positives);
        for (std::size_t count = 2; worthTrying(count); ++count) {
            const std::vector<PositiveSet> clusters = cluster(positives, points, count);
            const auto isSmall = [&](const PositiveSet& set) { return set.fitted.size() < options_.minPos; };
            if (std::ranges::any_of(clusters, isSmall)) break;
            if (std::vector<Draft> siblings = fitSiblings(clusters, costToBeat); !siblings.empty()) {
                costToBeat = detail::costOf(siblings);
                proposal.split = std::move(siblings);
            }
        }
        return proposal;
    }

    /// Whether the observer asked to stop, which leaves the proposal unfinished.
    [[nodiscard]] bool stopped() const { return stopped_; }

private:
    /// Boosts until the targets are met, the trees run out, or the nodes reach `costLimit`.
    Draft fit(const PositiveSet& positives, StageReport report, double maxFalseAlarm, std::size_t costLimit) {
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
        while (!stopped_ && std::cmp_less(report.trees, stage_.maxTrees) && report.nodes < costLimit) {
            const std::size_t nodes = backend_.addTree(options_.symmetric && report.trees % 2 == 1, scores);
            if (nodes == 0) break;
            judge((std::min)(detail::thresholdFor(fitted, stage_.minHitRate), detail::thresholdFor(heldOut, stage_.minHitRate)));
            ++report.trees;
            report.nodes += nodes;
            stopped_ = !backend_.notify(CascadeEvent::tree, report);
            if (report.falseAlarm <= maxFalseAlarm && std::cmp_greater_equal(report.trees, stage_.minTrees))
                break;
        }
        if (const double least = (std::min)(stage_.minFalseAlarm, maxFalseAlarm); report.falseAlarm < least) {
            judge((std::min)(threshold, detail::lowestThresholdFor(negatives, least)));
        }
        return {backend_.endDraft(threshold), report};
    }

    /// None unless they cost less than `costToBeat`. Siblings share one false-alarm target, since whatever
    /// any of them passes goes on: each gets an equal part of what those before it left.
    std::vector<Draft> fitSiblings(std::span<const PositiveSet> clusters, std::size_t costToBeat) {
        std::vector<Draft> siblings;
        double allowance = stage_.maxFalseAlarm;
        for (const PositiveSet& positives : clusters) {
            StageReport place = place_;
            place.cluster = static_cast<int>(siblings.size());
            place.clusters = static_cast<int>(clusters.size());
            const double target = allowance / (place.clusters - place.cluster);
            siblings.push_back(fit(positives, place, target, costToBeat - detail::costOf(siblings)));
            const double falseAlarm = siblings.back().report.falseAlarm;
            if (stopped_ || falseAlarm > target || detail::costOf(siblings) >= costToBeat) return {};
            allowance -= falseAlarm;
        }
        return siblings;
    }

    /// Each positive, the fitted ones first, as its values of the distinct features that `draft` uses.
    std::vector<Point> describe(const Draft& draft, const PositiveSet& positives) {
        Indices all = positives.fitted;
        all.insert(all.end(), positives.heldOut.begin(), positives.heldOut.end());
        // Features need not be comparable, but one that is used twice gives the same values twice.
        std::vector<Point> columns = backend_.featureValues(draft.number, all);
        std::ranges::sort(columns);
        columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
        std::vector<Point> points(all.size());
        for (const Point& column : columns) {
            for (std::size_t index = 0; index < all.size(); ++index) points[index].push_back(column[index]);
        }
        return points;
    }

    [[nodiscard]] std::vector<PositiveSet> cluster(const PositiveSet& positives,
                                                   std::span<const Point> points, std::size_t count) const {
        const std::size_t fitted = positives.fitted.size();
        const std::vector<Point> centres =
            detail::kMeans(points.first(fitted), count, detail::mix(~seed_, count));
        std::vector<PositiveSet> clusters;
        for (const Indices& members : detail::clustersAround(centres, points)) {
            PositiveSet& set = clusters.emplace_back();
            for (const std::size_t member : members) {
                if (member < fitted) {
                    set.fitted.push_back(positives.fitted[member]);
                } else {
                    set.heldOut.push_back(positives.heldOut[member - fitted]);
                }
            }
        }
        return clusters;
    }

    TrainingBackend& backend_;
    const CascadeOptions& options_;
    const StageOptions& stage_;
    StageReport place_;
    std::uint64_t seed_;
    bool stopped_ = false;
};

}  // namespace haarvest::detail
