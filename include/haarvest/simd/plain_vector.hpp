#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace haarvest::detail {

template <std::size_t Bytes>
using SignedOfSize = std::conditional_t<
    Bytes == 1, std::int8_t,
    std::conditional_t<Bytes == 2, std::int16_t, std::conditional_t<Bytes == 4, std::int32_t, std::int64_t>>>;

/// Stands in for a GNU vector type on compilers that have none.
template <class T, std::size_t Lanes>
struct PlainVector {
    using Mask = PlainVector<SignedOfSize<sizeof(T)>, Lanes>;

    std::array<T, Lanes> lane;

    template <std::integral Index>
    T& operator[](Index i) {
        return lane[static_cast<std::size_t>(i)];
    }
    template <std::integral Index>
    T operator[](Index i) const {
        return lane[static_cast<std::size_t>(i)];
    }

    template <class Result = PlainVector, class Lane>
    static Result generate(Lane laneAt) {
        Result result;
        for (std::size_t i = 0; i < Lanes; ++i) {
            result.lane[i] = static_cast<typename decltype(result.lane)::value_type>(laneAt(i));
        }
        return result;
    }

    // NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators
#define HAARVEST_ARITHMETIC(op)                                               \
    PlainVector operator op(PlainVector b) const {                            \
        return generate([&](std::size_t i) { return lane[i] op b[i]; });      \
    }                                                                         \
    PlainVector operator op(T b) const {                                      \
        return generate([&](std::size_t i) { return lane[i] op b; });         \
    }                                                                         \
    PlainVector& operator op##=(PlainVector b) { return *this = *this op b; } \
    PlainVector& operator op##=(T b) { return *this = *this op b; }
#define HAARVEST_COMPARISON(op)                                                         \
    Mask operator op(PlainVector b) const {                                             \
        return generate<Mask>([&](std::size_t i) { return lane[i] op b[i] ? -1 : 0; }); \
    }
    // NOLINTEND(bugprone-macro-parentheses)
    HAARVEST_ARITHMETIC(+)
    HAARVEST_ARITHMETIC(-)
    HAARVEST_ARITHMETIC(*)
    HAARVEST_ARITHMETIC(/)
    HAARVEST_ARITHMETIC(&)
    HAARVEST_ARITHMETIC(|)
    HAARVEST_ARITHMETIC(^)
    HAARVEST_ARITHMETIC(<<)
    HAARVEST_ARITHMETIC(>>)
    HAARVEST_COMPARISON(<)
    HAARVEST_COMPARISON(<=)
    HAARVEST_COMPARISON(>)
    HAARVEST_COMPARISON(>=)
    HAARVEST_COMPARISON(==)
    HAARVEST_COMPARISON(!=)
#undef HAARVEST_ARITHMETIC
#undef HAARVEST_COMPARISON

    PlainVector operator~() const {
        return generate([&](std::size_t i) { return ~lane[i]; });
    }
    PlainVector operator-() const {
        return generate([&](std::size_t i) { return -lane[i]; });
    }
};

}  // namespace haarvest::detail
