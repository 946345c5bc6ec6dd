#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/branching/pose_embedding.hpp>
#include <haarvest/cascade/branching/proposal.hpp>
#include <haarvest/cascade/sample_source.hpp>
#include <haarvest/cascade/stage_training.hpp>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The one stage loop, compiled once for each type of pool and of sample. It walks down from the top even
/// when stages are given, so all that it knows at a leaf follows from the cascade, the sources and the
/// options, and a resumed run cannot differ from an unbroken one.
template <class Pool, class Sample>
class CascadeTrainer {
    using F = FeatureOf<Pool>;
    using Fitter = StageFitter<Pool, Sample>;

public:
    struct Inputs {
        const Pool& pool;
        FunctionRef<Drawn<Sample>(int leaf)> draw;  ///< only those that belong to the leaf
        FunctionRef<Mined<Sample>(int leaf, std::size_t wanted)> mine;
        const AnyUpdater& updater;
        FunctionRef<bool(const CascadeProgress<F>&)> observer;
    };

    CascadeTrainer(Cascade<F>& cascade, Inputs inputs, const CascadeOptions& options, Workers& workers)
        : cascade_(cascade), in_(inputs), options_(options), workers_(workers) {}

    /// Grows the tree a level at a time: each leaf proposes its children, and the best proposals are granted.
    [[nodiscard]] CascadeReport run() && {
        std::vector<int> level{noStage};
        for (int depth = 0; !level.empty() && !stopped_; ++depth, level = childrenOf(level)) {
            std::vector<Proposal<F>> proposals;
            for (const int stage : level) {
                if (stopped_ || cascade_.firstChild(stage) != noStage) continue;
                if (auto proposal = propose(stage, depth)) proposals.push_back(std::move(*proposal));
            }
            if (!stopped_ && !proposals.empty()) attach(detail::granted(std::move(proposals), splitsLeft()));
        }
        close();
        return std::move(report_);
    }

private:
    /// Mines, fits one stage, and tries to branch. Gives nothing if the branch ends here.
    std::optional<Proposal<F>> propose(int leaf, int depth) {
        if (depth >= options_.stages) return end(leaf, CascadeEnd::stagesReached, measure(leaf));
        if (depth > 0 && options_.probeNegatives > 0) {
            const auto [some, rate] = in_.mine(leaf, options_.probeNegatives);
            if (some.size() == options_.probeNegatives && rate <= branchTarget())
                return end(leaf, CascadeEnd::falseAlarmReached, rate);
        }
        const StageOptions stage = optionsBelow(leaf, depth);
        Drawn<Sample> positives = in_.draw(leaf);
        if (positives.fitted.empty()) return end(leaf, CascadeEnd::positivesUsedUp, measure(leaf));
        if (stage.positives != 0 && positives.fitted.size() > stage.positives)
            positives.fitted.resize(stage.positives);

        const std::size_t least = (std::min)(options_.minNegatives, stage.negatives);
        const auto [negatives, passRate] = in_.mine(leaf, (std::max)(least, negativesFor(positives, stage)));
        detail::require(depth > 0 || !negatives.empty(),
                        "there are no negatives; a cascade needs both classes");
        if (depth > 0 && negatives.size() < least) return end(leaf, CascadeEnd::negativesUsedUp, passRate);
        if (depth > 0 && passRate <= branchTarget())
            return end(leaf, CascadeEnd::falseAlarmReached, passRate);
        const StageReport place{.parent = leaf,
                                .depth = depth,
                                .positives = positives.fitted.size(),
                                .heldOut = positives.heldOut.size(),
                                .negatives = negatives.size(),
                                .passRate = passRate};
        if (!notify(CascadeEvent::mined, place)) return std::nullopt;

        Fitter fitter{in_.pool,           {},       in_.updater,
                      options_.symmetric, workers_, cascade_.carriesScore ? &cascade_ : nullptr};
        for (const Sample& negative : negatives) fitter.negatives.push_back(std::addressof(negative));
        Proposal<F> proposal{fit(fitter, positives, stage, place, std::numeric_limits<double>::infinity())};
        if (proposal.single.report.trees == 0) return end(leaf, CascadeEnd::noSplitFound, passRate);
        if (!stopped_ && proposal.single.report.falseAlarm > options_.uselessFalseAlarm)
            return end(leaf, CascadeEnd::noProgress, passRate);
        tryToBranch(fitter, positives, stage, place, proposal);
        return proposal;
    }

    /// Clusters the positives by pose, in two and then in three, and offers a stage for each cluster.
    void tryToBranch(const Fitter& fitter, const Drawn<Sample>& positives, StageOptions stage,
                     StageReport place, Proposal<F>& proposal) {
        const std::uint64_t seed = detail::seedAt(cascade_, place.parent, options_.seed);
        const std::size_t most = (std::min)((std::min)(maxClusters - 1, splitsLeft()) + 1,
                                            positives.fitted.size() / options_.minPos);
        stage.worstFalseAlarm = 1;  // a sibling must not look cheap by giving up its positives
        std::vector<Point> points;
        for (std::size_t count = 2;
             !stopped_ && count <= most && static_cast<double>(count) * stage.minTrees < proposal.cost;
             ++count) {
            if (points.empty())
                points = detail::poseEmbedding(in_.pool, proposal.single.stage, positives, seed, workers_);
            const auto clusters = detail::poseClusters(positives, points, count, detail::mix(~seed, count));
            const auto isSmall = [&](const Drawn<Sample>& some) {
                return some.fitted.size() < options_.minPos;
            };
            if (std::ranges::any_of(clusters, isSmall)) return;

            std::vector<Draft<F>> siblings;
            double budget = proposal.cost;
            place.clusters = static_cast<int>(count);
            for (place.cluster = 0; place.cluster < place.clusters; ++place.cluster) {
                Draft<F> draft = fit(fitter, clusters[siblings.size()], stage, place, budget);
                budget -= static_cast<double>(draft.report.nodes);
                if (stopped_ || draft.report.trees == 0 || draft.report.falseAlarm > stage.maxFalseAlarm ||
                    budget <= 0)
                    break;
                siblings.push_back(std::move(draft));
            }
            if (siblings.size() == count) proposal.offer(std::move(siblings), stage.maxFalseAlarm);
        }
    }

    /// Gives up once the stage has `budget` features.
    Draft<F> fit(const Fitter& fitter, const Drawn<Sample>& positives, StageOptions stage,
                 const StageReport& place, double budget) {
        const auto position =
            static_cast<std::size_t>(place.clusters) * maxClusters + static_cast<std::size_t>(place.cluster);
        const std::uint64_t seed =
            detail::mix(detail::seedAt(cascade_, place.parent, options_.seed), position);
        stage.search.seed = detail::mix(seed, stage.search.seed);
        return fitter.fit(positives, stage, place, [&](const StageReport& now) {
            return notify(CascadeEvent::tree, now) && static_cast<double>(now.nodes) < budget;
        });
    }

    void attach(std::vector<Draft<F>> drafts) {
        for (Draft<F>& draft : drafts) {
            draft.report.stage = cascade_.add(std::move(draft.stage), draft.report.parent);
            report_.stages.push_back(draft.report);
        }
        for (const Draft<F>& draft : drafts) notify(CascadeEvent::stage, draft.report);
        notify(CascadeEvent::level, drafts.back().report);
    }

    [[nodiscard]] StageOptions optionsBelow(int leaf, int depth) const {
        StageOptions stage = options_.stage;
        if (options_.adjustStage) options_.adjustStage(depth, stage);
        detail::validate(stage);
        // Siblings together pass a multiple of the target, which their children make up for.
        if (leaf != noStage)
            stage.maxFalseAlarm /= static_cast<double>(cascade_.children(cascade_.parent(leaf)).size());
        return stage;
    }

    /// Keeps the ratio of the classes when positives run short.
    static std::size_t negativesFor(const Drawn<Sample>& positives, const StageOptions& stage) {
        if (positives.fitted.size() >= stage.positives) return stage.negatives;
        const double share =
            static_cast<double>(positives.fitted.size()) / static_cast<double>(stage.positives);
        return static_cast<std::size_t>(std::round(static_cast<double>(stage.negatives) * share));
    }

    [[nodiscard]] double branchTarget() const {
        const double branches = 1.0 + (std::max)(options_.maxTreeSplits, 0);
        return options_.branchFalseAlarm.value_or(std::pow(options_.stage.maxFalseAlarm, options_.stages) /
                                                  branches);
    }

    [[nodiscard]] std::size_t splitsLeft() const {
        if (options_.maxTreeSplits < 0) return (std::numeric_limits<std::size_t>::max)();
        const std::size_t allowed = static_cast<std::size_t>(options_.maxTreeSplits) + 1;
        return allowed - std::clamp(cascade_.leaves().size(), std::size_t{1}, allowed);
    }

    [[nodiscard]] std::vector<int> childrenOf(const std::vector<int>& level) const {
        std::vector<int> next;
        for (const int stage : level) std::ranges::copy(cascade_.children(stage), std::back_inserter(next));
        return next;
    }

    std::optional<double> measure(int leaf) {
        if (options_.closingNegatives == 0) return std::nullopt;
        return in_.mine(leaf, options_.closingNegatives).passRate;
    }

    std::nullopt_t end(int leaf, CascadeEnd reason, std::optional<double> falseAlarm) {
        report_.branches.push_back({leaf, reason, falseAlarm});
        return std::nullopt;
    }

    /// Returns whether to go on.
    bool notify(CascadeEvent event, const StageReport& stage) {
        if (!in_.observer({event, stage, cascade_})) stopped_ = true;
        return !stopped_;
    }

    void close() {
        for (const int leaf : cascade_.empty() ? std::vector{noStage} : cascade_.leaves()) {
            if (std::ranges::count(report_.branches, leaf, &BranchReport::leaf) == 0)
                end(leaf, CascadeEnd::stoppedByObserver, std::nullopt);
        }
        report_.reason = stopped_ ? CascadeEnd::stoppedByObserver : report_.branches.back().reason;

        const auto recallOf = [&](const std::vector<const Sample*>& positives) -> std::optional<double> {
            if (positives.empty()) return std::nullopt;
            const auto accepts = [&](const auto& sample) { return cascade_.accepts(sample); };
            return static_cast<double>(detail::samplesWhere(positives, workers_, accepts).size()) /
                   static_cast<double>(positives.size());
        };
        const Drawn<Sample> all = in_.draw(noStage);
        report_.recall = recallOf(all.fitted).value_or(0);
        report_.heldOutRecall = recallOf(all.heldOut);

        double sum = 0;
        for (const BranchReport& branch : report_.branches) {
            if (!branch.falseAlarm) return;
            sum += *branch.falseAlarm;
        }
        report_.falseAlarm = (std::min)(sum, 1.0);
    }

    static constexpr std::size_t maxClusters = 3;

    Cascade<F>& cascade_;
    Inputs in_;
    const CascadeOptions& options_;
    Workers& workers_;
    CascadeReport report_;
    bool stopped_ = false;
};

}  // namespace haarvest::detail
