#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Working memory that is kept from one job to the next. What it allocates starts as zeros, is aligned for
/// the widest vector, and has that much slack. Up to `Inline` values, for which an allocation would cost as
/// much as the work, lie uninitialised inside the object instead.
template <class T, std::size_t Inline = 0>
class ScratchArray {
    static_assert(std::is_trivial_v<T>);

public:
    ScratchArray() {}  // NOLINT(modernize-use-equals-default): that would let `{}` zero the inline space
    ScratchArray(const ScratchArray& other) { *this = other; }
    ScratchArray(ScratchArray&& other) noexcept { *this = std::move(other); }
    ~ScratchArray() = default;

    ScratchArray& operator=(const ScratchArray& other) {
        if (this != &other) std::copy_n(other.data_, other.capacity_, require(other.capacity_));
        return *this;
    }

    ScratchArray& operator=(ScratchArray&& other) noexcept {
        std::copy_n(other.inline_.data(), Inline, inline_.data());
        heap_ = std::exchange(other.heap_, {});
        capacity_ = std::exchange(other.capacity_, Inline);
        T* const taken = std::exchange(other.data_, other.inline_.data());
        data_ = heap_.empty() ? inline_.data() : taken;
        return *this;
    }

    /// Makes room for `count` values, of which the first `kept` stay as they are.
    T* require(std::size_t count, std::size_t kept = 0) {
        if (count > capacity_) grow((std::max)(count, 2 * kept), kept);
        return data_;
    }

    [[nodiscard]] T* data() const { return data_; }

private:
    static constexpr std::size_t alignment = 64;

    void grow(std::size_t capacity, std::size_t kept) {
        std::vector<T> larger(capacity + 2 * alignment / sizeof(T));
        const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(larger.data())) % alignment;
        T* const start = larger.data() + skipped / sizeof(T);
        std::copy_n(data_, kept, start);
        heap_ = std::move(larger);
        data_ = start;
        capacity_ = capacity;
    }

    std::array<T, Inline> inline_;
    std::vector<T> heap_;
    T* data_ = inline_.data();
    std::size_t capacity_ = Inline;
};

}  // namespace haarvest::detail
