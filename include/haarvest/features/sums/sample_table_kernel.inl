// Haar, LBP and HOG values of all the samples in a SampleTable.

HAARVEST_INLINE Vec<float> regionSums(const Corners& corners, std::size_t i) {
    const auto sums =
        load(corners[0] + i) - load(corners[1] + i) - load(corners[2] + i) + load(corners[3] + i);
    return convert<float>(as<Vec<std::int32_t>>(sums));
}

/// Stores `column.at(i)` for each vector of samples. The table is padded, but `values` is not.
template <class Column>
HAARVEST_INLINE void fillColumn(const Column column, float* values, std::size_t count) {
    std::size_t i = 0;
    for (; i + lanes<float> <= count; i += lanes<float>) store(values + i, column.at(i));
    if (i == count) return;
    const Vec<float> last = column.at(i);
    std::memcpy(values + i, &last, (count - i) * sizeof(float));
}

template <bool ThreeTerms>
struct HaarColumn {
    std::array<Corners, 3> corners;
    std::array<float, 3> weights;
    const float* gains;

    [[nodiscard]] HAARVEST_INLINE Vec<float> at(std::size_t i) const {
        Vec<float> raw =
            unfused(regionSums(corners[0], i) * weights[0]) + unfused(regionSums(corners[1], i) * weights[1]);
        if constexpr (ThreeTerms) raw += unfused(regionSums(corners[2], i) * weights[2]);
        return raw * load(gains + i);
    }
};

inline void haarColumn(const std::array<Corners, 3>& corners, const std::array<float, 3>& weights,
                       const float* gains, float* values, std::size_t count) {
    if (weights[2] == 0) {
        fillColumn(HaarColumn<false>{corners, weights, gains}, values, count);
    } else {
        fillColumn(HaarColumn<true>{corners, weights, gains}, values, count);
    }
}

struct LbpColumn {
    std::array<const std::uint32_t*, 16> grid;  ///< 4 x 4 points, row by row
    std::array<std::int32_t, 9> bits;           ///< what each cell adds to the code

    [[nodiscard]] HAARVEST_INLINE Vec<std::int32_t> cell(std::size_t index, std::size_t i) const {
        const std::size_t corner = index + index / 3;
        return as<Vec<std::int32_t>>((load(grid[corner + 5] + i) - load(grid[corner + 4] + i)) -
                                     (load(grid[corner + 1] + i) - load(grid[corner] + i)));
    }

    [[nodiscard]] HAARVEST_INLINE Vec<float> at(std::size_t i) const {
        const Vec<std::int32_t> centre = cell(4, i);
        Vec<std::int32_t> code{};
        HAARVEST_UNROLL
        for (std::size_t index = 0; index < 9; ++index) {
            if (index != 4) code = select(cell(index, i) < centre, code, code | bits[index]);
        }
        return convert<float>(code);
    }
};

inline void lbpColumn(const std::array<const std::uint32_t*, 16>& grid,
                      const std::array<std::int32_t, 9>& bits, float* values, std::size_t count) {
    fillColumn(LbpColumn{grid, bits}, values, count);
}

struct HogColumn {
    Corners part;
    Corners block;
    float unit;
    float damping;

    [[nodiscard]] HAARVEST_INLINE Vec<float> at(std::size_t i) const {
        return regionSums(part, i) * unit / (unfused(regionSums(block, i) * unit) + damping);
    }
};

inline void hogColumn(const Corners& part, const Corners& block, float unit, float damping, float* values,
                      std::size_t count) {
    fillColumn(HogColumn{part, block, unit, damping}, values, count);
}
