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

/// Writes, for each run, its live windows that pass.
inline void judge(const StageJudge& stage, std::span<const WindowRun> runs, std::uint32_t* left,
                  std::uint32_t* reach, std::uint32_t* passed) {
    if (stage.isTabled()) return tiled::lookUpVerdicts<StageJudge::tabledNodes>(stage, runs, left, passed);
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
