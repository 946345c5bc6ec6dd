#pragma once

// The demo's pictures: four kinds of road sign, among clutter that has their shapes and colours.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/imaging/color_image.hpp>
#include <numbers>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace signs {

struct Scene {
    haarvest::Image image;
    std::vector<haarvest::Rect> boxes{};
    std::vector<std::string> labels{};
};

using Color = std::array<double, 3>;

inline constexpr Color red = {205, 35, 40};
inline constexpr Color blue = {25, 80, 190};
inline constexpr Color yellow = {245, 200, 30};
inline constexpr Color white = {240, 240, 235};
inline constexpr Color black = {30, 30, 30};

/// A regular polygon whose sides lie 1 from its centre, stretched and moved within a sign.
struct Part {
    int sides = 4;
    double turn = 0;  ///< in sides; at 0, one side is at the bottom
    Color color{};
    double width = 1;
    double height = width;
    double down = 0;
};

/// The first part is the outline.
struct Design {
    std::string name;
    std::vector<Part> parts;
};

inline const std::array<Design, 4> designs = {
    {{"stop", {{8, 0, white}, {8, 0, red, 0.9}, {4, 0, white, 0.62, 0.16}}},
     {"yield", {{3, 0.5, red, 0.66}, {3, 0.5, white, 0.38}}},
     {"ahead",
      {{20, 0, white}, {20, 0, blue, 0.9}, {4, 0, white, 0.13, 0.36, 0.26}, {3, 0, white, 0.24, 0.2, -0.28}}},
     {"danger", {{4, 0.5, yellow, 0.78}, {4, 0, black, 0.1, 0.33, -0.2}, {8, 0, black, 0.12, 0.12, 0.42}}}}};

class Painter {
public:
    Painter(haarvest::Size size, unsigned seed)
        : random_(seed), scene_{haarvest::Image(size, haarvest::PixelFormat::rgb)} {}

    Scene paint(int signs) && {
        const haarvest::Size size = scene_.image.size();
        paintBackdrop();
        for (int i = 0; i < size.area() / 900; ++i) paintClutter();
        for (int attempt = 0; attempt < 20 * signs && std::ssize(scene_.boxes) < signs; ++attempt) trySign();
        return std::move(scene_);
    }

private:
    /// Where a sign is, and how it is seen.
    struct Pose {
        double x, y, radius, narrowing, tilt, light;
    };

    struct Point {
        double x, y;
    };

    double uniform(double low, double high) {
        return low + (high - low) * static_cast<double>(random_()) * 0x1p-32;
    }

    Color mutedColor() {
        const double grey = uniform(50, 210);
        return {grey + uniform(-35, 35), grey + uniform(-25, 35), grey + uniform(-40, 35)};
    }

    Pose anyPose(double leastRadius, double mostRadius, double mostTilt) {
        return {uniform(0, scene_.image.size().width),
                uniform(0, scene_.image.size().height),
                leastRadius * std::pow(mostRadius / leastRadius, uniform(0, 1)),
                uniform(0.8, 1),
                uniform(-mostTilt, mostTilt),
                uniform(0.6, 1.05)};
    }

    void blend(int x, int y, Color color, double share) {
        std::uint8_t* pixel = scene_.image.row(y) + 3 * x;
        for (const double value : color) {
            *pixel = static_cast<std::uint8_t>(
                std::lrint(std::lerp(*pixel, std::clamp(value, 0.0, 255.0), share)));
            ++pixel;
        }
    }

    static std::vector<Point> cornersOf(const Part& part, const Pose& pose) {
        const double step = 2 * std::numbers::pi / part.sides;
        const double reach = pose.radius / std::cos(step / 2);
        std::vector<Point> corners;
        for (int corner = 0; corner < part.sides; ++corner) {
            const double angle = step * (corner + part.turn + 0.5);
            const double u = std::sin(angle) * reach * part.width * pose.narrowing;
            const double v = std::cos(angle) * reach * part.height + part.down * pose.radius;
            corners.push_back({pose.x + u * std::cos(pose.tilt) - v * std::sin(pose.tilt),
                               pose.y + u * std::sin(pose.tilt) + v * std::cos(pose.tilt)});
        }
        return corners;
    }

    static haarvest::Rect boundsOf(const std::vector<Point>& corners) {
        const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
        const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
        const auto x = static_cast<int>(std::floor(left.x));
        const auto y = static_cast<int>(std::floor(top.y));
        return {x, y, static_cast<int>(std::ceil(right.x)) - x, static_cast<int>(std::ceil(bottom.y)) - y};
    }

    [[nodiscard]] haarvest::Rect whole() const {
        return {0, 0, scene_.image.size().width, scene_.image.size().height};
    }

    /// A pixel is covered as far as its centre lies inside the nearest side, which smooths the edges.
    void fill(const Part& part, const Pose& pose) {
        const std::vector<Point> corners = cornersOf(part, pose);
        std::vector<std::array<double, 3>> sides;
        for (Point from = corners.back(); const Point to : corners) {
            const double length = std::hypot(to.x - from.x, to.y - from.y);
            const Point inward{(to.y - from.y) / length, (from.x - to.x) / length};
            sides.push_back({inward.x, inward.y, inward.x * (0.5 - to.x) + inward.y * (0.5 - to.y) + 0.5});
            from = to;
        }
        const Color lit = {part.color[0] * pose.light, part.color[1] * pose.light,
                           part.color[2] * pose.light};
        const haarvest::Rect area = intersection(boundsOf(corners), whole());
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                double share = 1;
                for (const auto& [across, down, offset] : sides)
                    share = std::min(share, across * x + down * y + offset);
                if (share > 0) blend(x, y, lit, share);
            }
        }
    }

    void paintBackdrop() {
        const Color sky = mutedColor();
        const Color ground = mutedColor();
        for (int y = 0; y < whole().height; ++y) {
            for (int x = 0; x < whole().width; ++x) {
                blend(x, y, sky, 1);
                blend(x, y, ground, 1.0 * y / whole().height);
            }
        }
    }

    /// One piece in five is a blank in the colour of a sign.
    void paintClutter() {
        const bool isDecoy = random_() % 5 == 0;
        const Design& design = designs[random_() % designs.size()];
        const Color color = isDecoy ? std::array{red, blue, yellow, white}[random_() % 4] : mutedColor();
        const Part part{design.parts[0].sides, 0, color, uniform(isDecoy ? 0.5 : 0.1, 1), 1};
        fill(part, anyPose(3, isDecoy ? 20 : 36, std::numbers::pi));
    }

    void trySign() {
        const Design& design = designs[random_() % designs.size()];
        const Pose pose = anyPose(12, 44, 0.2);
        const haarvest::Rect box = boundsOf(cornersOf(design.parts[0], pose));
        const auto overlaps = [&](haarvest::Rect other) { return !intersection(box, other).empty(); };
        if (intersection(box, whole()) != box || std::ranges::any_of(scene_.boxes, overlaps)) return;
        for (const Part& part : design.parts) fill(part, pose);
        scene_.boxes.push_back(box);
        scene_.labels.push_back(design.name);
    }

    std::mt19937 random_;
    Scene scene_;
};

inline Scene scene(haarvest::Size size, int signs, unsigned seed) {
    return Painter(size, seed).paint(signs);
}

}  // namespace signs
