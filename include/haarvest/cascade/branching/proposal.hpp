#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/cascade/stage_training.hpp>
#include <iterator>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The ways to go on below one leaf.
template <class F>
struct Proposal {
    Draft<F> single;
    std::vector<Draft<F>> siblings{};  ///< cheaper stages, one for each cluster of the positives; or none
    double cost = static_cast<double>(single.report.nodes);  ///< of the cheapest way, in features

    /// Takes these siblings if they are cheaper. Together they may pass more than one stage is allowed to,
    /// and what they pass in excess must meet another stage, so that counts towards their cost.
    void offer(std::vector<Draft<F>> others, double maxFalseAlarm) {
        double nodes = 0;
        double passed = 0;
        for (const Draft<F>& other : others) {
            nodes += static_cast<double>(other.report.nodes);
            passed += other.report.falseAlarm;
        }
        const double excess = (std::max)(0.0, passed - maxFalseAlarm);
        const double total = nodes + excess * nodes / static_cast<double>(others.size());
        if (total >= cost) return;
        cost = total;
        siblings = std::move(others);
    }
};

/// The drafts that join the cascade, in leaf order. The splits that save most are granted first.
template <class F>
[[nodiscard]] std::vector<Draft<F>> granted(std::vector<Proposal<F>> proposals, std::size_t splitsLeft) {
    std::vector<std::pair<double, std::size_t>> ranking;
    ranking.reserve(proposals.size());
    for (const Proposal<F>& proposal : proposals)
        ranking.emplace_back(-static_cast<double>(proposal.single.report.nodes) / proposal.cost,
                             ranking.size());
    std::ranges::sort(ranking);
    for (const auto& [saving, index] : ranking) {
        std::vector<Draft<F>>& chosen = proposals[index].siblings;
        if (chosen.empty() || chosen.size() - 1 > splitsLeft) chosen = {proposals[index].single};
        splitsLeft -= chosen.size() - 1;
    }
    std::vector<Draft<F>> drafts;
    for (Proposal<F>& proposal : proposals) std::ranges::move(proposal.siblings, std::back_inserter(drafts));
    return drafts;
}

}  // namespace haarvest::detail
