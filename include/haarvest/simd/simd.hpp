#pragma once

// Vector kernels, written once and chosen at run time:
//
//     #define HAARVEST_KERNEL "haarvest/layer/detail/name_kernel.inl"
//     #include <haarvest/simd/for_each_isa.inl>
//     ...
//     HAARVEST_DISPATCH(name(arguments));

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <haarvest/core/detail/hints.hpp>
#include <haarvest/simd/isa.hpp>
#include <new>
#include <type_traits>
#include <vector>

#if !HAARVEST_GNU_VECTORS
#include <haarvest/simd/plain_vector.hpp>
#endif

#if HAARVEST_GNU_VECTORS && defined(__x86_64__)
#define HAARVEST_X86 1
#include <immintrin.h>
#else
#define HAARVEST_X86 0
#endif

#if HAARVEST_GNU_VECTORS && defined(__aarch64__)
#define HAARVEST_NEON 1
#include <arm_neon.h>
#else
#define HAARVEST_NEON 0
#endif

#if defined(__clang__)
#define HAARVEST_BEGIN_TARGET(set) \
    HAARVEST_PRAGMA(clang attribute push(__attribute__((target(set))), apply_to = function))
#define HAARVEST_END_TARGET HAARVEST_PRAGMA(clang attribute pop)
#else
// g++ 12 takes the undefined vectors inside its own intrinsics for uninitialised variables.
#define HAARVEST_BEGIN_TARGET(set)                                  \
    HAARVEST_PRAGMA(GCC push_options)                               \
    HAARVEST_PRAGMA(GCC target(set))                                \
    HAARVEST_PRAGMA(GCC diagnostic push)                            \
    HAARVEST_PRAGMA(GCC diagnostic ignored "-Wmaybe-uninitialized") \
    HAARVEST_PRAGMA(GCC diagnostic ignored "-Wuninitialized")
#define HAARVEST_END_TARGET HAARVEST_PRAGMA(GCC diagnostic pop) HAARVEST_PRAGMA(GCC pop_options)
#endif

/// Evaluates a call of a kernel function in the namespace of the active instruction set.
#if HAARVEST_WIDE_X86
#define HAARVEST_DISPATCH(...)                                                                    \
    (::haarvest::activeIsa() == ::haarvest::Isa::avx512 ? ::haarvest::detail::avx512::__VA_ARGS__ \
     : ::haarvest::activeIsa() == ::haarvest::Isa::avx2 ? ::haarvest::detail::avx2::__VA_ARGS__   \
                                                        : ::haarvest::detail::portable::__VA_ARGS__)
#else
#define HAARVEST_DISPATCH(...) \
    (static_cast<void>(::haarvest::activeIsa()), ::haarvest::detail::portable::__VA_ARGS__)
#endif

namespace haarvest::detail {

/// The widest vector. Pad to this, never to the active width, so that layouts do not depend on the processor.
inline constexpr std::size_t maxVectorBytes = 64;

template <class T>
[[nodiscard]] constexpr T ceilDiv(T value, std::type_identity_t<T> divisor) {
    return (value + divisor - 1) / divisor;
}

template <class T>
[[nodiscard]] constexpr T roundUp(T value, std::type_identity_t<T> multiple) {
    return detail::ceilDiv(value, multiple) * multiple;
}

template <class T>
struct AlignedAllocator {
    using value_type = T;

    AlignedAllocator() = default;
    template <class U>
    AlignedAllocator(const AlignedAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{maxVectorBytes}));
    }
    void deallocate(T* block, std::size_t /*count*/) {
        ::operator delete(block, std::align_val_t{maxVectorBytes});
    }
    friend bool operator==(AlignedAllocator, AlignedAllocator) { return true; }
};

template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/simd/simd_ops.inl"
#include <haarvest/simd/for_each_isa.inl>
