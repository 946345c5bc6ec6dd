#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

namespace haarvest::detail {

/// Uninitialised scratch space that keeps its memory. Small jobs, for which an allocation would cost as much
/// as the work, fit inside the object.
template <class T, std::size_t Inline = 32>
class Buffer {
    static_assert(std::is_trivial_v<T>);

public:
    Buffer() {}  // "= default" would let `Buffer{}` zero the inline space.
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { delete[] heap_; }

    /// Room for `count` elements, of which the first `kept` keep their values.
    T* reserve(std::size_t count, std::size_t kept = 0) {
        if (count > capacity_) grow(count > 2 * capacity_ ? count : 2 * capacity_, kept);
        return data_;
    }

    [[nodiscard]] T* data() const { return data_; }

private:
    void grow(std::size_t capacity, std::size_t kept) {
        T* larger = new T[capacity];
        for (std::size_t i = 0; i < kept; ++i) larger[i] = data_[i];
        delete[] heap_;
        data_ = heap_ = larger;
        capacity_ = capacity;
    }

    std::array<T, Inline> inline_;
    T* heap_ = nullptr;
    T* data_ = inline_.data();
    std::size_t capacity_ = Inline;
};

}  // namespace haarvest::detail
