#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace haarvest::embedded::detail {

/// Hands out scratch memory from its start. A copy hands out the same memory again, for a later phase.
class Arena {
public:
    static constexpr std::size_t alignment = 8;

    /// Only counts, and hands out nothing.
    constexpr Arena() = default;
    explicit Arena(std::byte* memory)
        : memory_(memory + (0 - reinterpret_cast<std::uintptr_t>(memory)) % alignment) {}

    template <class T>
    [[nodiscard]] constexpr T* take(std::integral auto count) {
        static_assert(alignof(T) <= alignment);
        const std::size_t start = used_;
        skip<T>(count);
        if (memory_ == nullptr) return nullptr;
        T* const first = reinterpret_cast<T*>(memory_ + start);
        std::uninitialized_default_construct_n(first, count);
        return first;
    }

    /// Leaves what another copy took here as it is.
    template <class T>
    constexpr void skip(std::integral auto count) {
        used_ += (static_cast<std::size_t>(count) * sizeof(T) + alignment - 1) / alignment * alignment;
    }

    [[nodiscard]] constexpr std::size_t used() const { return used_; }

private:
    std::byte* memory_ = nullptr;
    std::size_t used_ = 0;
};

/// Collects things with a `score`. Once it is full, a new one takes the place of the weakest.
template <class T>
class BestOf {
public:
    constexpr BestOf(Arena& arena, std::size_t room) : items_(arena.take<T>(room)), room_(room) {}

    void add(const T& item) {
        if (count_ < room_) {
            items_[count_++] = item;
            return;
        }
        overflowed_ = true;
        T& weakest = *std::ranges::min_element(items(), {}, &T::score);
        if (item.score > weakest.score) weakest = item;
    }

    [[nodiscard]] std::span<T> items() const { return {items_, count_}; }
    [[nodiscard]] bool overflowed() const { return overflowed_; }

private:
    T* items_;
    std::size_t room_;
    std::size_t count_ = 0;
    bool overflowed_ = false;
};

}  // namespace haarvest::embedded::detail
