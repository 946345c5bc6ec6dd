namespace tiled {

inline constexpr std::ptrdiff_t byteLanes = lanes<std::uint8_t>;

/// (a + b + 1) / 2.
HAARVEST_INLINE Bytes average(Bytes a, Bytes b) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Bytes>(_mm512_avg_epu8(as<__m512i>(a), as<__m512i>(b)));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Bytes>(_mm256_avg_epu8(as<__m256i>(a), as<__m256i>(b)));
#elif HAARVEST_X86
    return as<Bytes>(_mm_avg_epu8(as<__m128i>(a), as<__m128i>(b)));
#elif HAARVEST_NEON
    return as<Bytes>(vrhaddq_u8(as<uint8x16_t>(a), as<uint8x16_t>(b)));
#else
    return (a | b) - ((a ^ b) >> 1);
#endif
}

/// By how much `a` exceeds `b`, or 0.
template <class V>
HAARVEST_INLINE V excess(V a, V b) {
#if HAARVEST_VECTOR_BYTES == 64
    if constexpr (sizeof(V) == 64) return as<V>(_mm512_subs_epu8(as<__m512i>(a), as<__m512i>(b)));
#endif
#if HAARVEST_VECTOR_BYTES >= 32
    if constexpr (sizeof(V) == 32) return as<V>(_mm256_subs_epu8(as<__m256i>(a), as<__m256i>(b)));
#elif HAARVEST_X86
    return as<V>(_mm_subs_epu8(as<__m128i>(a), as<__m128i>(b)));
#elif HAARVEST_NEON
    return as<V>(vqsubq_u8(as<uint8x16_t>(a), as<uint8x16_t>(b)));
#else
    return select(a > b, a - b, V{});
#endif
}

/// The sum of each two neighbouring bytes.
HAARVEST_INLINE Words pairSums(Bytes bytes) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Words>(_mm512_maddubs_epi16(as<__m512i>(bytes), _mm512_set1_epi8(1)));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Words>(_mm256_maddubs_epi16(as<__m256i>(bytes), _mm256_set1_epi8(1)));
#elif HAARVEST_NEON
    return as<Words>(vpaddlq_u8(as<uint8x16_t>(bytes)));
#else
    return (as<Words>(bytes) & 255) + (as<Words>(bytes) >> 8);
#endif
}

/// Writes the lanes, which are below 2^15, as bytes. Those above 255 become that.
HAARVEST_INLINE void storeCapped(std::uint8_t* to, Words values) {
#if HAARVEST_VECTOR_BYTES == 64
    store(to, as<Vec<std::uint8_t, 32>>(_mm512_cvtusepi16_epi8(as<__m512i>(values))));
#elif HAARVEST_VECTOR_BYTES == 32
    store(to, as<Vec<std::uint8_t, 16>>(_mm_packus_epi16(_mm256_castsi256_si128(as<__m256i>(values)),
                                                         _mm256_extracti128_si256(as<__m256i>(values), 1))));
#elif HAARVEST_X86
    const __m128i bytes = _mm_packus_epi16(as<__m128i>(values), as<__m128i>(values));
    std::memcpy(to, &bytes, wordLanes);
#else
    const Words most = splat<std::uint16_t>(255);
    store(to, convert<std::uint8_t>(select(values < most, values, most)));
#endif
}

/// The rounded means of squares of four pixels, the first of which is at `from`.
HAARVEST_INLINE Words squareMeans(const std::uint8_t* from, std::ptrdiff_t stride) {
    return (tiled::pairSums(load(from)) + tiled::pairSums(load(from + stride)) + 2) >> 2;
}

/// Bit i is set where byte i is 0. The vector has at most 32 bytes.
template <class V>
HAARVEST_INLINE std::uint32_t zeroBits(V bytes) {
#if HAARVEST_VECTOR_BYTES == 64
    return _mm256_testn_epi8_mask(as<__m256i>(bytes), as<__m256i>(bytes));
#elif HAARVEST_VECTOR_BYTES == 32
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(as<__m256i>(bytes == V{})));
#elif HAARVEST_X86
    return static_cast<std::uint32_t>(_mm_movemask_epi8(as<__m128i>(bytes == V{})));
#else
    const V bits = as<V>(bytes == V{}) & V{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const Longs halves = as<Longs>(bits) * 0x0101010101010101U >> 56U;
    return static_cast<std::uint32_t>(halves[0] | halves[1] << 8U);
#endif
}

/// Adds 32 signed bytes, or the 16 of a narrow vector, to as many 16-bit lanes.
template <class V, std::size_t Count>
HAARVEST_INLINE void addWidened(V bytes, std::array<Words, Count>& sums) {
#if HAARVEST_VECTOR_BYTES == 64
    sums[0] += as<Words>(_mm512_cvtepi8_epi16(as<__m256i>(bytes)));
#elif HAARVEST_VECTOR_BYTES == 32
    sums[0] += as<Words>(_mm256_cvtepi8_epi16(_mm256_castsi256_si128(as<__m256i>(bytes))));
    sums[1] += as<Words>(_mm256_cvtepi8_epi16(_mm256_extracti128_si256(as<__m256i>(bytes), 1)));
#else
    sums[0] += as<Words>(as<Vec<std::int16_t>>(tiled::shuffle<order::zipped<0>>(bytes, bytes)) >> 8);
    sums[1] += as<Words>(as<Vec<std::int16_t>>(tiled::shuffle<order::zipped<1>>(bytes, bytes)) >> 8);
#endif
}

/// Swaps the rows and columns of a square of 16 x 16 bytes.
HAARVEST_INLINE void transpose(std::array<Vec<std::uint8_t, 16>, 16>& rows) {
    HAARVEST_UNROLL
    for (int round = 0; round < 4; ++round) {
        const std::array<Vec<std::uint8_t, 16>, 16> before = rows;
        HAARVEST_UNROLL
        for (std::size_t i = 0; i < 8; ++i) {
            rows[2 * i] = tiled::shuffle<order::zipped<0>>(before[i], before[i + 8]);
            rows[2 * i + 1] = tiled::shuffle<order::zipped<1>>(before[i], before[i + 8]);
        }
    }
}

}  // namespace tiled
