#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <haarvest/core/detail/random.hpp>
#include <numbers>
#include <sstream>
#include <string>
#include <vector>

namespace support {

using Row = std::vector<float>;

struct Column {
    std::size_t index = 0;

    float operator()(const Row& row) const { return row[index]; }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(index);
    }

    friend bool operator==(const Column&, const Column&) = default;
};

struct Table {
    std::vector<Row> rows;
    std::vector<int> labels;

    [[nodiscard]] std::vector<Column> columns() const {
        std::vector<Column> pool(rows.at(0).size());
        for (std::size_t i = 0; i < pool.size(); ++i) pool[i].index = i;
        return pool;
    }

    /// The percentage of rows for which `scoreOf(index)` has the wrong sign.
    template <class ScoreOf>
    [[nodiscard]] double errorOfScores(ScoreOf scoreOf) const {
        double wrong = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) wrong += (scoreOf(i) > 0) != (labels[i] == 1) ? 1 : 0;
        return 100 * wrong / static_cast<double>(rows.size());
    }

    template <class Model>
    [[nodiscard]] double errorOf(const Model& model) const {
        return errorOfScores([&](std::size_t i) { return model.score(rows[i]); });
    }
};

/// Standard normal columns. A row is positive when the squares of ten of them, evenly spread, sum to
/// over 9.34.
inline Table nestedSpheres(std::size_t rows, std::size_t columns, std::uint64_t seed) {
    haarvest::detail::Random random(seed);
    Table table{std::vector(rows, Row(columns)), {}};
    for (Row& row : table.rows) {
        for (std::size_t i = 0; i < columns; i += 2) {
            const float radius = std::sqrt(-2 * std::log(static_cast<float>(1 - random.unit())));
            const auto angle = static_cast<float>(2 * std::numbers::pi * random.unit());
            row[i] = radius * std::cos(angle);
            if (i + 1 < columns) row[i + 1] = radius * std::sin(angle);
        }
        double squares = 0;
        for (std::size_t k = 0; k < 10; ++k) squares += std::pow(row[k * (columns / 10)], 2);
        table.labels.push_back(squares > 9.34 ? 1 : 0);
    }
    return table;
}

/// Numbers and commas under one header line, with the label last.
inline Table readTable(const std::filesystem::path& path) {
    std::ifstream file(path);
    Table table;
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
        std::ranges::replace(line, ',', ' ');
        std::istringstream numbers(line);
        Row& row = table.rows.emplace_back();
        for (float number = 0; numbers >> number;) row.push_back(number);
        table.labels.push_back(static_cast<int>(row.back()));
        row.pop_back();
    }
    return table;
}

}  // namespace support
