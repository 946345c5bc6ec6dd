#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/detail/function_ref.hpp>
#include <haarvest/learning/search/columns.hpp>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

namespace haarvest::detail {

/// Remembers an array for each of some features, within a budget. When full it starts afresh, which costs
/// little: either a few features keep returning, or none does. Thread-safe.
template <class T>
class ColumnCache {
public:
    using Column = std::shared_ptr<const std::vector<T>>;

    ColumnCache(std::size_t length, std::size_t memory, std::size_t most = smallPool)
        : length_(length), capacity_((std::min)(memory / (length * sizeof(T) + 128), most)) {}

    [[nodiscard]] bool has(std::size_t feature) {
        const std::lock_guard lock(mutex_);
        return columns_.contains(feature);
    }

    [[nodiscard]] Column get(std::size_t feature, FunctionRef<void(std::span<T>)> fill) {
        std::unique_lock lock(mutex_);
        if (const auto found = columns_.find(feature); found != columns_.end()) return found->second;
        if (columns_.size() >= capacity_) columns_.clear();
        lock.unlock();
        const auto column = std::make_shared<std::vector<T>>(length_);
        fill(*column);
        lock.lock();
        if (columns_.size() < capacity_) columns_.emplace(feature, column);
        return column;
    }

private:
    std::size_t length_;
    std::size_t capacity_;
    std::mutex mutex_;
    std::unordered_map<std::size_t, Column> columns_;
};

}  // namespace haarvest::detail
