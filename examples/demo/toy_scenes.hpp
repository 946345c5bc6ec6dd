#pragma once

// Grey pictures for the tests and benchmarks of cascades: smiling faces among clutter that resembles them.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <haarvest/core/geometry.hpp>
#include <haarvest/imaging/image.hpp>
#include <random>
#include <vector>

namespace toy {

struct Scene {
    haarvest::GrayImage image;
    std::vector<haarvest::Rect> faces;
};

class Painter {
public:
    Painter(haarvest::Size size, unsigned seed) : random_(seed), scene_{haarvest::GrayImage(size, 128), {}} {}

    Scene paint(int faces) {
        const double width = scene_.image.width();
        const double height = scene_.image.height();
        for (int i = 0; i < width * height / 500; ++i) clutter(uniform(0, width), uniform(0, height));
        for (int attempt = 0; attempt < 20 * faces && std::ssize(scene_.faces) < faces; ++attempt) {
            const double side = uniform(26, std::max(27.0, std::min(width, height) / 3));
            const haarvest::Rect box{static_cast<int>(uniform(2, width - side - 2)),
                                     static_cast<int>(uniform(2, height - side - 2)), static_cast<int>(side),
                                     static_cast<int>(side)};
            const auto overlaps = [&](haarvest::Rect other) { return !intersection(box, other).empty(); };
            if (std::ranges::none_of(scene_.faces, overlaps)) face(box);
        }
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) blend(x, y, uniform(0, 255), 0.08);
        }
        return scene_;
    }

private:
    double uniform(double low, double high) {
        return low + (high - low) * static_cast<double>(random_()) * 0x1p-32;
    }

    void blend(int x, int y, double grey, double share) {
        std::uint8_t& pixel = scene_.image(x, y);
        pixel = static_cast<std::uint8_t>(std::lrint(pixel + (grey - pixel) * share));
    }

    /// A smooth-edged ellipse or rectangle with the half-axes a and b, turned by `angle`.
    void shape(double cx, double cy, double a, double b, double angle, double grey, bool round = true) {
        const auto reach = static_cast<int>(std::hypot(a, b)) + 2;
        const haarvest::Rect area = intersection(
            haarvest::Rect{static_cast<int>(cx) - reach, static_cast<int>(cy) - reach, 2 * reach, 2 * reach},
            {0, 0, scene_.image.width(), scene_.image.height()});
        const double cosine = std::cos(angle);
        const double sine = std::sin(angle);
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                const double u = std::abs((x - cx) * cosine + (y - cy) * sine) / a;
                const double v = std::abs((y - cy) * cosine - (x - cx) * sine) / b;
                const double depth =
                    (1 - (round ? std::sqrt(u * u + v * v) : std::max(u, v))) * std::min(a, b);
                if (depth > -0.5) blend(x, y, grey, std::min(depth + 0.5, 1.0));
            }
        }
    }

    void clutter(double x, double y) {
        const double size = 3 * std::exp(uniform(0, 2.4));
        const double kind = uniform(0, 1);
        if (kind > 0.12) {
            shape(x, y, size, size * uniform(0.1, 1), uniform(0, 3.2), uniform(0, 255), kind > 0.5);
            return;
        }
        shape(x, y, size, size, 0, uniform(140, 255));
        for (int spot = 0; spot < 3; ++spot) {
            shape(x + size * uniform(-0.6, 0.6), y + size * uniform(-0.6, 0.6), size * 0.15, size * 0.15, 0,
                  uniform(0, 90));
        }
    }

    void face(haarvest::Rect box) {
        const double radius = box.width / 2.0;
        const double tilt = uniform(-0.2, 0.2);
        const double ink = uniform(0, 90);
        const auto mark = [&](double u, double v, double size, double grey) {
            shape(box.x + radius * (1 + u - v * tilt), box.y + radius * (1 + v + u * tilt), radius * size,
                  radius * size, 0, grey);
        };
        mark(0, 0, 0.97, uniform(140, 255));
        const double apart = uniform(0.3, 0.42);
        const double eye = uniform(0.11, 0.18);
        mark(-apart, -0.28, eye, ink);
        mark(apart, -0.28, eye, ink);
        const double smile = uniform(0.3, 1.3);
        for (int i = -8; i <= 8; ++i) mark(i / 18.0, 0.55 - smile * i * i / 324.0, 0.07, ink);
        scene_.faces.push_back(box);
    }

    std::mt19937 random_;
    Scene scene_;
};

inline Scene scene(haarvest::Size size, int faces, unsigned seed) {
    return Painter(size, seed).paint(faces);
}

}  // namespace toy
