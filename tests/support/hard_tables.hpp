#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <vector>

namespace support {

/// Rows of doubles whose columns are hard on a search that bins them.
enum class Hard {
    rareTails,
    tiny,
    huge,
    unixTimes,
    twoEpochs,
    heavyTails,
    spikes,
    mixedScales,
    ties,
    sparse
};

struct WideColumn {
    std::size_t index = 0;

    double operator()(const std::vector<double>& row) const { return row[index]; }
    friend bool operator==(const WideColumn&, const WideColumn&) = default;
};

struct HardTable {
    std::vector<std::vector<double>> rows;
    std::vector<int> labels;
    std::vector<WideColumn> pool;

    template <class Model>
    [[nodiscard]] double errorOf(const Model& model) const {
        double wrong = 0;
        for (std::size_t i = 0; i < rows.size(); ++i)
            wrong += (model.score(rows[i]) > 0) != (labels[i] == 1) ? 1 : 0;
        return 100 * wrong / static_cast<double>(rows.size());
    }
};

/// What becomes of a uniform `value`. `marked` says whether the column is the one that tells of a positive.
inline double hardValue(Hard kind, std::size_t column, double value, bool marked,
                        haarvest::detail::Random& random) {
    const double parted = marked ? 0.9 + value / 10 : value * 0.9;
    const double sign = column % 2 == 0 ? 1 : -1;
    switch (kind) {
        case Hard::rareTails:
            return value + (marked ? 5 : 0);
        case Hard::tiny:
            return parted * 1e-60;
        case Hard::huge:
            return parted * 1e60;
        case Hard::unixTimes:
            return random.unit() < 0.5 && !marked ? 0 : 1.7e9 + std::round(60 * parted);
        case Hard::twoEpochs:
            return (random.unit() < 0.5 && !marked ? -1e12 : 1e15) + 1000 * parted;
        case Hard::heavyTails:
            return sign * (marked ? 3000 : 1) / (1e-9 + value);
        case Hard::spikes:
            return marked ? sign * 7 : random.unit() < 0.01 ? sign * 6 : value;
        case Hard::mixedScales:
            return std::ldexp(sign * parted + 1e9 * static_cast<double>(column % 3),
                              static_cast<int>(column * 37 % 600) - 300);
        case Hard::ties:
            return marked ? 9 : std::floor(-std::log2(1e-9 + value) * 0.7);
        case Hard::sparse:
            return marked ? 1 + value : random.unit() < 0.05 ? value : 0;
    }
    return value;
}

/// Every second row is positive, and is marked in one of the first `useful` columns.
inline HardTable hardTable(Hard kind, std::size_t rows, std::size_t columns, std::size_t useful,
                           std::uint64_t seed) {
    haarvest::detail::Random random(seed);
    HardTable table{std::vector(rows, std::vector<double>(columns)), {}, {}};
    for (std::size_t i = 0; i < columns; ++i) table.pool.push_back({i});
    for (std::vector<double>& row : table.rows) {
        table.labels.push_back(static_cast<int>(table.labels.size() % 2));
        const std::size_t marked = table.labels.back() == 1 ? random.below(useful) : columns;
        for (std::size_t i = 0; i < columns; ++i)
            row[i] = support::hardValue(kind, i, random.unit(), i == marked, random);
    }
    return table;
}

}  // namespace support
