namespace tiled {

using Bytes = Vec<std::uint8_t>;
using Words = Vec<std::uint16_t>;
using Ints = Vec<std::int32_t>;
using Sums = Vec<std::uint32_t>;
using Longs = Vec<std::uint64_t>;
using Floats = Vec<float>;

inline constexpr std::ptrdiff_t wordLanes = lanes<std::uint16_t>;
inline constexpr std::ptrdiff_t intLanes = lanes<std::int32_t>;

template <LaneOrder Order, class V, std::size_t... I>
HAARVEST_INLINE V shuffle(V first, V second, std::index_sequence<I...> /*lanes*/) {
    constexpr std::size_t count = sizeof...(I);
#if HAARVEST_GNU_VECTORS && defined(__clang__)
    return __builtin_shufflevector(first, second, Order(I, count)...);
#elif HAARVEST_GNU_VECTORS
    constexpr V from = {static_cast<LaneOf<V>>(Order(I, count))...};
    return __builtin_shuffle(first, second, from);
#else
    return {(Order(I, count) < count ? first : second)[Order(I, count) % count]...};
#endif
}

template <LaneOrder Order, class V>
HAARVEST_INLINE V shuffle(V first, V second) {
    return tiled::shuffle<Order>(first, second, std::make_index_sequence<laneCount<V>>{});
}

/// Keeps the compiler from regrouping a sum that is used twice into two longer ones.
template <class V>
HAARVEST_INLINE V settled(V vector) {
    return HAARVEST_X86 || HAARVEST_NEON ? unfused(vector) : vector;
}

/// 0, 1, 2 and so on.
template <class T>
HAARVEST_INLINE Vec<T> counting() {
    Vec<T> values{};
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < lanes<T>; ++i) values[i] = static_cast<T>(i);
    return values;
}

/// What one round of a prefix sum adds to each lane.
template <std::size_t Distance, class V>
HAARVEST_INLINE V earlierLanes(V vector) {
    constexpr std::size_t block = 16 / sizeof(LaneOf<V>);
    if constexpr (Distance >= block) {
        return tiled::shuffle<order::carried<Distance>>(vector, V{});
    } else {
#if HAARVEST_VECTOR_BYTES == 64
        // g++ would take a general shuffle, which has twice the latency.
        return as<V>(_mm512_bslli_epi128(as<__m512i>(vector), Distance * sizeof(LaneOf<V>)));
#else
        return tiled::shuffle<order::shifted<block, Distance>>(V{}, vector);
#endif
    }
}

/// Adds to each lane all lanes before it.
template <std::size_t Distance = 1, class V, std::size_t Count>
HAARVEST_INLINE void sumPrefixes(std::array<V, Count>& vectors) {
    if constexpr (Distance < laneCount<V>) {
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) vectors[k] += tiled::earlierLanes<Distance>(vectors[k]);
        tiled::sumPrefixes<2 * Distance>(vectors);
    }
}

/// Sums along rows that are handed over one vector at a time. Each is a long chain of steps, so several side
/// by side take little longer than one.
template <class V, std::size_t Rows>
struct RunningSums {
    std::array<V, Rows> carries;

    /// Replaces each lane by the sum of everything before it.
    HAARVEST_INLINE void sumBefore(std::array<V, Rows>& terms) {
        std::array<V, Rows> sums;
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Rows; ++k) sums[k] = terms[k];
        tiled::sumPrefixes(sums);
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Rows; ++k) {
            terms[k] = carries[k] - terms[k] + sums[k];
            carries[k] += tiled::shuffle<order::last>(sums[k], sums[k]);
        }
    }
};

/// The same for one row.
template <class V>
struct RunningSum {
    V carry;

    /// For each lane, the sum of everything before it.
    HAARVEST_INLINE V before(V terms) {
        RunningSums<V, 1> row = {{carry}};
        std::array<V, 1> sums = {terms};
        row.sumBefore(sums);
        carry = row.carries[0];
        return sums[0];
    }
};

/// The lower or upper half of 16-bit lanes, as 32-bit lanes of the same value.
template <int Half, class V>
HAARVEST_INLINE Ints widen(V words) {
    constexpr bool hasSign = std::is_signed_v<LaneOf<V>>;
#if HAARVEST_VECTOR_BYTES == 64
    const __m256i half = _mm512_extracti64x4_epi64(as<__m512i>(words), Half);
    return as<Ints>(hasSign ? _mm512_cvtepi16_epi32(half) : _mm512_cvtepu16_epi32(half));
#elif HAARVEST_VECTOR_BYTES == 32
    const __m128i half = _mm256_extracti128_si256(as<__m256i>(words), Half);
    return as<Ints>(hasSign ? _mm256_cvtepi16_epi32(half) : _mm256_cvtepu16_epi32(half));
#else
    const Words doubled = tiled::shuffle<order::interleaved<Half>>(as<Words>(words), as<Words>(words));
    return hasSign ? as<Ints>(doubled) >> 16 : as<Ints>(as<Sums>(doubled) >> 16U);
#endif
}

/// Two vectors of 32-bit lanes, whose values are below 2^16, as one of 16-bit lanes.
template <class V>
HAARVEST_INLINE Words narrow(V low, V high) {
    return tiled::shuffle<order::lowHalves>(as<Words>(low), as<Words>(high));
}

/// One byte into each 16-bit lane.
HAARVEST_INLINE Words loadWords(const std::uint8_t* bytes) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Words>(_mm512_cvtepu8_epi16(as<__m256i>(load<std::uint8_t, wordLanes>(bytes))));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Words>(_mm256_cvtepu8_epi16(as<__m128i>(load<std::uint8_t, wordLanes>(bytes))));
#else
    return convert<std::uint16_t>(load<std::uint8_t, wordLanes>(bytes));
#endif
}

/// One byte into each 32-bit lane. It may read twice as many.
HAARVEST_INLINE Ints loadInts(const std::uint8_t* bytes) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Ints>(_mm512_cvtepu8_epi32(as<__m128i>(load<std::uint8_t, 16>(bytes))));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Ints>(_mm256_cvtepu8_epi32(as<__m128i>(load<std::uint8_t, 16>(bytes))));
#else
    return tiled::widen<0>(tiled::loadWords(bytes));
#endif
}

/// Writes the lanes, which are below 256, as bytes: all of them, or the first `most`.
HAARVEST_INLINE void storeBytes(std::uint8_t* to, Words values, std::ptrdiff_t most) {
    if (most >= wordLanes) {
        store(to, convert<std::uint8_t>(values));
    } else {
        const auto bytes = convert<std::uint8_t>(values);
        std::memcpy(to, &bytes, static_cast<std::size_t>(most));
    }
}

/// The sum of each two neighbouring products, with the lanes taken as signed.
HAARVEST_INLINE Ints dotPairs(Words a, Words b) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Ints>(_mm512_madd_epi16(as<__m512i>(a), as<__m512i>(b)));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Ints>(_mm256_madd_epi16(as<__m256i>(a), as<__m256i>(b)));
#elif HAARVEST_X86
    return as<Ints>(_mm_madd_epi16(as<__m128i>(a), as<__m128i>(b)));
#else
    return (as<Ints>(a) >> 16) * (as<Ints>(b) >> 16) +
           (as<Ints>(as<Sums>(a) << 16U) >> 16) * (as<Ints>(as<Sums>(b) << 16U) >> 16);
#endif
}

HAARVEST_INLINE Ints addDotPairs(Ints sums, Words a, Words b) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Ints>(_mm512_dpwssd_epi32(as<__m512i>(sums), as<__m512i>(a), as<__m512i>(b)));
#else
    return sums + tiled::dotPairs(a, b);
#endif
}

/// The products of the less significant halves of 64-bit lanes.
HAARVEST_INLINE Longs multiplyHalves(Longs a, Longs b) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Longs>(_mm512_mul_epu32(as<__m512i>(a), as<__m512i>(b)));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Longs>(_mm256_mul_epu32(as<__m256i>(a), as<__m256i>(b)));
#elif HAARVEST_X86
    return as<Longs>(_mm_mul_epu32(as<__m128i>(a), as<__m128i>(b)));
#elif HAARVEST_NEON
    return as<Longs>(vmull_u32(vmovn_u64(as<uint64x2_t>(a)), vmovn_u64(as<uint64x2_t>(b))));
#else
    return (a & 0xFFFFFFFFU) * (b & 0xFFFFFFFFU);
#endif
}

/// The byte that lies `Index` places into each lane, in memory order.
template <std::size_t Index, class V>
HAARVEST_INLINE V byteAt(V vector) {
    using Lane = LaneOf<V>;
    constexpr std::size_t place =
        std::endian::native == std::endian::little ? Index : sizeof(Lane) - 1 - Index;
    const V shifted = vector >> Lane{8 * place};
    return place + 1 == sizeof(Lane) ? shifted : shifted & Lane{255};
}

template <class V>
HAARVEST_INLINE V squareRoot(V vector) {
    [[maybe_unused]] constexpr bool single = std::is_same_v<LaneOf<V>, float>;
#if HAARVEST_VECTOR_BYTES == 64
    return single ? as<V>(_mm512_sqrt_ps(as<__m512>(vector))) : as<V>(_mm512_sqrt_pd(as<__m512d>(vector)));
#elif HAARVEST_VECTOR_BYTES == 32
    return single ? as<V>(_mm256_sqrt_ps(as<__m256>(vector))) : as<V>(_mm256_sqrt_pd(as<__m256d>(vector)));
#elif HAARVEST_X86
    return single ? as<V>(_mm_sqrt_ps(as<__m128>(vector))) : as<V>(_mm_sqrt_pd(as<__m128d>(vector)));
#elif HAARVEST_NEON
    return single ? as<V>(vsqrtq_f32(as<float32x4_t>(vector))) : as<V>(vsqrtq_f64(as<float64x2_t>(vector)));
#else
    for (std::size_t i = 0; i < laneCount<V>; ++i) vector[i] = std::sqrt(vector[i]);
    return vector;
#endif
}

/// Bit i is set where lane i of `a` is less than that of `b`. The lanes are 32 bits wide.
template <class V>
HAARVEST_INLINE std::uint32_t lessBits(V a, V b) {
#if HAARVEST_VECTOR_BYTES == 64
    return std::is_same_v<LaneOf<V>, float> ? _mm512_cmp_ps_mask(as<__m512>(a), as<__m512>(b), _CMP_LT_OQ)
                                            : _mm512_cmplt_epi32_mask(as<__m512i>(a), as<__m512i>(b));
#elif HAARVEST_VECTOR_BYTES == 32
    return static_cast<std::uint32_t>(_mm256_movemask_ps(as<__m256>(a < b)));
#elif HAARVEST_X86
    return static_cast<std::uint32_t>(_mm_movemask_ps(as<__m128>(a < b)));
#else
    return sumLanes(as<Sums>(a < b) & Sums{1, 2, 4, 8});
#endif
}

/// `lessBits` of two vectors, one after the other.
template <class V>
HAARVEST_INLINE std::uint32_t lessBits(V lowA, V highA, V lowB, V highB) {
#if HAARVEST_VECTOR_BYTES == 64
    return _mm512_kunpackw(tiled::lessBits(highA, highB), tiled::lessBits(lowA, lowB));
#else
    return tiled::lessBits(lowA, lowB) | tiled::lessBits(highA, highB) << intLanes;
#endif
}

#if HAARVEST_VECTOR_BYTES == 64
/// Byte i has only bit i % 8.
HAARVEST_INLINE __m512i singleBits() {
    return _mm512_set1_epi64(static_cast<long long>(0x8040201008040201));
}

/// `memberBits` of the codes `16 * high + low % 16`.
HAARVEST_INLINE std::uint32_t memberBits(Words high, Words low, const std::array<std::uint32_t, 8>& set) {
    const __m512i table = _mm512_castsi256_si512(as<__m256i>(load<std::uint32_t, 8>(set.data())));
    const __m512i words = _mm512_permutexvar_epi16(as<__m512i>(high), table);
    return _mm512_test_epi16_mask(_mm512_shrdv_epi16(words, words, as<__m512i>(low)), _mm512_set1_epi16(1));
}
#elif HAARVEST_VECTOR_BYTES == 32
/// Byte i has only bit i % 8.
HAARVEST_INLINE __m256i singleBits() {
    return _mm256_set1_epi64x(static_cast<long long>(0x8040201008040201));
}

/// All ones in byte i if bit i is set.
HAARVEST_INLINE Bytes byteMask(std::uint32_t bits) {
    const __m256i spread =
        _mm256_shuffle_epi8(as<__m256i>(splat(bits)), as<__m256i>(tiled::counting<std::uint8_t>() >> 3));
    return as<Bytes>(_mm256_cmpeq_epi8(spread & tiled::singleBits(), tiled::singleBits()));
}

/// `memberBits` of twice as many codes.
HAARVEST_INLINE std::uint32_t memberBits(Bytes codes, const std::array<std::uint32_t, 8>& set) {
    const auto index = as<__m256i>(as<Bytes>(as<Words>(codes) >> 3) & 15);
    const __m256i low = _mm256_broadcastsi128_si256(as<__m128i>(load<std::uint32_t, 4>(&set[0])));
    const __m256i high = _mm256_broadcastsi128_si256(as<__m128i>(load<std::uint32_t, 4>(&set[4])));
    const __m256i found = _mm256_blendv_epi8(_mm256_shuffle_epi8(low, index),
                                             _mm256_shuffle_epi8(high, index), as<__m256i>(codes));
    const __m256i bit = _mm256_shuffle_epi8(tiled::singleBits(), as<__m256i>(codes & 7));
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(found & bit, bit)));
}
#endif

/// Bit i is set where lane i, which is below 256, numbers a bit of `set` that is set.
HAARVEST_INLINE std::uint32_t memberBits(Words codes, const std::array<std::uint32_t, 8>& set) {
#if HAARVEST_VECTOR_BYTES == 64
    return tiled::memberBits(codes >> 4, codes, set);
#elif HAARVEST_VECTOR_BYTES == 32
    const __m128i bytes = _mm_packus_epi16(_mm256_castsi256_si128(as<__m256i>(codes)),
                                           _mm256_extracti128_si256(as<__m256i>(codes), 1));
    return tiled::memberBits(as<Bytes>(_mm256_zextsi128_si256(bytes)), set) & 0xFFFFU;
#elif HAARVEST_NEON
    const uint8x8_t bytes = vmovn_u16(as<uint16x8_t>(codes));
    const uint8x8_t own = vcreate_u8(0x8040201008040201);
    const uint8x8_t found =
        vqtbl2_u8(vld1q_u8_x2(reinterpret_cast<const std::uint8_t*>(set.data())), bytes >> 3);
    return vaddv_u8(vtst_u8(found, vtbl1_u8(own, bytes & 7)) & own);
#else
    std::uint32_t bits = 0;
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < wordLanes; ++i) {
        bits |= (set[codes[i] / 32U] >> codes[i] % 32U & 1U) << i;
    }
    return bits;
#endif
}

/// Adds `amount` to the lanes whose bits are set. Lane 0 has bit `first`, a multiple of the number of lanes.
template <class V>
HAARVEST_INLINE V addWhere(V sums, std::uint32_t bits, std::ptrdiff_t first, V amount) {
#if HAARVEST_VECTOR_BYTES == 64
    static_assert(std::is_same_v<V, Words>);
    return as<V>(
        _mm512_mask_add_epi16(as<__m512i>(sums), bits >> first, as<__m512i>(sums), as<__m512i>(amount)));
#else
    using Lane = std::make_unsigned_t<LaneOf<V>>;
    constexpr std::ptrdiff_t laneBits = 8 * sizeof(Lane);
    Vec<Lane> own{};
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < laneCount<V>; ++i) own[i] = static_cast<Lane>(1U << first % laneBits << i);
    const Vec<Lane> all = splat(static_cast<Lane>(bits >> first / laneBits * laneBits));
    return sums + (as<V>((all & own) == own) & amount);
#endif
}

}  // namespace tiled
