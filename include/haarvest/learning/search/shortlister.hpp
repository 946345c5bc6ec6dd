#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/learning/options.hpp>
#include <haarvest/learning/search/candidates.hpp>
#include <haarvest/learning/search/rounded_node.hpp>
#include <numeric>
#include <span>
#include <unordered_set>
#include <vector>

namespace haarvest::detail {

/// Picks a pool's most promising features for a node by their coarse codes. Of a large pool it screens a
/// sample, which it renews bit by bit, and in a smooth pool it then climbs from the best. Finds stay for
/// later searches.
class Shortlister {
public:
    Shortlister(const Columns& columns, const SearchOptions& options, std::size_t memory, Workers& workers)
        : columns_(columns),
          candidates_(columns, memory, workers),
          capacity_((std::min)(options.candidates > 0 ? options.candidates : usualCapacity(columns),
                               columns.shape().features)),
          random_(options.seed) {
        detail::spreadSample(columns.shape().features, capacity_, random_.next(),
                             [&](std::size_t, std::size_t feature) { candidates_.add(feature, 0); });
        // In a pool that is sampled or smooth, any one feature's tail is of little account.
        if (!isSampled() && !columns.shape().smooth) candidates_.watchTails();
    }

    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] const Tails* tails() const { return candidates_.tails(); }

    /// Every feature that would be screened.
    [[nodiscard]] std::vector<PoolEntry> all() { return featuresIn(allSlots()); }

    /// Likewise, for a search that screens none: a sample is first renewed.
    [[nodiscard]] std::vector<PoolEntry> allRenewed() {
        if (isSampled()) {
            ++search_;
            renew();
        }
        return all();
    }

    /// At most `count` features.
    [[nodiscard]] std::vector<PoolEntry> best(std::size_t count, const RoundedNode& node) {
        const bool sampled = isSampled();
        // The first screening finds the tails, which the fine codes need.
        if (!sampled && count >= capacity_ && (search_ > 0 || tails() == nullptr)) return all();
        if (sampled && search_ > 0) renew();
        ++search_;
        candidates_.aimAt(node);
        std::vector<std::size_t> leaders = allSlots();
        candidates_.screen(leaders, false);
        keepBest(leaders, (std::max)(2 * count, capacity_ / 16));
        dropHopeless(leaders, 4);
        std::vector<std::size_t> ordered;
        for (const std::size_t slot : leaders) {
            candidates_[slot].lastNoted = search_;
            if (candidates_[slot].feature.categories() == 0) ordered.push_back(slot);
        }
        candidates_.screen(ordered, true);
        if (sampled && columns_.shape().smooth) climb(leaders, count);
        keepBest(leaders, count);
        dropHopeless(leaders, 3);
        return featuresIn(leaders);
    }

private:
    [[nodiscard]] bool isSampled() const { return capacity_ < columns_.shape().features; }

    /// Few samples leave time for more features. A plain pool is sampled only when huge, as a table's few
    /// useful columns could be missed; in a smooth one climbing makes up for a small sample.
    [[nodiscard]] static std::size_t usualCapacity(const Columns& columns) {
        const Columns::Shape& shape = columns.shape();
        if (!shape.smooth) return std::clamp<std::size_t>((1U << 28U) / shape.samples, 1U << 16U, 1U << 19U);
        const std::size_t usual = std::clamp<std::size_t>(64'000'000 / shape.samples, 500, 32'000);
        const auto forPool = static_cast<std::size_t>(16 * std::sqrt(static_cast<double>(shape.features)));
        const std::size_t ordered = std::clamp(forPool, usual, 4 * usual);
        return columns.categories(0) == 0 ? ordered : ordered / 6;
    }

    [[nodiscard]] std::vector<std::size_t> allSlots() const {
        std::vector<std::size_t> slots(candidates_.size());
        std::iota(slots.begin(), slots.end(), std::size_t{0});
        return slots;
    }

    [[nodiscard]] std::vector<PoolEntry> featuresIn(const std::vector<std::size_t>& slots) {
        std::vector<PoolEntry> features;
        features.reserve(slots.size());
        for (const std::size_t slot : slots) features.push_back(candidates_[slot].feature);
        return features;
    }

    /// Leaves the best `count`, best first, and among equals the lowest feature.
    void keepBest(std::vector<std::size_t>& slots, std::size_t count) {
        struct Ranked {
            double gain;
            std::size_t feature;
            std::size_t slot;
        };
        std::vector<Ranked> ranked;
        ranked.reserve(slots.size());
        for (const std::size_t slot : slots)
            ranked.push_back({candidates_[slot].gain, candidates_[slot].feature.index, slot});
        const auto better = [](const Ranked& a, const Ranked& b) {
            return a.gain != b.gain ? a.gain > b.gain : a.feature < b.feature;
        };
        slots.resize((std::min)(count, slots.size()));
        const auto end = ranked.begin() + std::ssize(slots);
        std::nth_element(ranked.begin(), end, ranked.end(), better);
        std::sort(ranked.begin(), end, better);
        for (std::size_t i = 0; i < slots.size(); ++i) slots[i] = ranked[i].slot;
    }

    /// With the tails in view, a closer look will not multiply a gain by `factor`. The best must come first.
    void dropHopeless(std::vector<std::size_t>& slots, double factor) {
        const double least = tails() != nullptr ? candidates_[slots[0]].gain / factor : 0;
        while (least > 0 && candidates_[slots.back()].gain < least) slots.pop_back();
    }

    void renew() {
        if (candidates_.size() > capacity_ + capacity_ / 4) candidates_.keepLatest(capacity_);
        for (std::size_t i = 0; i <= capacity_ / (columns_.shape().smooth ? 256 : 32); ++i) {
            candidates_.add(random_.below(columns_.shape().features), search_);
        }
    }

    /// Adds to the leaders the neighbours of the best of them, again and again, until the best have all been
    /// left.
    void climb(std::vector<std::size_t>& leaders, std::size_t count) {
        constexpr std::size_t beam = 20;
        const std::size_t limit = candidates_.size() + (std::max)(capacity_ / 6, std::size_t{256});
        std::unordered_set<std::size_t> seen(leaders.begin(), leaders.end());
        std::unordered_set<std::size_t> left;
        while (candidates_.size() < limit) {
            keepBest(leaders, (std::max)(count, 4 * beam));
            std::vector<std::size_t> starts;
            for (std::size_t i = 0; i < leaders.size() && starts.size() < beam; ++i) {
                if (left.insert(leaders[i]).second) starts.push_back(candidates_[leaders[i]].feature.index);
            }
            if (starts.empty()) return;
            const std::size_t known = leaders.size();
            for (const std::size_t feature : neighborsOf(starts)) {
                const std::size_t slot = candidates_.add(feature, search_ - 1);
                if (seen.insert(slot).second) leaders.push_back(slot);
            }
            candidates_.screen(std::span(leaders).subspan(known), true);
        }
    }

    [[nodiscard]] std::vector<std::size_t> neighborsOf(const std::vector<std::size_t>& features) const {
        std::vector<std::size_t> neighbors;
        for (const std::size_t feature : features) columns_.neighbors(feature, neighbors);
        for (const std::size_t neighbor : neighbors) {
            detail::require(neighbor < columns_.shape().features, "the pool names ", neighbor,
                            " as a neighbour, but has only ", columns_.shape().features, " features");
        }
        return neighbors;
    }

    const Columns& columns_;
    Candidates candidates_;
    std::size_t capacity_;
    Random random_;
    std::size_t search_ = 0;
};

}  // namespace haarvest::detail
