namespace tiled {

/// Bit i is set where `subset` contains lane i, which is below 256.
HAARVEST_INLINE std::uint32_t memberBits(Words codes, const CategorySet& subset) {
#if HAARVEST_VECTOR_BYTES == 64
    const __m512i table = _mm512_castsi256_si512(as<__m256i>(subset.words));
    const __m512i words = _mm512_permutexvar_epi16(as<__m512i>(codes >> 4), table);
    // This shift takes its count modulo 16.
    const __m512i shifted = _mm512_shrdv_epi16(words, words, as<__m512i>(codes));
    return _mm512_test_epi16_mask(shifted, _mm512_set1_epi16(1));
#elif HAARVEST_VECTOR_BYTES == 32
    const __m128i bytes = _mm_packus_epi16(_mm256_castsi256_si128(as<__m256i>(codes)),
                                           _mm256_extracti128_si256(as<__m256i>(codes), 1));
    const __m128i index = _mm_srli_epi16(bytes, 3) & _mm_set1_epi8(15);
    const __m128i low = _mm_shuffle_epi8(as<__m128i>(load<std::uint32_t, 4>(&subset.words[0])), index);
    const __m128i high = _mm_shuffle_epi8(as<__m128i>(load<std::uint32_t, 4>(&subset.words[4])), index);
    const __m128i bit = _mm_shuffle_epi8(_mm_cvtsi64_si128(static_cast<long long>(0x8040201008040201)),
                                         bytes & _mm_set1_epi8(7));
    return static_cast<std::uint32_t>(
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_blendv_epi8(low, high, bytes) & bit, bit)));
#else
    std::uint32_t bits = 0;
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < wordLanes; ++i) {
        bits |= (subset.contains(static_cast<std::uint8_t>(codes[i])) ? 1U : 0U) << i;
    }
    return bits;
#endif
}

/// The codes of cell sums that are in reading order.
template <class V>
HAARVEST_INLINE V lbpCodes(const std::array<V, 9>& cells) {
    // Two chains of additions wait less for each other than one.
    std::array<V, 2> halves{};
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 9; ++i) {
        V& half = halves[i % 2];
        if (i != 4) half = select(cells[i] >= cells[4], half + static_cast<LaneOf<V>>(lbpBits[i]), half);
    }
    return halves[0] + halves[1];
}

HAARVEST_INLINE Words lbpCodes(const std::uint16_t* origin, const NarrowLbpTest& test) {
    std::array<Words, 9> cells;
    std::array<Words, 3> above{};
    HAARVEST_UNROLL
    for (std::size_t row = 0; row < 4; ++row, origin += test.rowPitch) {
        Words before = load(origin + test.columns[0]);
        HAARVEST_UNROLL
        for (std::size_t column = 0; column < 3; ++column) {
            const Words after = load(origin + test.columns[column + 1]);
            if (row > 0) cells[3 * row - 3 + column] = (after - before) - above[column];
            above[column] = after - before;
            before = after;
        }
    }
    return tiled::lbpCodes(cells);
}

HAARVEST_INLINE Words lbpCodes(const std::uint16_t* origin, const WideLbpTest& test) {
    std::array<Ints, 9> low;
    std::array<Ints, 9> high;
    for (std::size_t i = 0; i < 9; ++i) {
        const WideSums sums = tiled::sumStrips(origin, test.cells[i]);
        low[i] = sums.low;
        high[i] = sums.high;
    }
    return tiled::narrow(tiled::lbpCodes(low), tiled::lbpCodes(high));
}

template <class Test>
HAARVEST_INLINE void decideLbp(const std::vector<Test>& tests, const std::uint16_t* origin,
                               std::ptrdiff_t lane, std::uint32_t* left) {
    for (const Test& test : tests) {
        tiled::storeBits(left + test.node, lane,
                         tiled::memberBits(tiled::lbpCodes(origin, test), test.subset));
    }
}

inline void decideLbp(const LbpTests& tests, const std::uint16_t* table, const SumLayout layout,
                      std::span<const WindowRun> runs, std::uint32_t* left) {
    const std::size_t nodes = tests.narrow.size() + tests.wide.size();
    for (const WindowRun run : runs) {
        const std::uint16_t* origin = table + layout.origin(run.x, run.y);
        for (std::ptrdiff_t lane = 0; lane < WindowRun::length; lane += wordLanes) {
            if (!tiled::anyLive(run, lane)) continue;
            tiled::decideLbp(tests.narrow, origin + lane, lane, left);
            tiled::decideLbp(tests.wide, origin + lane, lane, left);
        }
        left += nodes;
    }
}

}  // namespace tiled
