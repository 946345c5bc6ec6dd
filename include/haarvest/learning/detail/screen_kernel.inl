// Sums of rounded weights on either side of coarse cuts. All are integers, and so the same on every
// processor.

#if HAARVEST_VECTOR_BYTES == 64
using PartialDots = Vec<std::uint32_t>;
inline constexpr std::size_t dotSpan = std::size_t{1} << 40U;
#else
using PartialDots = Vec<std::int16_t>;
/// The bytes of codes that can be summed in 16 bits: 4 vectors x 2 nibbles x 2 samples x 15 x 127.
inline constexpr std::size_t dotSpan = 4 * vectorBytes;
#endif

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
template <std::uint32_t Bits, std::size_t First, std::size_t Last>
inline void cappedSums(const std::uint8_t* codes, const ByteWeights& weights, CappedSums& out) {
    constexpr std::size_t together = vectorBytes == 64 ? 8 : 4;
    constexpr std::size_t caps = Last - First < together ? Last - First + 1 : together;
    constexpr std::uint32_t top = (1U << Bits) - 1;
    const std::size_t bytes = weights.bytes;
    std::array<Vec<std::uint32_t>, 2 * caps> totals{};
    for (std::size_t i = 0; i < bytes;) {
        std::array<PartialDots, 2 * caps> partial{};
        for (const std::size_t end = bytes - i < dotSpan ? bytes : i + dotSpan; i < end; i += vectorBytes) {
            const auto packed = as<Vec<std::uint32_t>>(load(codes + i));
            HAARVEST_UNROLL
            for (std::uint32_t half = 0; half < 2; ++half) {
                const auto code =
                    as<Vec<std::uint8_t>>((packed >> (4 * half + 4 - Bits)) & (top * 0x01010101U));
                const Vec<std::int8_t> weight = load(weights.weights[half] + i);
                const Vec<std::int8_t> pull = load(weights.pulls[half] + i);
                HAARVEST_UNROLL
                for (std::size_t k = 0; k < caps; ++k) {
                    const Vec<std::uint8_t> cap = splat(static_cast<std::uint8_t>(First + k));
                    const Vec<std::uint8_t> capped = First + k == top ? code : select(code < cap, code, cap);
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
    if constexpr (First + caps <= Last) cappedSums<Bits, First + caps, Last>(codes, weights, out);
}

/// The sums over the bins whose pull is less than `slope` times their weight.
inline Tally tallyBelow(const Histogram& bins, float slope) {
    using Halves = Vec<std::int32_t, lanes<std::int64_t>>;
    Halves weights{};
    Halves pulls{};
    for (std::size_t i = 0; i < maxCategories; i += lanes<std::int64_t>) {
        const Vec<std::int64_t> packed = load(&bins[i]);
        const Halves weight = convert<std::int32_t>(packed);
        const Halves pull = convert<std::int32_t>(packed >> 32);
        const Halves below = convert<float>(pull) < convert<float>(weight) * slope;
        weights += weight & below;
        pulls += pull & below;
    }
    return {sumLanes(weights), sumLanes(pulls)};
}
