#pragma once

#include <cstdint>
#include <ostream>

namespace haarvest {

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    friend constexpr bool operator==(Size, Size) = default;
};

/// The pixels from (x, y) up to, but not including, (x + width, y + height). y runs down.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr Size size() const { return {width, height}; }
    [[nodiscard]] constexpr std::int64_t area() const { return size().area(); }
    [[nodiscard]] constexpr bool empty() const { return size().empty(); }
    [[nodiscard]] constexpr std::int64_t right() const { return std::int64_t{x} + width; }
    [[nodiscard]] constexpr std::int64_t bottom() const { return std::int64_t{y} + height; }
    friend constexpr bool operator==(Rect, Rect) = default;
};

/// The pixels in both, or `Rect{}` if there are none.
[[nodiscard]] constexpr Rect intersection(Rect a, Rect b) {
    const int x = a.x > b.x ? a.x : b.x;
    const int y = a.y > b.y ? a.y : b.y;
    const std::int64_t right = a.right() < b.right() ? a.right() : b.right();
    const std::int64_t bottom = a.bottom() < b.bottom() ? a.bottom() : b.bottom();
    if (right <= x || bottom <= y) return {};
    return {x, y, static_cast<int>(right - x), static_cast<int>(bottom - y)};
}

/// As in "24x16".
inline std::ostream& operator<<(std::ostream& out, Size size) {
    return out << size.width << 'x' << size.height;
}

/// As in "3,4 24x16".
inline std::ostream& operator<<(std::ostream& out, Rect rect) {
    return out << rect.x << ',' << rect.y << ' ' << rect.size();
}

}  // namespace haarvest
