#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/cascade/training.hpp>
#include <haarvest/core/detail/random.hpp>
#include <vector>

/// A small problem without images. Negatives are uniform in a cube. Positives of pose p have their
/// coordinates high or low as bit p of each axis's number says, so the poses differ on half of the axes.
namespace poses {

inline constexpr std::size_t axes = 32;

using Row = std::array<float, axes>;

struct Axis {
    std::size_t index = 0;

    float operator()(const Row& row) const { return row[index]; }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(index);
    }
    bool operator==(const Axis&) const = default;
};

struct Pool {
    std::size_t count = axes;

    [[nodiscard]] std::size_t size() const { return count; }
    Axis operator[](std::size_t index) const { return {index}; }
    [[nodiscard]] static Axis mirrored(Axis axis) { return {axes - 1 - axis.index}; }
};

inline Row negative(std::uint64_t seed) {
    haarvest::detail::Random random(seed);
    Row row{};
    for (float& value : row) value = static_cast<float>(random.uniform(-1, 1));
    return row;
}

inline std::vector<Row> negatives(std::size_t count) {
    std::vector<Row> rows(count);
    for (std::size_t index = 0; index < count; ++index) rows[index] = negative(index);
    return rows;
}

/// The poses take turns.
inline std::vector<Row> positives(std::size_t count, std::size_t poseCount, std::uint64_t seed = 1) {
    haarvest::detail::Random random(seed);
    std::vector<Row> rows(count);
    for (std::size_t index = 0; index < count; ++index) {
        for (std::size_t axis = 0; axis < axes; ++axis) {
            const double sign = ((axis >> (index % poseCount)) & 1U) != 0 ? -1 : 1;
            const double value = random.unit() < 0.1 ? random.uniform(-1, 1) : random.uniform(-0.2, 1);
            rows[index][axis] = static_cast<float>(sign * value);
        }
    }
    return rows;
}

inline haarvest::GeneratorSource<Row (*)(std::uint64_t)> endless() {
    return haarvest::GeneratorSource(&negative, 1'000'000);
}

template <class Rows>
double acceptedShare(const haarvest::Cascade<Axis>& cascade, const Rows& rows) {
    double accepted = 0;
    for (const Row& row : rows) accepted += cascade.accepts(row) ? 1 : 0;
    return accepted / static_cast<double>(rows.size());
}

/// The rows that pass the branch which ends at `leaf`.
inline std::vector<Row> passing(const haarvest::Cascade<Axis>& cascade, int leaf, std::vector<Row> rows) {
    const haarvest::Cascade<Axis> branch = cascade.branch(leaf);
    std::erase_if(rows, [&](const Row& row) { return !branch.accepts(row); });
    return rows;
}

}  // namespace poses
