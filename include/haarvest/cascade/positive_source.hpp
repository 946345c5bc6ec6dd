#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/learning/detail/folded_sample.hpp>
#include <haarvest/model/cascade.hpp>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace haarvest {

/// Positives, which their source keeps alive until its next draw.
template <class Sample>
struct Drawn {
    std::vector<const Sample*> fitted{};
    std::vector<const Sample*> heldOut{};  ///< they help to set the threshold, but are not boosted on
};

/// Where positives come from, if each stage is to have new ones. `draw(cascade, leaf, threads)` gives those
/// for the stage after `leaf`, and the trainer drops any that do not get that far. For training to resume
/// exactly, the result must depend on neither earlier calls, the thread count nor the stages' numbers.
template <class S, class F>
concept PositiveSource = requires(S& source, const Cascade<F>& cascade, Threads threads) {
    { source.draw(cascade, noStage, threads) } -> std::same_as<Drawn<typename S::Sample>>;
};

namespace detail {

/// Calls `body(index)` for each index below `count`, in blocks that are worth a thread.
inline void forEachSample(Workers& workers, std::size_t count, FunctionRef<void(std::size_t)> body) {
    constexpr std::size_t perBlock = 256;
    workers.forEach((count + perBlock - 1) / perBlock, [&](std::size_t block, std::size_t) {
        const std::size_t end = (std::min)((block + 1) * perBlock, count);
        for (std::size_t index = block * perBlock; index < end; ++index) body(index);
    });
}

/// The samples for which `test(unfolded sample)` holds, in their order.
template <class Sample, class Test>
[[nodiscard]] std::vector<const Sample*> samplesWhere(std::vector<const Sample*> samples, Workers& workers,
                                                      const Test& test) {
    detail::forEachSample(workers, samples.size(), [&](std::size_t index) {
        if (!test(detail::unfolded(*samples[index]))) samples[index] = nullptr;
    });
    std::erase(samples, nullptr);
    return samples;
}

/// The positives that belong to each of `stages`: that pass it, and no sibling better. Were a positive to
/// serve all siblings that it passes, every branch would have to go on learning the poses of the others.
template <class F, class Sample>
[[nodiscard]] Drawn<Sample> belongingTo(const Cascade<F>& cascade, std::span<const int> stages,
                                        const Drawn<Sample>& positives, Workers& workers) {
    if (stages.empty()) return positives;
    const auto belongs = [&](const auto& sample) {
        return std::ranges::all_of(stages, [&](int stage) {
            int best = noStage;
            double widest = 0;
            const double carried = cascade.carried(cascade.parent(stage), sample);
            for (int rival = cascade.firstChild(cascade.parent(stage)); rival != noStage;
                 rival = cascade.nextSibling(rival)) {
                const double margin = carried + cascade[rival].score(sample) - cascade[rival].passMark();
                if (margin < widest || (margin == widest && best != noStage)) continue;
                best = rival;
                widest = margin;
            }
            return best == stage;
        });
    };
    return {detail::samplesWhere(positives.fitted, workers, belongs),
            detail::samplesWhere(positives.heldOut, workers, belongs)};
}

/// The same positives for every stage of one training. It remembers those of each stage, so that a positive
/// meets a stage only once.
template <class Sample>
class FixedPositives {
public:
    FixedPositives(const std::vector<const Sample*>& all, std::size_t heldOut) {
        detail::require(!all.empty(), "there are no positives; a cascade needs both classes");
        detail::require(heldOut < all.size(), "holding out ", heldOut, " of ", all.size(),
                        " positives leaves none to fit");
        const auto cut = all.end() - static_cast<std::ptrdiff_t>(heldOut);
        known_[noStage] = {{all.begin(), cut}, {cut, all.end()}};
    }

    template <class F>
    const Drawn<Sample>& reaching(const Cascade<F>& cascade, int leaf, Workers& workers) {
        for (const int stage : cascade.path(leaf)) {
            if (known_.contains(stage)) continue;
            known_[stage] = detail::belongingTo(cascade, {&stage, 1}, known_[cascade.parent(stage)], workers);
        }
        return known_[leaf];
    }

private:
    std::map<int, Drawn<Sample>> known_;
};

}  // namespace detail
}  // namespace haarvest
