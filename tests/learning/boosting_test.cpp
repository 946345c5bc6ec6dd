#include <algorithm>
#include <cmath>
#include <haarvest/learning/boosting.hpp>
#include <haarvest/learning/early_stopping.hpp>
#include <haarvest/model/archive.hpp>
#include <numeric>
#include <sstream>
#include <support/catch.hpp>
#include <support/data.hpp>
#include <support/isa.hpp>
#include <support/tables.hpp>
#include <vector>

#include "reference.hpp"

using namespace haarvest;
using reference::Doubles;
using support::Column;
using support::Row;
using support::Table;

static_assert(BoostUpdater<DiscreteBoost<Entropy>> && BoostUpdater<RealBoost<>> && BoostUpdater<LogitBoost> &&
              BoostUpdater<GentleBoost> && BoostUpdater<AnyUpdater> && !BoostUpdater<Gini>);

namespace {

constexpr std::array allKinds = {BoostKind::discrete, BoostKind::real, BoostKind::logit, BoostKind::gentle};

BoostedModel<Column> boost(const Table& table, const AnyUpdater& updater, const BoostOptions& options) {
    return haarvest::trainBoosted(table.columns(), table.rows, table.labels, updater, options);
}

double sumOf(const Doubles& numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

double logit(double p) {
    p = std::clamp(p, 1e-5, 1 - 1e-5);
    return std::log(p / (1 - p));
}

double sortedTrim(Doubles weights, double rate, Rules rules = Rules::haartraining) {
    std::ranges::sort(weights);
    std::size_t last = 0;
    for (double sum = weights[0]; sum < (1 - rate) * sumOf(weights);) sum += weights[++last];
    return weights[std::min(last + (rules == Rules::traincascade ? 1 : 0), weights.size() - 1)];
}

/// Replays a model with the textbook's multiplicative updates, checking each stump's error and leaves.
void checkRounds(const Table& table, BoostKind kind, const BoostOptions& options) {
    const AnyUpdater updater = haarvest::makeUpdater(kind);
    const Doubles y = reference::signsOf(table.labels);
    const std::size_t n = y.size();
    Doubles u = options.weights;
    Doubles z = y;
    Doubles scores(n);
    const Side all = reference::sidesOf(y, y, u, [](double) { return true; })[0];
    for (std::size_t i = 0; i < n; ++i) u[i] /= y[i] > 0 ? all.positives() : all.negatives();
    const BoostedModel<Column> model = boost(table, updater, options);
    REQUIRE(std::ssize(model.trees) == options.rounds);
    for (const Tree<Column>& tree : model.trees) {
        for (std::size_t i = 0; i < n && kind == BoostKind::logit; ++i) {
            const double q = 1 / (1 + std::exp(-scores[i]));
            u[i] = options.weights[i] * std::max(q * (1 - q), 1e-4);
            z[i] = y[i] / std::max(y[i] > 0 ? q : 1 - q, 0.01);
        }
        Doubles kept = u;
        const double lightest = sortedTrim(u, options.trimming);
        for (double& weight : kept) weight *= weight >= lightest ? 1 : 0;
        const Side trimmed = reference::sidesOf(y, y, kept, [](double) { return true; })[0];
        if (std::abs(trimmed.mean()) == 1) kept = u;
        const std::vector<Side> sums = reference::leafSums(tree, table.rows, z, kept);
        CHECK(reference::errorOf(sums, updater.criterion) ==
              Approx(reference::leastError(table.rows, z, kept, updater.criterion)));

        double wrong = 0;
        for (std::size_t i = 0; i < n; ++i)
            wrong += y[i] * sums[tree.leafIndex(table.rows[i])].sum < 0 ? u[i] : 0;
        for (std::size_t leaf = 0; leaf < 2; ++leaf) {
            double expected = sums[leaf].mean();
            if (kind == BoostKind::real) expected = logit(sums[leaf].positiveShare()) / 2;
            if (kind == BoostKind::discrete) expected = (expected >= 0 ? -1 : 1) * logit(wrong / sumOf(u));
            CHECK(tree.leaves[leaf] == Approx(options.shrinkage * expected).margin(1e-7));
            CHECK(tree.leaves[leaf] == static_cast<float>(tree.leaves[leaf]));
        }
        CHECK(tree.nodes[0].threshold == static_cast<float>(tree.nodes[0].threshold));
        for (std::size_t i = 0; i < n; ++i) {
            const double f = tree.value(table.rows[i]);
            scores[i] += f;
            u[i] *=
                kind == BoostKind::discrete ? std::exp(y[i] * f < 0 ? std::abs(f) : 0) : std::exp(-y[i] * f);
        }
    }
}

/// Column i mirrors column 9 - i.
struct MirrorPool : std::vector<Column> {
    [[nodiscard]] static Column mirrored(Column column) { return {9 - column.index}; }
};

}  // namespace

TEST_CASE("each round of each updater follows the textbook") {
    const Table table = support::nestedSpheres(100, 10, 1);
    detail::Random random(1);
    BoostOptions options{.rounds = 12,
                         .shrinkage = GENERATE(1.0, 0.3),
                         .trimming = GENERATE(1.0, 0.9),
                         .search = {.exact = true}};
    for (int i = 0; i < 100; ++i) options.weights.push_back(random.uniform(1, 5));
    for (const BoostKind kind : allKinds) checkRounds(table, kind, options);
}

TEST_CASE("trimming equals sorting the weights") {
    detail::Random random(2);
    for (int trial = 0; trial < 300; ++trial) {
        Doubles weights(1 + random.below(200));
        const double spread = random.uniform(0, trial % 2 == 0 ? 1 : 100);
        for (double& weight : weights) weight = std::exp(spread * random.between(0, 30) / 30);
        const double total = sumOf(weights);
        for (double& weight : weights) weight /= total;
        const double rate = random.uniform(0.01, 0.999);
        for (const Rules rules : {Rules::haartraining, Rules::traincascade}) {
            REQUIRE(detail::lightestKept(weights, rate, rules) == sortedTrim(weights, rate, rules));
        }
    }
}

TEST_CASE("the exponential is accurate, and the same on every instruction set") {
    Doubles first;
    support::forEachIsa([&] {
        Doubles values(1003);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = -500 + 0.597 * static_cast<double>(i);
        Doubles results = values;
        detail::exponentiate(results);
        for (std::size_t i = 0; i < values.size(); ++i)
            REQUIRE(std::abs(results[i] / std::exp(values[i]) - 1) < 1e-13);
        if (first.empty()) first = results;
        CHECK(results == first);
    });
}

TEST_CASE("the probability does not depend on the starting weights") {
    // Where the only column is 0, 3 of the 4 positives meet 1 of the 12 negatives.
    Table table{std::vector(16, Row{1}), std::vector(16, 0)};
    std::fill_n(table.rows.begin(), 4, Row{0});
    std::fill_n(table.labels.begin() + 1, 4, 1);
    for (const BoostKind kind : allKinds) {
        const auto probability = [&](StartWeights start) {
            return boost(table, haarvest::makeUpdater(kind), {.start = start}).probability(Row{0});
        };
        CHECK(probability(StartWeights::equal) == Approx(0.75).margin(1e-4));
        CHECK(probability(StartWeights::balanced) == Approx(0.75).margin(1e-4));
        CHECK(probability(StartWeights::usual) == Approx(0.75).margin(1e-4));
    }
}

TEST_CASE("the probability averages to the share of positives, however far training got") {
    Table table = support::nestedSpheres(2000, 10, 1);
    for (std::size_t i = 0; i < 2000; ++i) table.labels[i] = i % 20 == 0 ? 1 : 0;
    const float apart = GENERATE(0.5F, 30.0F);
    for (std::size_t i = 0; i < 2000; i += 20) table.rows[i][0] += apart;
    const auto meanOf = [&](const BoostedModel<Column>& model) {
        double sum = 0;
        for (const Row& row : table.rows) sum += model.probability(row);
        return sum / 2000;
    };
    for (const BoostKind kind : allKinds) {
        for (const StartWeights start : {StartWeights::balanced, StartWeights::equal}) {
            const AnyUpdater updater = haarvest::makeUpdater(kind);
            CHECK(meanOf(boost(table, updater, {.start = start})) == Approx(0.05));
            CHECK(meanOf(boost(table, updater, {.rounds = 2, .shrinkage = 0.1, .start = start})) ==
                  Approx(0.05));
        }
    }
    const Table other = support::nestedSpheres(100, 10, 2);
    CHECK(meanOf(haarvest::trainBoosted(table.columns(), table.rows, table.labels, GentleBoost{}, {},
                                        EarlyStopping(other.rows, other.labels))) == Approx(0.05));
}

TEST_CASE("training from a model's scores continues that model") {
    const Table table = support::nestedSpheres(300, 10, 1);
    for (const AnyUpdater& updater : {AnyUpdater(DiscreteBoost{}), AnyUpdater(RealBoost{}),
                                      AnyUpdater(LogitBoost{}), AnyUpdater(GentleBoost{})}) {
        BoostOptions options{.rounds = 5, .maxDepth = 2, .trimming = 0.95, .search = {.exact = true}};
        auto model = boost(table, updater, options);
        options.rounds = 10;
        const auto whole = boost(table, updater, options);
        options.rounds = 5;
        for (const Row& row : table.rows) options.scores.push_back(model.score(row));
        for (const Tree<Column>& tree : boost(table, updater, options).trees) model.trees.push_back(tree);
        CHECK(model.trees == whole.trees);
    }
    CHECK_THROWS_WITH(boost(table, GentleBoost{}, {.scores = {1}}), mentions("1 starting scores for 300"));
    CHECK_THROWS_WITH(boost(table, GentleBoost{}, {.scores = Doubles(300, NAN)}), mentions("starting score"));
}

TEST_CASE("least squares learns real targets of any scale and offset") {
    const auto [scale, offset] =
        GENERATE(std::pair(1.0, 0.0), std::pair(1.0, 1.7e9), std::pair(1e-60, 0.0), std::pair(1e60, -1e62));
    const Table train = support::nestedSpheres(2000, 10, 1);
    const Table test = support::nestedSpheres(500, 10, 2);
    const auto targetsOf = [&](const Table& table) {
        Doubles targets;
        targets.reserve(table.rows.size());
        for (const Row& row : table.rows) targets.push_back(offset + scale * (row[0] + std::abs(row[3])));
        return targets;
    };
    const Doubles wanted = targetsOf(test);
    EarlyStopping stopping(test.rows, wanted);
    const auto model =
        haarvest::trainBoosted(train.columns(), train.rows, targetsOf(train), LeastSquaresBoost{},
                               {.rounds = 200, .maxDepth = 2, .shrinkage = 0.2}, stopping);
    double squares = 0;
    for (std::size_t i = 0; i < 500; ++i)
        squares += std::pow((model.score(test.rows[i]) - wanted[i]) / scale, 2);
    CHECK(squares / 500 < 0.01);
    CHECK(stopping.error() / scale / scale == Approx(squares / 500));
    std::stringstream stream;
    haarvest::save(stream, model);
    CHECK(haarvest::load<BoostedModel<Column>>(stream) == model);

    const auto flat =
        haarvest::trainBoosted(train.columns(), train.rows, Doubles(2000, offset), LeastSquaresBoost{});
    CHECK(flat.trees.empty());
    CHECK(flat.score(test.rows[0]) == Approx(offset));
}

TEST_CASE("10,000 rounds stay finite, on separable data too") {
    Table table = support::nestedSpheres(40, 10, 2);
    const bool oneCut = GENERATE(false, true);
    for (std::size_t i = 0; i < 40 && oneCut; ++i) table.labels[i] = table.rows[i][3] > 0 ? 1 : 0;
    for (const BoostKind kind : allKinds) {
        const auto model = boost(table, haarvest::makeUpdater(kind), {.rounds = 10'000, .threads = 1});
        CHECK(model.trees.size() == 10'000);
        CHECK(table.errorOf(model) == 0);
        for (const Row& row : table.rows) REQUIRE(std::isfinite(model.score(row) + model.probability(row)));
    }
}

TEST_CASE("boosting ends when no tree helps, but not when trimming only hides a class") {
    CHECK(boost({{{1}, {1}}, {0, 1}}, GentleBoost{}, {}).trees.empty());
    CHECK(boost({{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, {0, 1, 1, 0}}, DiscreteBoost{}, {}).trees.empty());
    const Table lopsided{{{0}, {1}, {2}}, {0, 0, 1}};
    const BoostOptions options{.trimming = 0.9, .start = StartWeights::equal, .weights = {1, 1, 0.01}};
    CHECK(lopsided.errorOf(boost(lopsided, GentleBoost{}, options)) == 0);
}

TEST_CASE("an observer sees the model's own scores, and can stop training") {
    const Table table = support::nestedSpheres(700, 10, 3);
    Doubles seen;
    const auto model = haarvest::trainBoosted(
        table.columns(), table.rows, table.labels, RealBoost{Entropy{}}, {.maxDepth = 2, .trimming = 0.8},
        [&](const BoostProgress<Column>& progress) {
            for (std::size_t i = 0; i < 700; ++i)
                REQUIRE(progress.scores[i] == progress.model.score(table.rows[i]));
            CHECK(100 * progress.trainingError() == Approx(table.errorOf(progress.model)));
            seen.push_back(progress.scores[5]);
            return progress.round < 7;
        });
    CHECK(model.trees.size() == 7);
    CHECK(model.stagedScores(table.rows[5]) == seen);

    std::stringstream stream;
    haarvest::save(stream, model);
    CHECK(haarvest::load<BoostedModel<Column>>(stream) == model);
}

TEST_CASE("early stopping keeps the best round") {
    const Table train = support::nestedSpheres(200, 30, 4);
    const Table validation = support::nestedSpheres(500, 30, 5);
    EarlyStopping stopping(validation.rows, validation.labels, 25);
    const auto model = haarvest::trainBoosted(train.columns(), train.rows, train.labels, GentleBoost{},
                                              {.rounds = 5000}, stopping);
    CHECK(model.trees.size() < 1000);
    CHECK(100 * stopping.error() == Approx(validation.errorOf(model)));
    auto longer = boost(train, GentleBoost{}, {.rounds = static_cast<int>(model.trees.size()) + 25});
    for (; !longer.trees.empty(); longer.trees.pop_back())
        CHECK(validation.errorOf(longer) >= validation.errorOf(model));
    CHECK_THROWS_WITH(EarlyStopping(validation.rows, train.labels), mentions("200 targets for 500 samples"));
}

TEST_CASE("a mirrored tree is refitted, each node to the samples that reach it") {
    Table table = support::nestedSpheres(150, 10, 6);
    const MirrorPool pool{{{0}, {1}, {2}, {3}, {4}}};
    const Doubles y = reference::signsOf(table.labels);
    const detail::SampleList<Row> list(table.rows);
    const BoostOptions options{.maxSplits = 2, .start = StartWeights::equal};
    detail::Booster booster(pool, list.pointers, y, GentleBoost{}, options);
    const Tree<Column> plain = *detail::Booster(pool, list.pointers, y, GentleBoost{}, options).step();
    const Tree<Column> tree = *booster.stepMirrored();
    REQUIRE(tree.nodes.size() == 2);
    Doubles weights(150, 1);
    for (std::size_t n = 0; n < 2; ++n) {
        const Node<Column>& node = tree.nodes[n];
        CHECK(booster.chosen()[n] == plain.nodes[n].feature.index);
        CHECK(node.feature == MirrorPool::mirrored(plain.nodes[n].feature));
        Doubles values;
        for (const Row& row : table.rows) values.push_back(node.feature(row));
        const auto sides =
            reference::sidesOf(values, y, weights, [&](double value) { return node.goesLeft(value); });
        CHECK(reference::errorOf(sides, SquaredError{}) ==
              Approx(reference::leastError(values, y, weights, SquaredError{})));
        for (std::size_t i = 0; i < 150; ++i)
            weights[i] = node.goesLeft(values[i]) == (node.left > 0) ? 1 : 0;
    }
    for (std::size_t i = 0; i < 150; ++i) REQUIRE(booster.scores()[i] == tree.value(table.rows[i]));

    for (Row& row : table.rows) std::fill(row.begin() + 5, row.end(), 0.0F);
    CHECK(detail::Booster(pool, list.pointers, y, GentleBoost{}, options).stepMirrored() == plain);
}

TEST_CASE("trainBoosted names bad input") {
    const Table good = support::nestedSpheres(600, 150, 7);
    const auto refuses = [](const Table& table, const BoostOptions& options, const char* cause) {
        CHECK_THROWS_WITH(boost(table, GentleBoost{}, options), mentions(cause));
    };
    Table bad = good;
    bad.rows[555][140] = NAN;
    refuses(bad, {}, "feature 140 is NaN for sample 555");
    refuses(bad, {.search = {.exact = true}}, "feature 140 is NaN for sample 555");
    for (Row& row : bad.rows) row.erase(row.begin(), row.begin() + 138);
    refuses(bad, {}, "feature 2 is NaN for sample 555");
    refuses({good.rows, std::vector(600, 1)}, {}, "no negative sample");
    refuses({good.rows, std::vector(600, 0)}, {}, "no positive sample");
    refuses({good.rows, {0, 1}}, {}, "2 labels for 600 samples");
    refuses({{Row{}, Row{}}, {0, 1}}, {}, "pool is empty");
    refuses(good, {.weights = Doubles(600, -1)}, "negative");
    refuses(good, {.rounds = 0}, "rounds");
    refuses(good, {.maxSplits = -1}, "maxSplits");
    refuses(good, {.maxDepth = -1}, "maxDepth");
    refuses(good, {.shrinkage = 0}, "shrinkage");
    refuses(good, {.trimming = NAN}, "trimming");
    refuses(good, {.minLeafWeight = 5}, "minLeafWeight");

    struct BadLeaves : GentleBoost {
        static double leaf(const Side& /*side*/) { return NAN; }
    };
    struct BadWeights : GentleBoost {
        static void reweigh(const BoostState& state) { state.weights[3] = -1; }
    };
    CHECK_THROWS_WITH(boost(good, BadLeaves{}, {}), mentions("updater gave a leaf"));
    CHECK_THROWS_WITH(boost(good, BadWeights{}, {}), mentions("updater gave a negative weight"));
}

TEST_CASE("400 stumps learn the nested spheres") {
    const Table train = support::nestedSpheres(2000, 10, 8);
    const Table test = support::nestedSpheres(10'000, 10, 9);
    for (const BoostKind kind : allKinds) {
        CHECK(test.errorOf(boost(train, haarvest::makeUpdater(kind), {.rounds = 400})) <=
              (kind == BoostKind::discrete ? 15 : 7));
    }
}

TEST_CASE("small trees learn spambase") {
    SKIP_WITHOUT_DATA();
    const auto folder = support::dataRoot() / "data/spambase";
    const auto model = boost(support::readTable(folder / "train.csv"), LogitBoost{},
                             {.rounds = 500, .maxSplits = 5, .shrinkage = 0.05});
    CHECK(support::readTable(folder / "test.csv").errorOf(model) <= 5.0);
}

// Validation samples are borrowed, so a temporary that owns them is refused.
static_assert(!std::constructible_from<haarvest::EarlyStopping<int>, std::vector<int>, std::vector<int>>);
static_assert(std::constructible_from<haarvest::EarlyStopping<int>, std::vector<int>&, std::vector<int>>);
static_assert(std::constructible_from<haarvest::EarlyStopping<int>, std::span<int>, std::vector<int>>);
