#pragma once

#include <concepts>
#include <type_traits>

namespace haarvest {

/// A rectangle with coordinates of any arithmetic type.
template <class Coordinate>
struct BasicRect {
    Coordinate x{};
    Coordinate y{};
    Coordinate width{};
    Coordinate height{};

    friend constexpr bool operator==(const BasicRect&, const BasicRect&) = default;
};

/// How to read and write a rectangle type. Types with the data members x, y, width and height need nothing.
/// For another layout, specialise it with
///
///     static BasicRect<C> get(const T&);
///     static void set(T&, const BasicRect<C>&);   // needed only by calls that return rectangles
template <class T>
struct RectTraits {};

namespace detail {

template <class T>
concept Number = std::is_arithmetic_v<std::remove_cvref_t<T>>;

template <class T>
concept HasRectMembers = Number<decltype(T::x)> && Number<decltype(T::y)> && Number<decltype(T::width)> &&
                         Number<decltype(T::height)>;

}  // namespace detail

template <detail::HasRectMembers T>
struct RectTraits<T> {
    using Coordinate =
        std::common_type_t<decltype(T::x), decltype(T::y), decltype(T::width), decltype(T::height)>;

    static constexpr BasicRect<Coordinate> get(const T& rect) {
        return {static_cast<Coordinate>(rect.x), static_cast<Coordinate>(rect.y),
                static_cast<Coordinate>(rect.width), static_cast<Coordinate>(rect.height)};
    }

    static constexpr void set(T& rect, const BasicRect<Coordinate>& value) {
        rect.x = static_cast<decltype(T::x)>(value.x);
        rect.y = static_cast<decltype(T::y)>(value.y);
        rect.width = static_cast<decltype(T::width)>(value.width);
        rect.height = static_cast<decltype(T::height)>(value.height);
    }
};

/// `Rect`, `BasicRect`, `cv::Rect_`, and whatever else `RectTraits` can read.
template <class T>
concept RectLike = requires(const T& rect) {
    { RectTraits<T>::get(rect).x } -> detail::Number;
};

namespace detail {

template <RectLike T>
using CoordinateOf = std::remove_cvref_t<decltype(RectTraits<T>::get(std::declval<const T&>()).x)>;

template <class T>
concept WritableRect = RectLike<T> && std::copyable<T> &&
                       requires(T& rect) { RectTraits<T>::set(rect, RectTraits<T>::get(rect)); };

/// Doubles hold 32-bit coordinates, their sums and their differences exactly.
using RealRect = BasicRect<double>;

template <class To, RectLike T>
[[nodiscard]] constexpr BasicRect<To> rectCast(const T& rect) {
    const auto value = RectTraits<T>::get(rect);
    return {static_cast<To>(value.x), static_cast<To>(value.y), static_cast<To>(value.width),
            static_cast<To>(value.height)};
}

template <WritableRect T>
constexpr void assignRect(T& rect, const RealRect& value) {
    RectTraits<T>::set(rect, detail::rectCast<CoordinateOf<T>>(value));
}

}  // namespace detail
}  // namespace haarvest
