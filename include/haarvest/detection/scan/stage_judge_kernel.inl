// In all of these, `left` holds what `Scan::decide` wrote, and `reach` is room for `StageJudge::markReached`.

namespace tiled {

using RunSums = std::array<Ints, WindowRun::length / intLanes>;

#if HAARVEST_VECTOR_BYTES == 64
/// Turns two lists of up to eight nodes' words into their windows' patterns, a byte each. The decisions of
/// eight windows are a square of bits, whose transpose that is.
class PatternReader {
public:
    /// The second list follows the first.
    HAARVEST_INLINE explicit PatternReader(std::size_t nodesInList) {
        const Bytes place = tiled::counting<std::uint8_t>();
        const Bytes node = ~place & 7;
        const auto count = splat(static_cast<std::uint8_t>(nodesInList));
        squares_ = ((place >= 32 ? count : Bytes{}) + node) * 4 + (place >> 3 & 3);
        rows_ = _mm512_cmplt_epu8_mask(as<__m512i>(node), as<__m512i>(count));
    }

    /// Reads no more than `words`.
    HAARVEST_INLINE __m512i operator()(const std::uint32_t* left, std::size_t words) const {
        const __m512i all =
            _mm512_maskz_loadu_epi32(static_cast<__mmask16>(words < 16 ? (1U << words) - 1 : ~0U), left);
        return _mm512_gf2p8affine_epi64_epi8(
            tiled::singleBits(), _mm512_maskz_permutexvar_epi8(rows_, as<__m512i>(squares_), all), 0);
    }

private:
    Bytes squares_;
    __mmask64 rows_;
};
#endif

/// The reached nodes must have been marked.
HAARVEST_INLINE RunSums sumLeaves(const StageJudge& stage, const std::uint32_t* left) {
    RunSums sums{};
#if HAARVEST_VECTOR_BYTES == 64
    const PatternReader read(8);
    const Sums bothLists = tiled::counting<std::uint32_t>() * 0x101U + 0x2000U;
    const std::int32_t* gains = stage.gainsOfFours.data();
    const std::size_t nodes = stage.gains.size();
    for (std::size_t first = 0; first < nodes; first += 16) {
        const __m512i patterns = read(left + first, nodes - first);
        const std::array<Sums, 2> decisions = {
            as<Sums>(_mm512_permutexvar_epi8(as<__m512i>(bothLists), patterns)),
            as<Sums>(_mm512_permutexvar_epi8(as<__m512i>(bothLists + 0x1010U), patterns))};
        HAARVEST_UNROLL
        for (int four = 0; four < 4; ++four, gains += 16) {
            HAARVEST_UNROLL
            for (std::size_t part = 0; part < 2; ++part) {
                sums[part] += as<Ints>(_mm512_permutexvar_epi32(as<__m512i>(decisions[part] >> 4 * four),
                                                                as<__m512i>(load(gains))));
            }
        }
    }
#else
    for (const std::int32_t gain : stage.gains) {
        HAARVEST_UNROLL
        for (std::size_t part = 0; part < sums.size(); ++part) {
            sums[part] =
                tiled::addWhere(sums[part], *left, static_cast<std::ptrdiff_t>(part) * intLanes, splat(gain));
        }
        ++left;
    }
#endif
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
/// `lookUpVerdicts` for an even number of runs.
inline void lookUpPairs(const StageJudge& stage, std::span<const WindowRun> runs, const std::uint32_t* left,
                        std::uint32_t* passed) {
    const std::size_t nodes = stage.gains.size();
    const PatternReader read(nodes);
    const __m512i verdicts =
        _mm512_broadcast_i64x4(as<__m256i>(load<std::uint32_t, 8>(stage.verdicts.words.data())));
    for (std::size_t i = 0; i < runs.size(); i += 2, left += 2 * nodes) {
        const __m512i patterns = read(left, 2 * nodes);
        const std::uint64_t bits =
            _mm512_test_epi8_mask(_mm512_permutexvar_epi8(_mm512_srli_epi16(patterns, 3), verdicts),
                                  _mm512_permutexvar_epi8(patterns, tiled::singleBits()));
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
    for (std::size_t i = 0; !stage.links.empty() && i < runs.size(); ++i)
        stage.markReached(left + i * stage.gains.size(), reach);
    for (const WindowRun run : runs) {
        const RunSums sums = tiled::sumLeaves(stage, left);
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

/// Adds what a run's windows carry to their sums, keeps those, and returns the windows that pass.
HAARVEST_INLINE std::uint32_t carryOn(const Carry& carry, WindowRun run, RunSums sums) {
    const std::ptrdiff_t place = run.y * TileView::maxGrid.width + run.x;
    HAARVEST_UNROLL
    for (std::size_t part = 0; part < sums.size(); ++part) {
        const std::ptrdiff_t at = place + static_cast<std::ptrdiff_t>(part) * intLanes;
        if (carry.before != nullptr)
            sums[part] = as<Ints>(as<Sums>(sums[part]) + as<Sums>(load(carry.before + at)));
        store(carry.after + at, sums[part]);
    }
    return tiled::atLeast(sums, carry.mark) & run.live;
}

/// As `judge`, for a stage that carries a score.
inline void judgeCarried(const StageJudge& stage, const Carry carry, std::span<const WindowRun> runs,
                         std::uint32_t* left, std::uint32_t* reach, std::uint32_t* passed) {
    for (std::size_t i = 0; i < runs.size(); ++i) stage.markReached(left + i * stage.gains.size(), reach);
    for (const WindowRun run : runs) {
        *passed++ = tiled::carryOn(carry, run, tiled::sumLeaves(stage, left));
        left += stage.gains.size();
    }
}

/// The same, from what a `SummingScan` wrote.
inline void judgeSummed(const StageJudge& stage, const Carry carry, std::span<const WindowRun> runs,
                        const std::int16_t* scores, std::uint32_t* passed) {
    const auto factor = static_cast<std::uint32_t>(stage.scale / summedUnit);
    const auto start = static_cast<std::uint32_t>(static_cast<std::int64_t>(stage.ownStart));
    for (const WindowRun run : runs) {
        RunSums sums;
        HAARVEST_UNROLL
        for (std::size_t part = 0; part < sums.size(); part += 2, scores += wordLanes) {
            sums[part] = as<Ints>(as<Sums>(tiled::widen<0>(load(scores))) * factor - start);
            sums[part + 1] = as<Ints>(as<Sums>(tiled::widen<1>(load(scores))) * factor - start);
        }
        *passed++ = tiled::carryOn(carry, run, sums);
    }
}

/// Writes the sums of one run.
inline void sumRun(const StageJudge& stage, std::uint32_t* left, std::uint32_t* reach, std::int32_t* out) {
    stage.markReached(left, reach);
    const RunSums sums = tiled::sumLeaves(stage, left);
    std::memcpy(out, &sums, sizeof sums);
}

}  // namespace tiled
