// Turns a block of feature values into small codes that keep their order.

/// A lane is negative if it is NaN.
template <class V>
HAARVEST_INLINE auto nanLanes(V values) {
#if __FINITE_MATH_ONLY__
    using Bits = std::conditional_t<sizeof(LaneOf<V>) == 4, std::int32_t, std::int64_t>;
    constexpr auto infinity = static_cast<Bits>(sizeof(Bits) == 4 ? 0x7F800000 : 0x7FF0000000000000);
    return (as<Vec<Bits>>(values) & (std::numeric_limits<Bits>::max)()) > splat(infinity);
#else
    return values != values;  // NOLINT(misc-redundant-expression)
#endif
}

/// `table[index % Size]` in each lane. The table must have at least 8 entries.
template <std::int32_t Size>
HAARVEST_INLINE Vec<float> lookUp(const float* table, Vec<std::int32_t> index) {
#if HAARVEST_VECTOR_BYTES == 16
    Vec<float> found{};
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < lanes<float>; ++i) found[i] = table[index[i] & (Size - 1)];
    return found;
#else
    if constexpr (Size > static_cast<std::int32_t>(lanes<float>)) {
        return select((index & (Size / 2)) == 0, lookUp<Size / 2>(table, index),
                      lookUp<Size / 2>(table + Size / 2, index));
    } else {
#if HAARVEST_VECTOR_BYTES == 64
        const __m512 entries =
            Size == 16 ? _mm512_loadu_ps(table) : _mm512_broadcast_f32x8(_mm256_loadu_ps(table));
        return as<Vec<float>>(_mm512_permutexvar_ps(as<__m512i>(index), entries));
#else
        return as<Vec<float>>(_mm256_permutevar8x32_ps(_mm256_loadu_ps(table), as<__m256i>(index)));
#endif
    }
#endif
}

/// How many of a tree's `Bins - 1` edges each value exceeds.
template <std::int32_t Bins>
HAARVEST_INLINE Vec<std::int32_t> binOf(Vec<float> values, const float* edges) {
    // With no permute instruction, counting is faster than bisecting at first.
    if constexpr (Bins == (vectorBytes == 16 ? 16 : 2)) {
        Vec<std::int32_t> bin{};
        HAARVEST_UNROLL
        for (std::int32_t i = 1; i < Bins; ++i) bin -= values > splat(edges[i]);
        return bin;
    } else {
        const Vec<std::int32_t> bin = binOf<Bins / 2>(values, edges);
        return select(values > lookUp<Bins / 2>(edges + Bins / 2, bin), bin + bin + 1, bin + bin);
    }
}

template <class T>
inline bool hasNaN(const T* block) {
    auto faults = nanLanes(load(block));
    for (std::size_t i = lanes<T>; i < blockSize; i += lanes<T>) faults |= nanLanes(load(block + i));
    return sumLanes(faults) != 0;
}

// Each of the next three encodes one block, and returns false if a value is not allowed.

/// Four bits a sample, laid out as `nibbleOf` says.
inline bool encodeCoarse(const float* values, const EdgeTree<coarseBins>& shared, std::uint8_t* codes) {
    std::array<float, coarseBins> edges;
    for (std::size_t i = 0; i < coarseBins; ++i) edges[i] = static_cast<float>(shared[i]);
    Vec<std::int32_t> faults{};
    for (std::size_t run = 0; run < blockSize; run += nibbleRun) {
        for (std::size_t word = 0; word < nibbleRun / 8; word += lanes<float>) {
            Vec<std::uint32_t> packed{};
            HAARVEST_UNROLL
            for (std::uint32_t k = 0; k < 8; ++k) {
                const Vec<float> some = load(values + run + k * (nibbleRun / 8) + word);
                faults |= nanLanes(some);
                packed |= as<Vec<std::uint32_t>>(binOf<coarseBins>(some, edges.data())) << (4 * k);
            }
            store(codes + run / 2 + 4 * word, as<Vec<std::uint8_t>>(packed));
        }
    }
    return sumLanes(faults) == 0;
}

/// Counts the edges that each double exceeds, and packs the counts as floats are packed.
inline bool encodeCoarse(const double* values, const EdgeTree<coarseBins>& edges, std::uint8_t* codes) {
    std::array<float, blockSize> counts;
    for (std::size_t i = 0; i < blockSize; i += lanes<double>) {
        const Vec<double> some = load(values + i);
        Vec<std::int64_t> count{};
        HAARVEST_UNROLL
        for (std::size_t k = 1; k < coarseBins; ++k) count = select(some > splat(edges[k]), count + 1, count);
        store(&counts[i], convert<float>(convert<std::int32_t>(count)));
    }
    return encodeCoarse(counts.data(), {0, 7, 3, 11, 1, 5, 9, 13, 0, 2, 4, 6, 8, 10, 12, 14}, codes) &&
           !hasNaN(values);
}

/// A byte a sample: its category.
inline bool encodeCategories(const float* values, std::size_t categories, std::uint8_t* codes) {
    Vec<std::int32_t> faults{};
    for (std::size_t i = 0; i < blockSize; i += lanes<float>) {
        const Vec<float> some = load(values + i);
        const auto inRange = (some > Vec<float>{}) & (some < splat(static_cast<float>(categories)));
        const Vec<std::int32_t> code = convert<std::int32_t>(select(inRange, some, Vec<float>{}));
        faults |= (convert<float>(code) != some) | nanLanes(some);
        store(codes + i, convert<std::uint8_t>(code));
    }
    return sumLanes(faults) == 0;
}

/// A byte a sample, for whole blocks.
inline void encodeFine(std::span<const float> values, const EdgeTree<fineBins>& shared, std::uint8_t* codes) {
    std::array<float, fineBins> edges;
    for (std::size_t i = 0; i < fineBins; ++i) edges[i] = static_cast<float>(shared[i]);
    for (std::size_t i = 0; i < values.size(); i += lanes<float>) {
        store(codes + i, convert<std::uint8_t>(binOf<fineBins>(load(&values[i]), edges.data())));
    }
}

inline void encodeFine(std::span<const double> values, const EdgeTree<fineBins>& edges, std::uint8_t* codes) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::size_t place = 1;
        HAARVEST_UNROLL
        for (int level = 0; level < 8; ++level)
            place = 2 * place + static_cast<std::size_t>(values[i] > edges[place]);
        codes[i] = static_cast<std::uint8_t>(place);
    }
}
