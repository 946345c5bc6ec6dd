#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/core/detail/random.hpp>
#include <mutex>
#include <tuple>
#include <vector>

namespace haarvest::detail {

/// Keeps a fixed number of the items that it is offered, each with a chance that follows its importance: the
/// priority sampling of Duffield, Lund and Thorup (2007). The order of the offers makes no difference.
class PrioritySample {
public:
    struct Entry {
        double priority;
        std::size_t group;  ///< such as the scene that it came from
        double importance;
        std::size_t slot;

        friend bool operator>(const Entry& a, const Entry& b) {
            return std::tie(a.priority, a.group) > std::tie(b.priority, b.group);
        }
    };

    explicit PrioritySample(std::size_t capacity) : capacity_(capacity) {}

    /// If it is kept, `store(slot)` is called under a lock, with a slot below the capacity that may have been
    /// in use. Offers may be concurrent.
    void offer(double importance, std::size_t group, Random& random, FunctionRef<void(std::size_t)> store) {
        Entry entry{importance / (1 - random.unit()), group, importance, 0};
        const std::lock_guard lock(mutex_);
        entry.slot = heap_.size();
        if (heap_.size() == capacity_) {
            highestDropped_ = (std::max)(highestDropped_, (std::min)(entry.priority, heap_.front().priority));
            if (heap_.front() > entry) return;
            std::ranges::pop_heap(heap_, std::greater<>());
            entry.slot = heap_.back().slot;
            heap_.pop_back();
        }
        store(entry.slot);
        heap_.push_back(entry);
        std::ranges::push_heap(heap_, std::greater<>());
    }

    /// Ends the offers.
    [[nodiscard]] const std::vector<Entry>& kept() {
        std::ranges::sort(heap_, std::greater<>());
        return heap_;
    }

    /// How many items like it a kept one stands for.
    [[nodiscard]] double weightOf(const Entry& entry) const {
        return (std::max)(1.0, highestDropped_ / entry.importance);
    }

private:
    std::size_t capacity_;
    std::mutex mutex_;
    std::vector<Entry> heap_;  ///< the lowest priority first
    double highestDropped_ = 0;
};

}  // namespace haarvest::detail
