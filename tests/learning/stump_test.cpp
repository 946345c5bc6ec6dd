#include <algorithm>
#include <cmath>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/learning/search/radix_sort.hpp>
#include <haarvest/learning/stump.hpp>
#include <limits>
#include <list>
#include <support/catch.hpp>
#include <vector>

#include "reference.hpp"

using namespace haarvest;
using detail::Random;

namespace {

/// Depends on the squares, and has no `gain`.
struct Deviation {
    static double error(const Side& side) {
        return std::sqrt(SquaredError::error(side) * side.weight + 0.01);
    }
    static double value(const Side& side) { return side.mean(); }
};

struct Problem {
    std::vector<double> values;
    std::vector<double> targets;
    std::vector<double> weights;
};

Problem randomProblem(Random& random, int distinct, bool labels) {
    Problem problem;
    for (int left = random.between(1, 150); left > 0; --left) {
        problem.values.push_back(random.between(0, distinct - 1));
        problem.targets.push_back(labels ? 2 * random.between(0, 1) - 1 : random.uniform(-3, 5));
        problem.weights.push_back(random.below(10) == 0 ? 0 : random.uniform(0.1, 7));
    }
    return problem;
}

void checkSide(const StumpSide& found, const Side& side, const detail::AnyCriterion& criterion) {
    CHECK(found.weight == Approx(side.weight));
    CHECK(found.value == Approx(criterion.value(side)).margin(1e-9));
    CHECK(found.error == Approx(criterion.error(side)).margin(1e-6));
}

template <class T>
void checkSeparates(T low, T high) {
    const auto stump = haarvest::findStump(std::vector<T>{high, low}, std::vector{1, 0}, Gini{});
    REQUIRE(stump);
    CHECK(low < stump->threshold);
    CHECK_FALSE(high < stump->threshold);
}

template <class T>
void checkExtremes() {
    using Limits = std::numeric_limits<T>;
    checkSeparates<T>(Limits::lowest(), Limits::max());
    if constexpr (std::is_floating_point_v<T>) {
        for (const T low : {T{0}, T{1}, T{-1}, Limits::lowest(), Limits::max(), -Limits::infinity()}) {
            checkSeparates<T>(low, std::nextafter(low, Limits::infinity()));
            checkSeparates<T>(low, Limits::infinity());
        }
    } else {
        checkSeparates(Limits::lowest(), static_cast<T>(Limits::lowest() + 1));
        checkSeparates(static_cast<T>(Limits::max() - 1), Limits::max());
    }
}

}  // namespace

TEST_CASE("the criteria follow their formulas") {
    const Side side{.weight = 4, .sum = 2, .squares = 4};
    CHECK(Misclassification::error(side) == 1);
    CHECK(Gini::error(side) == 1.5);
    CHECK(Entropy::error(side) == Approx(-3 * std::log(0.75) - std::log(0.25)));
    CHECK(Entropy::error({2, 2, 2}) == 0);
    CHECK(SquaredError::error(side) == 3);
    CHECK(Gini::value(side) == 0.75);
    CHECK(Gini::value({}) == 0.5);
    CHECK(SquaredError::value(side) == 0.5);
}

TEMPLATE_TEST_CASE("findStump equals trying every threshold", "", Misclassification, Gini, Entropy,
                   SquaredError, Deviation) {
    Random random(1);
    const detail::AnyCriterion criterion = TestType{};
    for (int trial = 0; trial < 100; ++trial) {
        const auto [values, targets, weights] =
            randomProblem(random, random.between(1, 200), criterion.takesLabels());
        const auto stump = haarvest::findStump(values, targets, TestType{}, weights);
        const double least = reference::leastError(values, targets, weights, criterion);
        REQUIRE(stump.has_value() == std::isfinite(least));
        if (!stump) continue;
        CHECK(stump->left.error + stump->right.error == Approx(least).margin(1e-6));
        const auto sides =
            reference::sidesOf(values, targets, weights, [&](double v) { return v < stump->threshold; });
        checkSide(stump->left, sides[0], criterion);
        checkSide(stump->right, sides[1], criterion);
    }
}

TEMPLATE_TEST_CASE("findStump equals trying every subset", "", Misclassification, Gini, Entropy,
                   SquaredError) {
    Random random(2);
    const detail::AnyCriterion criterion = TestType{};
    for (int trial = 0; trial < 40; ++trial) {
        const auto [codes, targets, weights] = randomProblem(random, 7, criterion.takesLabels());
        double least = INFINITY;
        for (int subset = 0; subset < 128; ++subset) {
            const auto goesLeft = [&](double code) { return (subset >> static_cast<int>(code) & 1) != 0; };
            least = std::min(
                least, reference::errorOf(reference::sidesOf(codes, targets, weights, goesLeft), criterion));
        }
        const auto stump = haarvest::findStump(codes, targets, TestType{}, Categories{7}, weights);
        REQUIRE(stump.has_value() == std::isfinite(least));
        if (!stump) continue;
        CHECK(stump->left.error + stump->right.error == Approx(least).margin(1e-6));
        const auto goesLeft = [&](double code) {
            return stump->subset.contains(static_cast<std::size_t>(code));
        };
        checkSide(stump->left, reference::sidesOf(codes, targets, weights, goesLeft)[0], criterion);
    }
}

TEST_CASE("a threshold separates its neighbours in every type") {
    checkExtremes<float>();
    checkExtremes<double>();
    checkExtremes<long double>();
    checkExtremes<std::int8_t>();
    checkExtremes<std::int64_t>();
    checkExtremes<std::uint64_t>();
    checkSeparates(false, true);
}

TEST_CASE("findStump takes the midpoint, and the lowest of equal thresholds") {
    const auto stump =
        haarvest::findStump(std::list{4.0, 1.0, 2.0, 3.0}, std::vector{true, true, false, false}, Gini{});
    CHECK(stump->threshold == 1.5);
}

TEST_CASE("unseen categories join the heavier side") {
    const auto stump = haarvest::findStump(std::vector{0, 1, 1}, std::vector{1, 0, 0}, Gini{}, Categories{3});
    CHECK(stump->subset.contains(2) == stump->subset.contains(1));
    CHECK(stump->subset.contains(0) != stump->subset.contains(1));
}

TEST_CASE("findStump is upset neither by the scale of the weights nor by an offset of the targets") {
    const std::vector values{1, 2, 3, 4};
    const std::vector targets{1e9, 1e9, 1e9, 1e9 + 1};
    for (const double weight : {1e-300, 1.0, 1e250}) {
        CHECK(haarvest::findStump(values, targets, SquaredError{}, std::vector(4, weight))->threshold == 4);
    }
}

TEST_CASE("findStump says when there is no split, and names bad input") {
    using Doubles = std::vector<double>;
    const auto find = [](const Doubles& values, const Doubles& labels, const Doubles& weights) {
        return haarvest::findStump(values, labels, Gini{}, weights);
    };
    CHECK_FALSE(find({}, {}, {}));
    CHECK_FALSE(find({0.0, -0.0}, {0, 1}, {}));
    CHECK_FALSE(find({1, 2}, {0, 1}, {0, 0}));
    CHECK_THROWS_WITH(find({1, NAN}, {0, 1}, {}), mentions("value of sample 1 is NaN"));
    CHECK_THROWS_WITH(find({1, 2}, {NAN, 1}, {}), mentions("label of sample 0 is NaN"));
    CHECK_THROWS_WITH(find({1, 2}, {1, 2}, {}), mentions("two classes"));
    CHECK_THROWS_WITH(find({1, 2, 3}, {-1, 0, 1}, {}), mentions("two classes"));
    CHECK_THROWS_WITH(find({1, 2}, {0}, {}), mentions("1 labels for 2 samples"));
    CHECK_THROWS_WITH(find({1, 2}, {0, 1}, {1}), mentions("1 weights for 2 samples"));
    CHECK_THROWS_WITH(find({1, 2}, {0, 1}, {1, -1}), mentions("negative"));
    CHECK_THROWS_WITH(find({1, 2}, {0, 1}, {1, INFINITY}), mentions("infinite"));
    CHECK_THROWS_WITH(haarvest::findStump(Doubles{0, 3}, Doubles{0, 1}, Gini{}, Categories{3}),
                      mentions("from 0 to 2"));
}

TEMPLATE_TEST_CASE("many values of either sign are sorted before the cut", "", float, std::int8_t, int,
                   unsigned) {
    Random random(9);
    std::vector<detail::Observation<TestType>> observations;
    for (detail::SampleIndex sample = 0; sample < 3000; ++sample) {
        const auto value = static_cast<int>(random.next()) >> random.below(32);
        observations.push_back({static_cast<TestType>(static_cast<TestType>(value) / 3), sample});
    }
    std::vector expected = observations;
    std::ranges::sort(expected, {}, [](const auto& one) { return std::pair(one.value, one.sample); });
    detail::radixSortByValue(observations);
    CHECK(std::ranges::equal(observations, expected, [](const auto& a, const auto& b) {
        return a.value == b.value && a.sample == b.sample;
    }));
}

TEST_CASE("a stump's errors and values do not suffer from an offset of the targets") {
    const auto [low, high] =
        GENERATE(std::pair(1.7e9, 1.7e9 + 10), std::pair(0.0, 1.7e9), std::pair(-1e15, 1e15));
    std::vector<int> values;
    reference::Doubles targets;
    for (int i = 0; i < 200; ++i) {
        values.push_back(i / 100);
        targets.push_back((i < 100 ? low : high) + i % 2);
    }
    const auto check = [&](const auto& stump) {
        REQUIRE(stump);
        CHECK(stump->left.error == Approx(25));
        CHECK(stump->right.error == Approx(25));
        CHECK(stump->left.value - low == Approx(0.5));
        CHECK(stump->right.value - high == Approx(0.5));
    };
    check(haarvest::findStump(values, targets, SquaredError{}));
    check(haarvest::findStump(values, targets, SquaredError{}, Categories{2}));
}
