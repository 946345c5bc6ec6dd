// Sums of rounded weights on either side of coarse cuts. All are integers, and so the same on every
// processor.

using PartialDots = Vec<std::conditional_t<vectorBytes == 64, std::uint32_t, std::int16_t>>;

/// g++ 12 does not see the minimum in a comparison with a constant.
HAARVEST_INLINE Vec<std::uint8_t> minBytes(Vec<std::uint8_t> a, Vec<std::uint8_t> b) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Vec<std::uint8_t>>(_mm512_min_epu8(as<__m512i>(a), as<__m512i>(b)));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Vec<std::uint8_t>>(_mm256_min_epu8(as<__m256i>(a), as<__m256i>(b)));
#elif HAARVEST_X86
    return as<Vec<std::uint8_t>>(_mm_min_epu8(as<__m128i>(a), as<__m128i>(b)));
#else
    return select(a < b, a, b);
#endif
}

HAARVEST_INLINE void prefetch([[maybe_unused]] const std::uint8_t* address) {
#if HAARVEST_GNU_VECTORS
    __builtin_prefetch(address);
#endif
}

/// Adds the products of codes and weights to some lanes of `sums`.
HAARVEST_INLINE PartialDots addDots(PartialDots sums, Vec<std::uint8_t> codes, Vec<std::int8_t> weights) {
#if HAARVEST_VECTOR_BYTES == 64
    // g++ 12 copies the sums to another register and back around the intrinsic.
    __asm__("vpdpbusd {%2, %1, %0|%0, %1, %2}" : "+v"(sums) : "v"(codes), "v"(weights));
    return sums;
#elif HAARVEST_VECTOR_BYTES == 32
    return sums + as<PartialDots>(_mm256_maddubs_epi16(as<__m256i>(codes), as<__m256i>(weights)));
#else
    const auto codePairs = as<PartialDots>(codes);
    const auto lowWeights = as<PartialDots>(as<Vec<std::uint16_t>>(weights) << 8) >> 8;
    return sums + (codePairs & 255) * lowWeights + (codePairs >> 8) * (as<PartialDots>(weights) >> 8);
#endif
}

HAARVEST_INLINE Vec<std::uint32_t> widenDots(PartialDots sums) {
#if HAARVEST_VECTOR_BYTES == 64
    return sums;
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Vec<std::uint32_t>>(_mm256_madd_epi16(as<__m256i>(sums), _mm256_set1_epi16(1)));
#else
    const auto low = as<Vec<std::int32_t>>(as<Vec<std::uint32_t>>(sums) << 16) >> 16;
    return as<Vec<std::uint32_t>>(low + (as<Vec<std::int32_t>>(sums) >> 16));
#endif
}

/// For each cap from `First` to `Last`, the sums of min(code, cap) times the weights, modulo 2^32. A code is
/// the top `Bits` bits of a nibble. Successive caps differ by the weight of the codes that reach the higher
/// one.
/// Meanwhile the codes at `next` are fetched into the cache.
template <std::uint32_t Bits, std::size_t First, std::size_t Last>
inline void cappedSums(const std::uint8_t* codes, const std::uint8_t* next, const ByteWeights& weights,
                       CappedSums& out) {
    constexpr std::size_t together = vectorBytes == 64 ? 8 : 4;
    constexpr std::size_t caps = Last - First < together ? Last - First + 1 : together;
    constexpr std::uint32_t top = (1U << Bits) - 1;
    // Each vector of codes adds four products to a lane, which may have only 16 bits.
    constexpr std::size_t span = 32767 / (4 * Last * 127) * vectorBytes;
    const std::size_t bytes = weights.bytes;
    std::array<Vec<std::uint32_t>, 2 * caps> totals{};
    for (std::size_t i = 0; i < bytes;) {
        std::array<PartialDots, 2 * caps> partial{};
        for (const std::size_t end = vectorBytes == 64 || bytes - i < span ? bytes : i + span; i < end;
             i += vectorBytes) {
            if constexpr (First == 1) prefetch(next + i);
            const auto packed = as<Vec<std::uint32_t>>(load(codes + i));
            HAARVEST_UNROLL
            for (std::uint32_t half = 0; half < 2; ++half) {
                const auto code =
                    as<Vec<std::uint8_t>>((packed >> (4 * half + 4 - Bits)) & (top * 0x01010101U));
                const Vec<std::int8_t> weight = as<Vec<std::int8_t>>(load(weights.planes[half] + i));
                const Vec<std::int8_t> pull = as<Vec<std::int8_t>>(load(weights.planes[2 + half] + i));
                HAARVEST_UNROLL
                for (std::size_t k = 0; k < caps; ++k) {
                    const Vec<std::uint8_t> cap = splat(static_cast<std::uint8_t>(First + k));
                    const Vec<std::uint8_t> capped = First + k == top ? code : minBytes(code, cap);
                    partial[2 * k] = addDots(partial[2 * k], capped, weight);
                    partial[2 * k + 1] = addDots(partial[2 * k + 1], capped, pull);
                }
            }
        }
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < 2 * caps; ++k) totals[k] += widenDots(partial[k]);
    }
    HAARVEST_UNROLL
    for (std::size_t k = 0; k < caps; ++k)
        out[First + k] = {sumLanes(totals[2 * k]), sumLanes(totals[2 * k + 1])};
    if constexpr (First + caps <= Last) cappedSums<Bits, First + caps, Last>(codes, next, weights, out);
}

/// Whether `pickBytes` saves `cappedSums` more than it costs.
inline bool pickingPays(std::size_t picked, std::size_t all) {
    return vectorBytes == 64 ? 4 * picked < 3 * all : 3 * picked < all;
}

/// Copies the bytes whose bits are set, 64 to a mask. It may write up to 64 bytes more. Prefetches `next`.
inline void pickBytes(const std::uint8_t* from, const std::uint8_t* next,
                      std::span<const std::uint64_t> masks, std::uint8_t* to) {
    for (const std::uint64_t mask : masks) {
        prefetch(next);
#if HAARVEST_VECTOR_BYTES == 64
        _mm512_storeu_si512(to, _mm512_maskz_compress_epi8(mask, _mm512_loadu_si512(from)));
        to += _mm_popcnt_u64(mask);
#else
        for (std::uint64_t rest = mask; rest != 0; rest &= rest - 1) *to++ = from[std::countr_zero(rest)];
#endif
        from += 64;
        next += 64;
    }
}
