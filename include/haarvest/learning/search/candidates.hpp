#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/learning/search/coarse_screen.hpp>
#include <haarvest/learning/search/codes.hpp>
#include <haarvest/learning/search/histogram.hpp>
#include <haarvest/simd/simd.hpp>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The features that are screened, with their coarse codes as far as the memory budget goes. Codes that do
/// not fit are made again for each screening, so no estimate depends on the budget.
class Candidates {
public:
    struct Candidate {
        PoolEntry feature{};
        double gain = noGain;
        std::size_t lastNoted = 0;  ///< the latest search in which it was new or did well
    };

    Candidates(const Columns& columns, std::size_t memory, Workers& workers)
        : columns_(columns), memory_(memory), workers_(workers), screen_(columns) {}

    /// Screens the tails too. The first screening must then take in every feature of the pool.
    void watchTails() { tails_.emplace(columns_.shape()); }
    [[nodiscard]] const Tails* tails() const { return tails_ ? &*tails_ : nullptr; }

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] Candidate& operator[](std::size_t slot) { return entries_[slot]; }

    /// The feature's slot, which is a new last one unless it had one.
    std::size_t add(std::size_t feature, std::size_t search) {
        const auto [found, isNew] = slots_.try_emplace(feature, entries_.size());
        if (isNew) entries_.push_back({{{feature, columns_.categories(feature)}, noGain, search}});
        return found->second;
    }

    /// Keeps the `count` that were noted last. Slots change.
    void keepLatest(std::size_t count) {
        std::vector<std::pair<std::size_t, std::uint64_t>> keys;
        const auto keyOf = [](const Entry& entry) {
            return std::pair(entry.lastNoted, detail::scramble(entry.feature.index));
        };
        keys.reserve(entries_.size());
        for (const Entry& entry : entries_) keys.push_back(keyOf(entry));
        const auto oldestKept = keys.end() - static_cast<std::ptrdiff_t>(count);
        std::nth_element(keys.begin(), oldestKept, keys.end());
        std::erase_if(entries_, [&](const Entry& entry) { return keyOf(entry) < *oldestKept; });
        slots_.clear();
        used_ = 0;
        for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
            slots_[entries_[slot].feature.index] = slot;
            if (entries_[slot].codes) used_ += bytesOf(slot);
        }
    }

    /// Turns to a node, which must outlive the calls of `screen`.
    void aimAt(const RoundedNode& node) {
        node_ = &node;
        ++search_;
        screen_.assign(node);
        if (tails_) tails_->aimAt(node);
    }

    /// Estimates the gain of the candidates in these slots.
    void screen(std::span<const std::size_t> slots, bool allCuts) {
        std::vector<std::size_t> ready;
        std::vector<std::size_t> missing;
        for (const std::size_t slot : slots) (entries_[slot].codes ? ready : missing).push_back(slot);
        estimate(ready, allCuts);
        // A part of the budget is never kept, so that the rest can pass through it in waves.
        const std::size_t keepable = memory_ - memory_ / 8;
        for (std::span<const std::size_t> rest = missing; !rest.empty();) {
            std::size_t count = 0;
            while (count < rest.size() && (count == 0 || used_ + bytesOf(rest[count]) <= memory_)) {
                used_ += bytesOf(rest[count++]);
            }
            const std::span<const std::size_t> wave = rest.first(count);
            rest = rest.subspan(count);
            fill(wave);
            estimate(wave, allCuts);
            for (; count > 0 && used_ > keepable; --count) {
                entries_[wave[count - 1]].codes.reset();
                used_ -= bytesOf(wave[count - 1]);
            }
        }
        screened_ = true;
    }

private:
    struct alignas(maxVectorBytes) Line {
        std::array<std::uint8_t, maxVectorBytes> bytes;
    };

    struct Entry : Candidate {
        std::unique_ptr<Line[]> codes{};
        std::size_t tailsUntil = 0;  ///< the search up to which its tails are looked at

        [[nodiscard]] std::uint8_t* row() const { return reinterpret_cast<std::uint8_t*>(codes.get()); }
    };

    /// With the allocator's overhead.
    [[nodiscard]] std::size_t bytesOf(std::size_t slot) const {
        return detail::coarseBytes(columns_, entries_[slot].feature) + 2 * sizeof(Line);
    }

    /// Calls `body` on stretches of at most `most` slots, in parallel and evenly shared.
    void inGroups(std::span<const std::size_t> slots, std::size_t most,
                  FunctionRef<void(std::span<const std::size_t>)> body) {
        const std::size_t groups = (std::min)(
            slots.size(), detail::roundUp(detail::ceilDiv(slots.size(), most), workers_.concurrency()));
        workers_.forEach(groups, [&](std::size_t group, std::size_t) {
            const std::size_t first = group * slots.size() / groups;
            body(slots.subspan(first, (group + 1) * slots.size() / groups - first));
        });
    }

    void fill(std::span<const std::size_t> slots) {
        // Large groups, so that a block of samples serves many features while it is in the cache.
        inGroups(slots, 1024, [&](std::span<const std::size_t> group) {
            std::vector<CodeRow> rows;
            rows.reserve(group.size());
            for (const std::size_t slot : group) {
                Entry& entry = entries_[slot];
                entry.codes.reset(new Line[detail::coarseBytes(columns_, entry.feature) / sizeof(Line)]);
                rows.push_back({entry.feature, entry.row()});
            }
            detail::writeCoarseCodes(columns_, rows, tails_ && !screened_ ? &*tails_ : nullptr);
        });
    }

    void estimate(std::span<const std::size_t> slots, bool allCuts) {
        inGroups(slots, 256, [&](std::span<const std::size_t> group) {
            AlignedVector<std::uint8_t> scratch;
            for (std::size_t i = 0; i < group.size(); ++i) {
                Entry& entry = entries_[group[i]];
                const std::uint8_t* next = entries_[group[(std::min)(i + 1, group.size() - 1)]].row();
                entry.gain = entry.feature.categories() > 0
                                 ? detail::roughSubsetGain(entry.row(), *node_)
                                 : screen_.gain(entry.row(), next, allCuts, scratch);
                if (tails_) addTails(entry, allCuts);
            }
        });
    }

    /// Tails change slowly, and would cost half as much as the codes. So after the first search, only those
    /// of the leaders are looked at each time, with those that lately made a leader; the others take turns.
    void addTails(Entry& entry, bool isLeader) const {
        constexpr std::size_t turns = 8;
        const bool due =
            !screened_ || search_ < entry.tailsUntil || (entry.feature.index / 32 + search_) % turns == 0;
        const double gain = isLeader || due ? tails_->gain(entry.feature.index) : noGain;
        if (isLeader && gain > entry.gain) entry.tailsUntil = search_ + turns;
        entry.gain = (std::max)(entry.gain, gain);
    }

    const Columns& columns_;
    std::size_t memory_;
    Workers& workers_;
    const RoundedNode* node_ = nullptr;
    CoarseScreen screen_;
    std::optional<Tails> tails_;
    bool screened_ = false;
    std::size_t search_ = 0;
    std::size_t used_ = 0;
    std::vector<Entry> entries_;
    std::unordered_map<std::size_t, std::size_t> slots_;
};

}  // namespace haarvest::detail
