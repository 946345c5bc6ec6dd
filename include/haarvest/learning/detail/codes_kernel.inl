// Turns a block of feature values into small codes that keep their order.

/// `table[index % 8]` in each lane.
HAARVEST_INLINE Vec<float> lookUpEight(const float* table, Vec<std::int32_t> index) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Vec<float>>(
        _mm512_permutexvar_ps(as<__m512i>(index), _mm512_broadcast_f32x8(_mm256_loadu_ps(table))));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Vec<float>>(_mm256_permutevar8x32_ps(_mm256_loadu_ps(table), as<__m256i>(index)));
#else
    Vec<float> found{};
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < lanes<float>; ++i) found[i] = table[index[i] & 7];
    return found;
#endif
}

/// How many of the 15 edges each value exceeds.
HAARVEST_INLINE Vec<std::int32_t> binOf(Vec<float> values, const EdgeTree& edges) {
    Vec<std::int32_t> bin{};
    if constexpr (vectorBytes == 16) {
        // With no permute instruction, counting is faster than bisecting.
        HAARVEST_UNROLL
        for (std::size_t i = 1; i < coarseBins; ++i) bin -= values > splat(edges[i]);
    } else {
        bin -= values > splat(edges[1]);
        HAARVEST_UNROLL
        for (std::size_t level = 2; level < coarseBins; level *= 2) {
            bin = select(values > lookUpEight(&edges[level], bin), bin + bin + 1, bin + bin);
        }
    }
    return bin;
}

/// Limits to the range from 0 to `most`; NaN becomes 0.
HAARVEST_INLINE Vec<std::int32_t> truncateWithin(Vec<float> values, float most) {
    values = select(values > Vec<float>{}, values, Vec<float>{});
    return convert<std::int32_t>(select(values < splat(most), values, splat(most)));
}

/// For each value of the pilot, how many are less.
inline void rankPilot(const float* values, std::int32_t* ranks) {
    constexpr std::size_t together = 8;
    for (std::size_t first = 0; first < pilotSize; first += together * lanes<float>) {
        std::array<Vec<std::int32_t>, together> below{};
        for (std::size_t other = 0; other < pilotSize; ++other) {
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < together; ++k) {
                const Vec<float> own = load(values + first + k * lanes<float>);
                below[k] = select(splat(values[other]) < own, below[k] + 1, below[k]);
            }
        }
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < together; ++k) store(ranks + first + k * lanes<float>, below[k]);
    }
}

// Each of the next three encodes one block, and returns false if a value is not allowed.

/// Four bits a sample, laid out as `nibbleOf` says.
inline bool encodeCoarse(const float* values, const EdgeTree& shared, std::uint8_t* codes) {
    const EdgeTree edges = shared;
    Vec<std::int32_t> faults{};
    for (std::size_t run = 0; run < blockSize; run += nibbleRun) {
        for (std::size_t word = 0; word < nibbleRun / 8; word += lanes<float>) {
            Vec<std::uint32_t> packed{};
            HAARVEST_UNROLL
            for (std::uint32_t k = 0; k < 8; ++k) {
                const Vec<float> some = load(values + run + k * (nibbleRun / 8) + word);
                faults |= some != some;  // NOLINT(misc-redundant-expression): finds NaN
                packed |= as<Vec<std::uint32_t>>(binOf(some, edges)) << (4 * k);
            }
            store(codes + run / 2 + 4 * word, as<Vec<std::uint8_t>>(packed));
        }
    }
    return sumLanes(faults) == 0;
}

/// A byte a sample: the coarse bin, then one of 16 equal parts of it.
inline bool encodeFine(const float* values, const Bins& bins, std::uint8_t* codes) {
    Vec<std::int32_t> faults{};
    for (std::size_t i = 0; i < blockSize; i += lanes<float>) {
        const Vec<float> some = load(values + i);
        faults |= some != some;  // NOLINT(misc-redundant-expression): finds NaN
        const Vec<std::int32_t> bin = binOf(some, bins.edges);
        const auto upper = bin > splat(std::int32_t{7});
        const Vec<float> start =
            select(upper, lookUpEight(&bins.starts[8], bin), lookUpEight(&bins.starts[0], bin));
        const Vec<float> scale =
            select(upper, lookUpEight(&bins.scales[8], bin), lookUpEight(&bins.scales[0], bin));
        store(codes + i, convert<std::uint8_t>((bin << 4) + truncateWithin((some - start) * scale, 15)));
    }
    return sumLanes(faults) == 0;
}

/// A byte a sample: its category.
inline bool encodeCategories(const float* values, std::size_t categories, std::uint8_t* codes) {
    Vec<std::int32_t> faults{};
    for (std::size_t i = 0; i < blockSize; i += lanes<float>) {
        const Vec<float> some = load(values + i);
        const Vec<std::int32_t> code = truncateWithin(some, static_cast<float>(categories - 1));
        faults |= convert<float>(code) != some;
        store(codes + i, convert<std::uint8_t>(code));
    }
    return sumLanes(faults) == 0;
}
