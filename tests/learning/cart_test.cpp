#include <algorithm>
#include <cmath>
#include <cstdint>
#include <haarvest/learning/cart.hpp>
#include <numeric>
#include <support/catch.hpp>
#include <support/tables.hpp>
#include <vector>

#include "reference.hpp"

using namespace haarvest;
using reference::Doubles;
using support::Column;
using support::Row;
using support::Table;

namespace {

Tree<Column> cart(const Table& table, const Doubles& targets, const detail::AnyCriterion& criterion,
                  const CartOptions& options) {
    return haarvest::buildCart(table.columns(), table.rows, targets, criterion, options);
}

Doubles randomWeights(std::size_t count) {
    detail::Random random(3);
    Doubles weights(count);
    for (double& weight : weights) weight = random.uniform(0.1, 2);
    return weights;
}

int depthBelow(const Tree<Column>& tree, int node) {
    const Node<Column>& at = tree.nodes.at(static_cast<std::size_t>(node));
    return 1 + std::max(at.left > 0 ? depthBelow(tree, at.left) : 0,
                        at.right > 0 ? depthBelow(tree, at.right) : 0);
}

}  // namespace

TEST_CASE("each split of a tree is the one that lowers the error most") {
    const Table table = support::nestedSpheres(120, 10, 1);
    const Doubles weights = randomWeights(120);
    for (const auto& criterion :
         std::vector<detail::AnyCriterion>{Misclassification{}, Gini{}, Entropy{}, SquaredError{}}) {
        Doubles targets = reference::signsOf(table.labels);
        for (std::size_t i = 0; i < 120 && !criterion.takesLabels(); ++i)
            targets[i] = table.rows[i][0] * table.rows[i][1];
        Tree<Column> smaller{{}, {0}};
        for (int splits = 1; splits <= 6; ++splits) {
            const std::vector<Side> before = reference::leafSums(smaller, table.rows, targets, weights);
            double greatestDrop = 0;
            for (std::size_t leaf = 0; leaf < before.size(); ++leaf) {
                Doubles within = weights;
                for (std::size_t i = 0; i < 120; ++i)
                    within[i] *= smaller.leafIndex(table.rows[i]) == leaf ? 1 : 0;
                const double least = reference::leastError(table.rows, targets, within, criterion);
                greatestDrop = std::max(greatestDrop, criterion.error(before[leaf]) - least);
            }
            smaller = cart(table, targets, criterion,
                           {.maxSplits = splits, .weights = weights, .search = {.exact = true}});
            REQUIRE(std::ssize(smaller.nodes) == splits);
            const std::vector<Side> after = reference::leafSums(smaller, table.rows, targets, weights);
            CHECK(reference::errorOf(before, criterion) - reference::errorOf(after, criterion) ==
                  Approx(greatestDrop).margin(1e-9));
            for (std::size_t leaf = 0; leaf < after.size(); ++leaf) {
                CHECK(smaller.leaves[leaf] == Approx(criterion.value(after[leaf])).margin(1e-9));
            }
        }
    }
}

TEST_CASE("nodes are numbered as added, and leaves by going through the nodes") {
    const Table table{{{0}, {1}, {2}, {3}}, {}};
    const Tree<Column> tree = cart(table, {0, 1, 10, 13}, SquaredError{}, {});
    const std::vector<Node<Column>> nodes = {
        {{0}, 1.5, {}, 2, 1}, {{0}, 2.5, {}, 0, -1}, {{0}, 0.5, {}, -2, -3}};
    CHECK(tree.nodes == nodes);
    CHECK(tree.leaves == Doubles{10, 13, 0, 1});
}

TEST_CASE("a tree keeps its limits, and without any fits every sample") {
    const Table table = support::nestedSpheres(3000, 200, 2);
    const Doubles targets = reference::signsOf(table.labels);
    const SearchOptions search{.exact = GENERATE(false, true)};
    CHECK(depthBelow(cart(table, targets, Gini{}, {.maxDepth = 3, .search = search}), 0) == 3);

    const Tree<Column> bushy = cart(table, targets, Gini{}, {.minLeafWeight = 0.07, .search = search});
    CHECK(bushy.leaves.size() > 7);
    for (const Side& leaf : reference::leafSums(bushy, table.rows, targets, Doubles(3000, 1)))
        CHECK(leaf.weight >= 210);

    const Tree<Column> full = cart(table, targets, Entropy{}, {.search = search});
    CHECK(table.errorOfScores([&](std::size_t i) { return full.value(table.rows[i]) - 0.5; }) == 0);
}

TEST_CASE("a tree goes on through a split that gains nothing, and ends where none exists") {
    const Table square{{{0, 0}, {0, 1}, {1, 0}, {1, 1}}, {}};
    CHECK(cart(square, {0, 1, 1, 0}, Gini{}, {}).leaves == Doubles{0, 1, 1, 0});
    CHECK(cart(square, {1, 1, 1, 1}, Gini{}, {}) == Tree<Column>{{}, {1}});
    const Table flat{std::vector(1000, Row(200, 1)), {}};
    Doubles targets(1000);
    targets[0] = 500;
    CHECK(cart(flat, targets, SquaredError{}, {}) == Tree<Column>{{}, {0.5}});
}

TEST_CASE("a subset gives the tree of a copy of it") {
    const Table table = support::nestedSpheres(900, 10, 3);
    const Doubles targets = reference::signsOf(table.labels);
    const Doubles weights = randomWeights(900);
    Table copy;
    Doubles copiedTargets;
    CartOptions whole{.maxSplits = 9, .weights = weights};
    CartOptions copied{.maxSplits = 9};
    for (std::size_t i = 1; i < 900; i += 3) {
        whole.subset.push_back(i);
        copy.rows.push_back(table.rows[i]);
        copiedTargets.push_back(targets[i]);
        copied.weights.push_back(weights[i]);
    }
    CHECK(cart(table, targets, Gini{}, whole) == cart(copy, copiedTargets, Gini{}, copied));
    CHECK_THROWS_WITH(cart(table, targets, Gini{}, {.subset = {900}}), mentions("sample 900 of only 900"));
    CHECK_THROWS_WITH(cart(table, targets, Gini{}, {.weights = Doubles(900)}), mentions("weight of 0"));
}

TEST_CASE("the fast search sees values that floats cannot tell apart, and targets far from 0") {
    struct Stamp {
        std::uint64_t salt;
        std::int64_t operator()(std::uint64_t sample) const {
            return 1'700'000'000'000 + static_cast<std::int64_t>(detail::mix(salt, sample) % 1000);
        }
    };
    std::vector<Stamp> pool(300);
    for (std::size_t i = 0; i < pool.size(); ++i) pool[i].salt = i;
    std::vector<std::uint64_t> samples(4000);
    std::iota(samples.begin(), samples.end(), 0U);
    Doubles targets;
    for (const std::uint64_t sample : samples)
        targets.push_back(pool[222](sample) % 1000 < 300 ? 1e9 : 1e9 + 1);
    const auto tree = haarvest::buildCart(pool, samples, targets, SquaredError{});
    REQUIRE(tree.nodes.size() == 1);
    CHECK(tree.nodes[0].feature.salt == 222);
    CHECK(tree.leaves[1] - tree.leaves[0] == Approx(1));
}

TEST_CASE("the fast search finds rare, tied and infinite values") {
    const float rare = GENERATE(1.0F, -1.0F, INFINITY, -INFINITY);
    const std::size_t every = GENERATE(2U, 7U, 300U);
    Table table = support::nestedSpheres(3000, 200, 4);
    Doubles targets;
    for (Row& row : table.rows) {
        targets.push_back(targets.size() % every == 1 ? 1 : 0);
        row[150] = targets.back() > 0 ? rare : 0;
    }
    const Tree<Column> tree = cart(table, targets, Gini{}, {});
    REQUIRE(tree.nodes.size() == 1);
    CHECK(tree.nodes[0].feature.index == 150);
}
