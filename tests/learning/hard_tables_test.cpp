#include <cmath>
#include <cstdint>
#include <haarvest/learning.hpp>
#include <support/catch.hpp>
#include <support/hard_tables.hpp>
#include <support/isa.hpp>
#include <vector>

using namespace haarvest;
using support::Hard;
using support::HardTable;

namespace {

auto boost(const HardTable& table, const BoostOptions& options) {
    return haarvest::trainBoosted(table.pool, table.rows, table.labels, GentleBoost{}, options);
}

/// Minus the log likelihood of a normal distribution, which cares for a side's spread.
struct Spread {
    static double value(const Side& side) { return side.mean(); }
    static double error(const Side& side) {
        return side.weight > 0 ? side.weight * std::log(0.01 + SquaredError::error(side) / side.weight) : 0;
    }
};

struct Itself {
    std::int64_t operator()(std::int64_t sample) const { return sample; }
};

}  // namespace

TEST_CASE("on hard tables the default search comes within a point of the exact one") {
    for (int kind = 0; kind <= static_cast<int>(Hard::sparse); ++kind) {
        CAPTURE(kind);
        const HardTable train = support::hardTable(static_cast<Hard>(kind), 2000, 200, 50, 1);
        const HardTable test = support::hardTable(static_cast<Hard>(kind), 3000, 200, 50, 2);
        const double exact = test.errorOf(boost(train, {.rounds = 50, .search = {.exact = true}}));
        CHECK(exact < 15);
        CHECK(test.errorOf(boost(train, {.rounds = 50})) <= exact + 1);
    }
}

TEST_CASE("the default search makes the same choices at any scale and offset, on any instruction set") {
    HardTable table = support::hardTable(Hard::rareTails, 1500, 300, 20, 3);
    for (std::vector<double>& row : table.rows) {
        for (double& value : row) value = std::round(value * 4096);
    }
    const BoostOptions options{.rounds = 10, .maxDepth = 2};
    const auto expected = boost(table, options).splitGains;
    for (const auto& [offset, exponent] : {std::pair(0.0, -300), std::pair(0.0, 300), std::pair(1e14, 0)}) {
        HardTable moved = table;
        for (std::vector<double>& row : moved.rows) {
            for (double& value : row) value = std::ldexp(value + offset, exponent);
        }
        support::forEachIsa([&] { CHECK(boost(moved, options).splitGains == expected); });
    }
}

TEST_CASE("a criterion that reads the squares gets the real ones") {
    const HardTable table = support::hardTable(Hard::tiny, 3000, 400, 1, 4);
    std::vector<double> targets;
    targets.reserve(table.rows.size());
    for (const std::vector<double>& row : table.rows) {
        targets.push_back((row[333] < 0.3e-60 ? 5 : 1) * (row[399] < 0.45e-60 ? -1.0 : 1.0) *
                          (row[398] < 0.45e-60 ? -1 : 1));
    }
    const auto tree = haarvest::buildCart(table.pool, table.rows, targets, Spread{}, {.maxSplits = 1});
    CHECK(tree.nodes.at(0).feature.index == 333);
    for (const detail::AnyCriterion& criterion :
         std::vector<detail::AnyCriterion>{SquaredError{}, Gini{}, Entropy{}, Misclassification{}}) {
        CHECK_FALSE(criterion.readsSquares({10, 3, 10}));
    }
}

TEST_CASE("integers that no threshold can part are refused, and other large ones are not") {
    const BoostOptions options{.search = {.exact = GENERATE(false, true)}};
    const auto train = [&](std::int64_t step) {
        constexpr std::int64_t large = std::int64_t{1} << 60;
        return haarvest::trainBoosted(std::vector{Itself{}}, std::vector{large, large + step},
                                      std::vector{0, 1}, GentleBoost{}, options);
    };
    CHECK_THROWS_WITH(train(1), mentions("feature 0 has values that a threshold"));
    CHECK(train(256).score((std::int64_t{1} << 60) + 256) > 0);
}

TEST_CASE("prediction refuses a NaN, as training does") {
    const HardTable table = support::hardTable(Hard::huge, 100, 1, 1, 5);
    CHECK_THROWS_WITH(boost(table, {}).score(std::vector<double>{NAN}), mentions("NaN"));
}

TEST_CASE("importance ranks the features by the gain of their splits") {
    const HardTable table = support::hardTable(Hard::spikes, 2000, 20, 1, 6);
    std::vector<double> targets;
    targets.reserve(table.rows.size());
    for (const std::vector<double>& row : table.rows)
        targets.push_back((row[7] < 0.5 ? 2 : 0) + (row[3] < 0.5 ? 1 : 0));
    const auto model = haarvest::trainBoosted(table.pool, table.rows, targets, LeastSquaresBoost{});
    const std::vector<Importance> ranked = model.importance();
    REQUIRE(ranked.size() >= 2);
    CHECK(ranked[0].index == 7);
    CHECK(ranked[1].index == 3);
    CHECK(ranked[0].share == Approx(0.8).margin(0.02));
    CHECK(ranked[0].share + ranked[1].share == Approx(1));
}
