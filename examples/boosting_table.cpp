// Boosting on a table: which points of a ten-dimensional cube lie in its outer part?

#include <cstddef>
#include <haarvest/haarvest.hpp>
#include <iostream>
#include <random>
#include <vector>

using Row = std::vector<float>;

struct Column {
    std::size_t index;
    float operator()(const Row& row) const { return row[index]; }
};

struct Table {
    std::vector<Row> rows;
    std::vector<int> labels;
};

Table makeTable(std::size_t size, std::mt19937& random) {
    std::uniform_real_distribution<float> coordinate(-1, 1);
    Table table{std::vector(size, Row(10)), {}};
    for (Row& row : table.rows) {
        float squares = 0;
        for (float& value : row) {
            value = coordinate(random);
            squares += value * value;
        }
        table.labels.push_back(squares > 3.3F ? 1 : 0);
    }
    return table;
}

int main() {
    std::mt19937 random(1);
    const Table train = makeTable(4000, random);
    const Table validation = makeTable(1000, random);
    const Table test = makeTable(1000, random);
    std::vector<Column> pool(10);
    for (std::size_t i = 0; i < pool.size(); ++i) pool[i].index = i;

    const auto stump =
        haarvest::findStump(std::vector{3, 1, 8, 6}, std::vector{0, 0, 1, 1}, haarvest::Gini{});

    const auto tree =
        haarvest::buildCart(pool, train.rows, train.labels, haarvest::Entropy{}, {.maxSplits = 30});

    const auto model = haarvest::trainBoosted(
        pool, train.rows, train.labels, haarvest::GentleBoost{}, {.rounds = 2000, .shrinkage = 0.5},
        haarvest::EarlyStopping(validation.rows, validation.labels, 100));

    int treeWrong = 0;
    int modelWrong = 0;
    for (std::size_t i = 0; i < test.rows.size(); ++i) {
        const bool positive = test.labels[i] == 1;
        treeWrong += (tree.value(test.rows[i]) > 0.5) != positive ? 1 : 0;
        modelWrong += (model.score(test.rows[i]) > 0) != positive ? 1 : 0;
    }
    std::cout << "Of 1000 test rows, one tree gets " << treeWrong << " wrong, and " << model.trees.size()
              << " boosted stumps " << modelWrong << ".\nThe centre is in the outer part with probability "
              << model.probability(Row(10)) << ".\n";
    return stump && stump->threshold == 5 && modelWrong < 80 && modelWrong < treeWrong / 2 ? 0 : 1;
}
