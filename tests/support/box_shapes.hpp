#pragma once

// Lists of boxes that strain grouping in different ways, for tests and benchmarks.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/geometry.hpp>
#include <vector>

namespace support {

enum class Shape {
    clusters,   ///< Scattered clusters of 20
    identical,  ///< One box, repeated
    cloud,      ///< Sides from 80 to 120, all within 300 pixels of each other
    apart,      ///< No two touch
    chain,      ///< Each overlaps the next
    sizes,      ///< Clusters of 4, with sides from 10 to 100,000, the small ones inside the large
    pairs,      ///< Boxes apart, each listed twice, so that half of them reach the nested-box filter
    nearMiss    ///< Two piles that only just fail to be similar at eps 0.2
};

struct NamedShape {
    Shape shape;
    const char* name;
};

inline constexpr std::array<NamedShape, 8> shapes = {{{Shape::clusters, "clusters"},
                                                      {Shape::identical, "identical"},
                                                      {Shape::cloud, "cloud"},
                                                      {Shape::apart, "apart"},
                                                      {Shape::chain, "chain"},
                                                      {Shape::sizes, "sizes"},
                                                      {Shape::pairs, "pairs"},
                                                      {Shape::nearMiss, "nearMiss"}}};

/// Shuffled. Scattered shapes cover an area that grows with `count`.
template <class Box = haarvest::Rect>
std::vector<Box> makeBoxes(Shape shape, int count, std::uint64_t seed = 1) {
    haarvest::detail::Random random(seed);
    const int columns = static_cast<int>(std::sqrt(count)) + 1;
    const auto scatter = [&](int side, int field) {
        return Box{random.between(0, field), random.between(0, field), side, side};
    };
    const auto shake = [&](const Box& box) {
        const auto by = [&] { return random.between(-box.width / 20, box.width / 20); };
        return Box{box.x + by(), box.y + by(), box.width + by(), box.height + by()};
    };
    const auto onGrid = [&](int cell) { return Box{cell % columns * 50, cell / columns * 50, 30, 30}; };
    Box centre{};
    const auto next = [&](int i) {
        switch (shape) {
            case Shape::clusters:
                if (i % 20 == 0) centre = scatter(random.between(24, 200), 60 * columns);
                return shake(centre);
            case Shape::identical:
                return Box{10, 20, 50, 50};
            case Shape::cloud:
                return Box{random.between(0, 300), random.between(0, 300), random.between(80, 120),
                           random.between(80, 120)};
            case Shape::apart:
                return onGrid(i);
            case Shape::chain:
                return Box{8 * i, 0, 50, 50};
            case Shape::sizes:
                if (i % 4 == 0)
                    centre = scatter(static_cast<int>(std::pow(10, random.uniform(1, 5))), 500 * columns);
                return shake(centre);
            case Shape::pairs:
                return onGrid(i / 2);
            case Shape::nearMiss:
                break;
        }
        return i % 2 == 0 ? Box{0, 0, 100, 50} : Box{0, 0, 86, 64};
    };
    std::vector<Box> boxes;
    boxes.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) boxes.push_back(next(i));
    random.shuffle(boxes);
    return boxes;
}

inline std::vector<float> makeScores(int count, std::uint64_t seed = 2) {
    haarvest::detail::Random random(seed);
    std::vector<float> scores(static_cast<std::size_t>(count));
    for (float& score : scores) score = static_cast<float>(random.uniform(0.01, 1));
    return scores;
}

}  // namespace support
