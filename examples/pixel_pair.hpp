#pragma once

#include <cstddef>
#include <haarvest/haarvest.hpp>
#include <string_view>
#include <vector>

// How much brighter one pixel of the window is than another.
struct PixelPair {
    int x1 = 0, y1 = 0, x2 = 0, y2 = 0;

    int operator()(haarvest::GrayView window) const { return window(x1, y1) - window(x2, y2); }

    // For saving and loading.
    static constexpr std::string_view featureName = "pixel-pair";

    template <class Archive>
    void serialize(Archive& archive) {
        archive(x1, y1, x2, y2);
    }

    // So that a damaged model is refused instead of reading outside the window.
    [[nodiscard]] bool fits(haarvest::Size window) const {
        const auto inside = [&](int x, int y) {
            return x >= 0 && x < window.width && y >= 0 && y < window.height;
        };
        return inside(x1, y1) && inside(x2, y2);
    }
};

inline std::vector<PixelPair> allPixelPairs(haarvest::Size window) {
    std::vector<PixelPair> pool;
    for (int a = 0; a < window.area(); ++a) {
        for (int b = 0; b < a; ++b)
            pool.push_back({a % window.width, a / window.width, b % window.width, b / window.width});
    }
    return pool;
}
