#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/cascade/detail/stage_fitter.hpp>
#include <haarvest/cascade/detail/training_backend.hpp>
#include <haarvest/cascade/sample_source.hpp>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Grows a tree of stages a level at a time. It walks down from the top even when stages are given, so all
/// that it knows at a leaf follows from the cascade, the samples and the options, and a resumed run cannot
/// differ from an unbroken one.
class CascadeGrower {
public:
    CascadeGrower(TrainingBackend& backend, const CascadeOptions& options)
        : backend_(backend), links_(backend.links()), options_(options) {}

    [[nodiscard]] CascadeReport run(std::size_t positiveCount) && {
        PositiveSet all{Indices(positiveCount - options_.heldOut), Indices(options_.heldOut)};
        std::iota(all.fitted.begin(), all.fitted.end(), std::size_t{0});
        std::iota(all.heldOut.begin(), all.heldOut.end(), all.fitted.size());
        std::vector<Branch> level{{noStage, all}};
        for (int depth = 0; !level.empty() && grow(level, depth); ++depth) level = below(level);
        close(all);
        return std::move(report_);
    }

private:
    struct Branch {
        int stage = noStage;
        PositiveSet positives;     ///< those that pass the path down to it, and went to no other branch
        std::size_t siblings = 1;  ///< itself included
    };

    /// Gives each leaf among `level` its children or ends its branch. Returns false if the observer stops.
    bool grow(const std::vector<Branch>& level, int depth) {
        std::vector<Proposal> proposals;
        for (const Branch& branch : level) {
            if (links_.firstChild(branch.stage) != noStage) continue;
            if (std::optional<Proposal> proposal = propose(branch, depth)) proposals.push_back(*proposal);
            if (stopped_) return false;
        }
        if (proposals.empty()) return true;

        const std::size_t earlier = report_.stages.size();
        for (Draft& draft : granted(std::move(proposals))) {
            draft.report.stage = backend_.attach(draft.number, draft.report.parent);
            report_.stages.push_back(draft.report);
        }
        for (const StageReport& stage : std::span(report_.stages).subspan(earlier)) {
            notify(CascadeEvent::stage, stage);
        }
        notify(CascadeEvent::level, report_.stages.back());
        return !stopped_;
    }

    std::optional<Proposal> propose(const Branch& leaf, int depth) {
        const auto end = [&](CascadeEnd reason, std::optional<double> falseAlarm) {
            report_.branches.push_back({leaf.stage, reason, falseAlarm});
            return std::nullopt;
        };
        if (depth >= options_.stages) return end(CascadeEnd::stagesReached, measure(leaf.stage));
        if (leaf.positives.fitted.empty()) return end(CascadeEnd::positivesUsedUp, measure(leaf.stage));

        StageOptions stage = options_.stage;
        if (options_.adjustStage) options_.adjustStage(depth, stage);
        detail::validate(stage);
        // Siblings together pass a multiple of the target, which their children make up for.
        stage.maxFalseAlarm /= static_cast<double>(leaf.siblings);
        PositiveSet positives = leaf.positives;
        if (stage.positives != 0 && positives.fitted.size() > stage.positives)
            positives.fitted.resize(stage.positives);

        const std::size_t least = (std::min)(options_.minNegatives, stage.negatives);
        const auto [count, passRate] =
            backend_.mine(leaf.stage, (std::max)(least, negativesFor(positives, stage)));
        if (depth == 0) {
            detail::require(count > 0, "there are no negatives; a cascade needs both classes");
        } else if (count < least) {
            return end(CascadeEnd::negativesUsedUp, passRate);
        } else if (passRate <= branchTarget()) {
            return end(CascadeEnd::falseAlarmReached, passRate);
        }

        const StageReport place{.parent = leaf.stage,
                                .depth = depth,
                                .positives = positives.fitted.size(),
                                .heldOut = positives.heldOut.size(),
                                .negatives = count,
                                .passRate = passRate};
        notify(CascadeEvent::mined, place);
        if (stopped_) return std::nullopt;
        StageFitter fitter(backend_, options_, stage, place,
                           detail::seedAt(links_, leaf.stage, options_.seed));
        Proposal proposal = fitter.propose(positives, splitsLeft());
        stopped_ = fitter.stopped();
        if (proposal.single.report.trees == 0) return end(CascadeEnd::noSplitFound, passRate);
        return proposal;
    }

    /// Keeps the ratio of the classes when positives run short.
    static std::size_t negativesFor(const PositiveSet& positives, const StageOptions& stage) {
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
        return allowed - std::clamp(links_.leaves().size(), std::size_t{1}, allowed);
    }

    /// The drafts that join the cascade, in leaf order. The splits that save most are granted first.
    [[nodiscard]] std::vector<Draft> granted(std::vector<Proposal> proposals) const {
        std::vector<std::pair<double, std::size_t>> ranking;
        ranking.reserve(proposals.size());
        for (const Proposal& proposal : proposals) ranking.emplace_back(-proposal.saving(), ranking.size());
        std::ranges::sort(ranking);
        std::size_t left = splitsLeft();
        for (const auto& [saving, index] : ranking) {
            std::vector<Draft>& chosen = proposals[index].split;
            if (chosen.empty() || chosen.size() - 1 > left) chosen = {proposals[index].single};
            left -= chosen.size() - 1;
        }
        std::vector<Draft> drafts;
        for (const Proposal& proposal : proposals)
            drafts.insert(drafts.end(), proposal.split.begin(), proposal.split.end());
        return drafts;
    }

    std::vector<Branch> below(const std::vector<Branch>& level) {
        std::vector<Branch> next;
        for (const Branch& branch : level) {
            const std::vector<int> children = links_.children(branch.stage);
            std::vector<Indices> fitted = dealt(branch.positives.fitted, children);
            std::vector<Indices> heldOut = dealt(branch.positives.heldOut, children);
            for (std::size_t child = 0; child < children.size(); ++child) {
                next.push_back({children[child],
                                {std::move(fitted[child]), std::move(heldOut[child])},
                                children.size()});
            }
        }
        return next;
    }

    /// Gives each positive to the sibling that it passes best, if any. Were it to serve all that it passes,
    /// every branch would have to go on learning the poses of the others.
    std::vector<Indices> dealt(const Indices& positives, const std::vector<int>& siblings) {
        if (siblings.empty()) return {};
        std::vector<std::vector<double>> margins;
        margins.reserve(siblings.size());
        for (const int stage : siblings) margins.push_back(backend_.margins(stage, positives));
        std::vector<Indices> shares(siblings.size());
        for (std::size_t index = 0; index < positives.size(); ++index) {
            const auto best =
                std::ranges::max_element(margins, {}, [&](const auto& all) { return all[index]; });
            if ((*best)[index] >= 0)
                shares[static_cast<std::size_t>(best - margins.begin())].push_back(positives[index]);
        }
        return shares;
    }

    std::optional<double> measure(int leaf) {
        if (options_.closingNegatives == 0) return std::nullopt;
        return backend_.mine(leaf, options_.closingNegatives).passRate;
    }

    void notify(CascadeEvent event, const StageReport& stage) {
        if (!backend_.notify(event, stage)) stopped_ = true;
    }

    void close(const PositiveSet& all) {
        for (const int leaf : links_.empty() ? std::vector{noStage} : links_.leaves()) {
            if (std::ranges::find(report_.branches, leaf, &BranchReport::leaf) != report_.branches.end())
                continue;
            report_.branches.push_back({leaf, CascadeEnd::stoppedByObserver});
        }
        report_.reason = stopped_ ? CascadeEnd::stoppedByObserver : report_.branches.back().reason;

        const auto recallOf = [&](const Indices& positives) {
            return static_cast<double>(backend_.countAccepted(positives)) /
                   static_cast<double>(positives.size());
        };
        report_.recall = recallOf(all.fitted);
        if (!all.heldOut.empty()) report_.heldOutRecall = recallOf(all.heldOut);

        double sum = 0;
        for (const BranchReport& branch : report_.branches) {
            if (!branch.falseAlarm) return;
            sum += *branch.falseAlarm;
        }
        report_.falseAlarm = (std::min)(sum, 1.0);
    }

    TrainingBackend& backend_;
    const StageLinks& links_;
    const CascadeOptions& options_;
    CascadeReport report_;
    bool stopped_ = false;
};

}  // namespace haarvest::detail
