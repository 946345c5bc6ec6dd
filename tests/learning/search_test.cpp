#include <algorithm>
#include <cmath>
#include <haarvest/learning/boosting.hpp>
#include <numeric>
#include <ranges>
#include <stdexcept>
#include <support/catch.hpp>
#include <support/isa.hpp>
#include <support/tables.hpp>
#include <vector>

#include "reference.hpp"

using namespace haarvest;
using reference::Doubles;
using support::Row;
using support::Table;

namespace {

/// A column as it is, or cut into slices whose codes are shuffled.
struct Mixed {
    std::size_t index = 0;
    std::size_t slices = 0;

    [[nodiscard]] std::size_t categories() const { return slices; }
    float operator()(const Row& row) const {
        if (slices == 0) return row.at(index);
        return static_cast<float>(static_cast<std::size_t>(std::clamp(row[index] * 3 + 10, 0.0F, 19.0F)) * 7 %
                                  slices);
    }
    friend bool operator==(const Mixed&, const Mixed&) = default;
};

std::vector<Mixed> mixedPool(std::size_t columns, std::size_t categoricalEvery) {
    std::vector<Mixed> pool(columns);
    for (std::size_t i = 0; i < columns; ++i) pool[i] = {i, (i + 1) % categoricalEvery == 0 ? 23U : 0U};
    return pool;
}

/// A row's position along one of 10,000 x 10,000 directions in its first three columns.
struct Direction {
    std::size_t index = 0;

    struct Batch {
        explicit Batch(std::span<const Row* const> samples) : rows(samples.begin(), samples.end()) {}
        std::vector<const Row*> rows;
    };

    float operator()(const Row& row) const {
        const std::size_t major = index / 10'000;
        return row[0] + row[1] * static_cast<float>(major) / 5000 +
               row[2] * static_cast<float>(index % 10'000) / 5000;
    }
    void evaluate(const Batch& batch, std::span<float> values) const {
        for (std::size_t i = 0; i < values.size(); ++i) values[i] = (*this)(*batch.rows[i]);
    }
    friend bool operator==(const Direction&, const Direction&) = default;
};

struct Directions {
    bool climbable = true;

    [[nodiscard]] static std::size_t size() { return 100'000'000; }
    Direction operator[](std::size_t index) const { return {index}; }
    void neighbors(std::size_t index, std::vector<std::size_t>& out) const {
        if (!climbable) return;
        for (const std::size_t step : {50U, 400U, 500'000U, 4'000'000U}) {
            out.insert(out.end(), {(index + step) % size(), (index + size() - step) % size()});
        }
    }
};

static_assert(SmoothPool<Directions> && BatchFeature<Direction, Row> && CategoricalFeature<Mixed>);

template <class Pool>
auto boost(const Pool& pool, const Table& table, const AnyUpdater& updater, const BoostOptions& options) {
    return haarvest::trainBoosted(pool, table.rows, table.labels, updater, options);
}

template <class Pool>
void checkSameEverywhere(const Pool& pool, const Table& table, BoostOptions options) {
    options.threads = 1;
    const auto expected = boost(pool, table, LogitBoost{}, options);
    REQUIRE(std::ssize(expected.trees) == options.rounds);
    options.threads = 3;
    support::forEachIsa([&] { CHECK(boost(pool, table, LogitBoost{}, options) == expected); });
    for (const std::size_t memory : {0U, 300'000U}) {
        options.search.memory = memory;
        CHECK(boost(pool, table, LogitBoost{}, options) == expected);
    }
}

/// The mean, over skewed weightings, of the fast search's gain as a share of the exact one's.
double shareOfBestGain(const std::vector<Mixed>& pool, const Table& table,
                       const detail::AnyCriterion& criterion) {
    detail::Workers workers(1);
    const detail::PoolColumns columns(pool, detail::SampleList<Row>(table.rows).pointers, workers);
    detail::TreeBuilder fast(columns, criterion, {.maxSplits = 1}, {}, workers);
    detail::TreeBuilder exact(columns, criterion, {.maxSplits = 1}, {.exact = true}, workers);
    const Doubles targets = reference::signsOf(table.labels);
    detail::Random random(1);
    double sum = 0;
    for (int trial = 0; trial < 6; ++trial) {
        Doubles weights(targets.size());
        for (double& weight : weights) weight = std::exp(random.uniform(0, trial));
        const auto gainOf = [&](detail::TreeBuilder& builder) {
            builder.grow(weights, targets);
            const auto tree = builder.tree<Mixed>({0, 0}, [&](std::size_t i) { return pool[i]; });
            const std::vector<Side> sides = reference::leafSums(tree, table.rows, targets, weights);
            CHECK(builder.sumsOf(0).weight == Approx(sides[0].weight));
            CHECK(builder.sumsOf(0).sum == Approx(sides[0].sum).margin(1e-6));
            return criterion.error(sides[0] + sides[1]) - reference::errorOf(sides, criterion);
        };
        const double share = gainOf(fast) / gainOf(exact);
        CHECK(share <= 1 + 1e-9);
        sum += share;
    }
    return sum / 6;
}

}  // namespace

TEST_CASE("codes keep the order of values, and the coarse screen equals summing by code") {
    Table table = support::nestedSpheres(GENERATE(77U, 3001U), 10, 1);
    for (Row& row : table.rows)
        row = {row[0], std::exp(20 * row[1]), std::round(row[2]), std::max(row[3], 1.5F)};
    const std::size_t size = table.rows.size();
    const std::vector<Mixed> pool = mixedPool(4, 5);
    detail::Workers workers(1);
    const detail::PoolColumns columns(pool, detail::SampleList<Row>(table.rows).pointers, workers);
    const detail::AnyCriterion criterion = SquaredError{};

    // Equal weights and a mean of 0 round without loss. A sparse node has its bytes picked out.
    const std::size_t stride = GENERATE(1U, 9U);
    std::vector<Side> terms(size);
    std::vector<detail::SampleIndex> samples;
    for (std::size_t i = 0; i < size; i += stride) samples.push_back(static_cast<detail::SampleIndex>(i));
    samples.resize(samples.size() / 2 * 2);
    for (std::size_t k = 0; k < samples.size(); ++k) terms[samples[k]] = {1, k % 2 == 0 ? 1.0 : -1.0, 1};
    const auto count = static_cast<double>(samples.size());
    const detail::NodeSamples node{{&criterion, terms, {count, 0, count}}, samples};

    support::forEachIsa([&] {
        detail::RoundedNode rounded;
        rounded.assign(node);
        detail::CoarseScreen screen(columns);
        screen.assign(rounded);
        for (const Mixed& feature : pool) {
            std::vector<std::uint8_t> packed(detail::coarseBytes(columns, {feature.index}));
            std::vector<std::uint8_t> fine(2 * packed.size());
            const detail::CodeRow row{{feature.index}, packed.data()};
            detail::writeCoarseCodes(columns, {&row, 1});
            detail::writeFineCodes(columns, {{feature.index}, fine.data()});
            const auto coarse = [&](std::size_t i) {
                return packed[detail::nibbleOf(i).byte] >> (4 * detail::nibbleOf(i).half) & 15;
            };
            std::vector<std::size_t> order(size);
            std::iota(order.begin(), order.end(), 0U);
            std::ranges::sort(order, {}, [&](std::size_t i) { return feature(table.rows[i]); });
            CHECK(std::ranges::is_sorted(order, {}, coarse));
            CHECK(std::ranges::is_sorted(order, {}, [&](std::size_t i) { return fine[i]; }));
            CHECK(coarse(order.front()) < coarse(order.back()));

            for (const int step : {1, 2}) {
                std::vector<Side> lefts;
                for (int cut = step; cut < 16; cut += step) {
                    Side& left = lefts.emplace_back();
                    for (const detail::SampleIndex i : samples) left += coarse(i) < cut ? terms[i] : Side{};
                }
                detail::AlignedVector<std::uint8_t> scratch;
                CHECK(screen.gain(packed.data(), packed.data(), step == 1, scratch) ==
                      Approx(node.bestCut(lefts).gain).epsilon(1e-3));
            }
        }
    });
}

TEST_CASE("the fast search comes close to the exact gain") {
    const Table table = support::nestedSpheres(2000, 400, 2);
    for (const auto& criterion : std::vector<detail::AnyCriterion>{Misclassification{}, Gini{}, Entropy{}}) {
        CHECK(shareOfBestGain(mixedPool(400, 1000), table, criterion) > 0.98);
        CHECK(shareOfBestGain(mixedPool(400, 1), table, criterion) > 0.98);
    }
    CHECK(shareOfBestGain(mixedPool(30, 1000), support::nestedSpheres(70'000, 30, 3), SquaredError{}) > 0.98);
}

TEST_CASE("the model depends on neither threads, instruction set nor memory") {
    const Table table = support::nestedSpheres(1111, 300, 4);
    checkSameEverywhere(mixedPool(300, 7), table, {.rounds = 8, .maxSplits = 3, .trimming = 0.9});
    checkSameEverywhere(mixedPool(100, 7), table, {.rounds = 3, .maxSplits = 3, .search = {.exact = true}});
    checkSameEverywhere(mixedPool(300, 7), table, {.rounds = 20, .search = {.candidates = 120}});
    checkSameEverywhere(Directions{}, table, {.rounds = 6, .search = {.candidates = 200}});
    checkSameEverywhere(mixedPool(20, 7), support::nestedSpheres(20'000, 20, 5),
                        {.rounds = 10, .maxDepth = 2});
}

TEST_CASE("climbing finds a feature that sampling alone misses, and the seed picks the sample") {
    Table table = support::nestedSpheres(3000, 10, 6);
    const Direction truth{12'345'678};
    for (std::size_t i = 0; i < 3000; ++i) table.labels[i] = truth(table.rows[i]) > 0 ? 1 : 0;
    const auto stump = [&](bool climbable, std::uint64_t seed) {
        return boost(Directions{climbable}, table, GentleBoost{},
                     {.rounds = 1, .search = {.candidates = 16, .seed = seed}});
    };
    double sampled = 0;
    double climbed = 0;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        sampled += table.errorOf(stump(false, seed));
        climbed += table.errorOf(stump(true, seed));
    }
    CHECK(climbed < sampled / 2);
    CHECK_FALSE(stump(false, 0) == stump(false, 1));
}

TEST_CASE("a sampled pool is renewed until its useful features turn up") {
    const Table table = support::nestedSpheres(1000, 500, 7);
    const auto model = boost(mixedPool(500, 1000), table, GentleBoost{},
                             {.rounds = 500, .shrinkage = 0.1, .search = {.candidates = 100}});
    for (std::size_t useful = 0; useful < 500; useful += 50) {
        CHECK(std::ranges::any_of(model.trees,
                                  [&](const auto& tree) { return tree.nodes[0].feature.index == useful; }));
    }
}

TEST_CASE("samples may be made on demand") {
    const Table table = support::nestedSpheres(300, 10, 8);
    const auto made =
        std::views::iota(0U, 300U) | std::views::transform([&](unsigned i) { return table.rows[i]; });
    CHECK(haarvest::trainBoosted(mixedPool(10, 3), made, table.labels, GentleBoost{}) ==
          boost(mixedPool(10, 3), table, GentleBoost{}, {}));
}

TEST_CASE("a feature's exception and a bad category reach the caller from any thread") {
    const Table table = support::nestedSpheres(600, 200, 9);
    const BoostOptions options{.search = {.exact = GENERATE(false, true)}, .threads = 3};
    CHECK_THROWS_AS(boost(mixedPool(201, 1000), table, GentleBoost{}, options), std::out_of_range);

    struct Liar : Mixed {
        [[nodiscard]] static std::size_t categories() { return 5; }
    };
    CHECK_THROWS_WITH(boost(std::vector(200, Liar{{0, 23}}), table, GentleBoost{}, options),
                      mentions("not a code from 0 to 4"));
    CHECK_THROWS_WITH(boost(std::vector{Mixed{0, 300}}, table, GentleBoost{}, options),
                      mentions("300 categories"));
}
