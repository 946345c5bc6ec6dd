#pragma once

#include <cstddef>
#include <haarvest/simd/simd.hpp>
#include <memory>
#include <vector>

namespace haarvest::detail {

/// Aligned working memory for numbers. It starts as zeros, which an `AlignedVector` would write one at a
/// time: on a small image that takes a twentieth of the search.
template <class T>
class ScratchArray {
public:
    /// Makes room for `count` values. The old ones may be lost.
    void require(std::size_t count) {
        const std::size_t padded = count + maxVectorBytes / sizeof(T);
        if (values_.size() >= padded) return;
        values_ = std::vector<T>(padded);
        void* first = values_.data();
        std::size_t room = padded * sizeof(T);
        start_ = static_cast<T*>(std::align(maxVectorBytes, count * sizeof(T), first, room)) - values_.data();
    }

    [[nodiscard]] T* data() { return values_.data() + start_; }
    [[nodiscard]] const T* data() const { return values_.data() + start_; }

private:
    std::vector<T> values_;
    std::ptrdiff_t start_ = 0;
};

}  // namespace haarvest::detail
