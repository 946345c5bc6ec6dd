// In all of these, `left` holds what `Scan::decide` wrote, and `reach` is room for `StageJudge::markReached`.

namespace tiled {

using RunSums = std::array<Ints, WindowRun::length / intLanes>;

HAARVEST_INLINE RunSums sumLeaves(const StageJudge& stage, std::uint32_t* left, std::uint32_t* reach) {
    stage.markReached(left, reach);
    RunSums sums{};
    for (const std::int32_t gain : stage.gains) {
        HAARVEST_UNROLL
        for (std::size_t part = 0; part < sums.size(); ++part) {
            sums[part] =
                tiled::addWhere(sums[part], *left, static_cast<std::ptrdiff_t>(part) * intLanes, splat(gain));
        }
        ++left;
    }
    return sums;
}

HAARVEST_INLINE std::uint32_t atLeast(const RunSums& sums, std::int32_t bound) {
    std::uint32_t below = 0;
    HAARVEST_UNROLL
    for (std::size_t part = 0; part < sums.size(); part += 2) {
        below |= tiled::lessBits(sums[part], sums[part + 1], splat(bound), splat(bound)) << part * intLanes;
    }
    return ~below;
}

template <std::size_t Nodes>
void lookUpVerdicts(const StageJudge& stage, std::span<const WindowRun> runs, const std::uint32_t* left,
                    std::uint32_t* passed) {
    if constexpr (Nodes > 0) {
        if (stage.gains.size() < Nodes) return tiled::lookUpVerdicts<Nodes - 1>(stage, runs, left, passed);
    }
    const CategorySet verdicts = stage.verdicts;
    for (const WindowRun run : runs) {
#if HAARVEST_VECTOR_BYTES == 32
        Bytes patterns{};
        HAARVEST_UNROLL
        for (std::size_t node = Nodes; node != 0; --node)
            patterns += patterns - tiled::byteMask(left[node - 1]);
        const std::uint32_t bits = tiled::memberBits(patterns, verdicts.words);
#else
        std::uint32_t bits = 0;
        HAARVEST_UNROLL
        for (std::ptrdiff_t lane = 0; lane < WindowRun::length; lane += wordLanes) {
            Words patterns{};
            HAARVEST_UNROLL
            for (std::size_t node = 0; node != Nodes; ++node) {
                patterns = tiled::addWhere(patterns, left[node], lane,
                                           splat(static_cast<std::uint16_t>(1U << node)));
            }
            bits |= tiled::memberBits(patterns, verdicts.words) << lane;
        }
#endif
        *passed++ = bits & run.live;
        left += Nodes;
    }
}

#if HAARVEST_VECTOR_BYTES == 64
/// `lookUpVerdicts` for an even number of runs. The decisions for eight windows are a square of bits, whose
/// transpose is their patterns.
inline void lookUpPairs(const StageJudge& stage, std::span<const WindowRun> runs, const std::uint32_t* left,
                        std::uint32_t* passed) {
    const std::size_t nodes = stage.gains.size();
    const Bytes place = tiled::counting<std::uint8_t>();
    const Bytes node = ~place & 7;
    const auto count = splat(static_cast<std::uint8_t>(nodes));
    const auto squares = as<__m512i>(((place >= 32 ? count : Bytes{}) + node) * 4 + (place >> 3 & 3));
    const __mmask64 rows = _mm512_cmplt_epu8_mask(as<__m512i>(node), as<__m512i>(count));
    const auto words = static_cast<__mmask16>((1U << 2 * nodes) - 1);
    const __m512i singleBits = _mm512_set1_epi64(static_cast<long long>(0x8040201008040201));
    const __m512i verdicts =
        _mm512_broadcast_i64x4(as<__m256i>(load<std::uint32_t, 8>(stage.verdicts.words.data())));
    for (std::size_t i = 0; i < runs.size(); i += 2, left += 2 * nodes) {
        const __m512i patterns = _mm512_gf2p8affine_epi64_epi8(
            singleBits, _mm512_maskz_permutexvar_epi8(rows, squares, _mm512_maskz_loadu_epi32(words, left)),
            0);
        const std::uint64_t bits =
            _mm512_test_epi8_mask(_mm512_permutexvar_epi8(_mm512_srli_epi16(patterns, 3), verdicts),
                                  _mm512_permutexvar_epi8(patterns, singleBits));
        passed[i] = static_cast<std::uint32_t>(bits) & runs[i].live;
        passed[i + 1] = static_cast<std::uint32_t>(bits >> 32U) & runs[i + 1].live;
    }
}
#endif

/// Writes, for each run, its live windows that pass.
inline void judge(const StageJudge& stage, std::span<const WindowRun> runs, std::uint32_t* left,
                  std::uint32_t* reach, std::uint32_t* passed) {
    if (stage.isTabled()) {
        const std::size_t paired = vectorBytes == 64 ? runs.size() / 2 * 2 : 0;
#if HAARVEST_VECTOR_BYTES == 64
        if (paired > 0) tiled::lookUpPairs(stage, runs.first(paired), left, passed);
#endif
        return tiled::lookUpVerdicts<StageJudge::tabledNodes>(
            stage, runs.subspan(paired), left + paired * stage.gains.size(), passed + paired);
    }
    for (const WindowRun run : runs) {
        const RunSums sums = tiled::sumLeaves(stage, left, reach);
        std::uint32_t possible = tiled::atLeast(sums, stage.mayPass) & run.live;
        for (std::uint32_t unsure = possible & ~tiled::atLeast(sums, stage.mustPass); unsure != 0;
             unsure &= unsure - 1) {
            const int lane = std::countr_zero(unsure);
            if (!stage.exact.passes(Decisions{left, lane})) possible &= ~(1U << lane);
        }
        *passed++ = possible;
        left += stage.gains.size();
    }
}

/// Writes the sums of one run.
inline void sumRun(const StageJudge& stage, std::uint32_t* left, std::uint32_t* reach, std::int32_t* out) {
    const RunSums sums = tiled::sumLeaves(stage, left, reach);
    std::memcpy(out, &sums, sizeof sums);
}

}  // namespace tiled
