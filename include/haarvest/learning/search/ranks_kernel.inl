/// For each value, how many are less. Both arrays must have room for a multiple of `pilotSize`.
template <class T>
inline void rankValues(const T* values, std::size_t count, std::int32_t* ranks) {
    using Count = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
    constexpr std::size_t together = 8;
    for (std::size_t first = 0; first < count; first += together * lanes<T>) {
        std::array<Vec<Count>, together> below{};
        for (std::size_t other = 0; other < count; ++other) {
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < together; ++k) {
                const Vec<T> own = load(values + first + k * lanes<T>);
                below[k] = select(splat(values[other]) < own, below[k] + 1, below[k]);
            }
        }
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < together; ++k) {
            store(ranks + first + k * lanes<T>, convert<std::int32_t>(below[k]));
        }
    }
}

/// Bit k of word w says whether value 16 k + w of a block lies outside `low` to `high`.
template <class T>
inline void markOutside(const T* values, T low, T high, std::array<std::int32_t, 16>& words) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
    for (std::size_t word = 0; word < 16; word += lanes<T>) {
        Vec<Bits> bits{};
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < blockSize / 16; ++k) {
            const Vec<T> some = load(values + 16 * k + word);
            bits =
                select(some < splat(low), bits | (1 << k), select(some > splat(high), bits | (1 << k), bits));
        }
        store(&words[word], convert<std::int32_t>(bits));
    }
}
