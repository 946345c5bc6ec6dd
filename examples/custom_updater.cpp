// A booster of one's own: MadaBoost (Domingo and Watanabe, 2000) never lets a sample weigh more than it did
// at the start, so wrong labels cannot take over.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/haarvest.hpp>
#include <iostream>
#include <random>
#include <vector>

struct MadaBoost {
    haarvest::SquaredError criterion;

    static void reweigh(const haarvest::BoostState& state) {
        for (std::size_t i = 0; i < state.labels.size(); ++i) {
            const double margin = state.labels[i] * state.scores[i];
            state.weights[i] = state.priors[i] * std::exp(-std::max(margin, 0.0));
        }
    }
    static double leaf(const haarvest::Side& side) { return side.mean(); }
};

struct Point {
    double x;
    double y;
};

/// A point's position along a direction.
struct Projection {
    double angle;
    double operator()(const Point& point) const {
        return point.x * std::cos(angle) + point.y * std::sin(angle);
    }
};

bool inDisc(const Point& point) {
    return std::hypot(point.x, point.y) < 0.8;
}

int main() {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> coordinate(-1, 1);
    std::vector<Point> points(3000);
    std::vector<bool> labels;
    for (Point& point : points) {
        point = {coordinate(random), coordinate(random)};
        const bool mislabelled = labels.size() % 5 == 0;
        labels.push_back(inDisc(point) != mislabelled);
    }
    std::vector<Projection> pool(8);
    for (std::size_t i = 0; i < pool.size(); ++i) pool[i].angle = 0.39 * static_cast<double>(i);

    const auto model =
        haarvest::trainBoosted(pool, points, labels, MadaBoost{}, {.rounds = 60}, [](const auto& progress) {
            if (progress.round % 20 == 0) std::cout << "training error " << progress.trainingError() << '\n';
        });

    const auto wrong = std::ranges::count_if(
        points, [&](const Point& point) { return (model.score(point) > 0) != inDisc(point); });
    std::cout << "600 labels were wrong; the model is wrong about " << wrong << " points.\n";
    return wrong < 240 ? 0 : 1;
}
