namespace tiled {

/// A vector has a byte for each of this many neighbouring windows.
inline constexpr std::size_t stretchLanes = vectorBytes < WindowRun::length ? vectorBytes : WindowRun::length;
using Stretch = Vec<std::uint8_t, stretchLanes>;

/// A test, made ready for many stretches of one tile.
struct StretchTest {
    std::ptrdiff_t larger;
    std::ptrdiff_t smaller;
    Stretch counted;
    Stretch most;

    HAARVEST_INLINE StretchTest(const ChannelTest& test, std::ptrdiff_t stride)
        : larger(test.larger.line * stride + test.larger.x),
          smaller(test.smaller.line * stride + test.smaller.x),
          counted(Stretch{} + test.counted),
          most(Stretch{} + test.most) {}

    /// 0 where it holds.
    HAARVEST_INLINE Stretch operator()(const std::uint8_t* first) const {
        const Stretch lead = tiled::excess(load<std::uint8_t, stretchLanes>(first + larger),
                                           load<std::uint8_t, stretchLanes>(first + smaller) & counted);
        return tiled::excess(lead, most);
    }
};

HAARVEST_INLINE const std::uint8_t* startOf(WindowRun run, const ChannelWindow& origin) {
    return origin.first + run.y * CellSquare::planes * origin.lineStride + run.x;
}

inline void decideChannels(std::span<const ChannelTest> tests, const ChannelWindow& origin,
                           std::span<const WindowRun> runs, std::uint32_t* left) {
    for (const WindowRun run : runs) {
        const std::uint8_t* const first = tiled::startOf(run, origin);
        for (const ChannelTest& test : tests) {
            const StretchTest ready(test, origin.lineStride);
            std::uint32_t bits = test.flip;
            HAARVEST_UNROLL
            for (std::size_t lane = 0; lane < WindowRun::length; lane += stretchLanes)
                bits ^= tiled::zeroBits(ready(first + lane)) << lane;
            *left++ = bits;
        }
    }
}

/// Takes `Count` runs through the trees together, which share the cost of reading each.
template <std::size_t Count>
HAARVEST_INLINE void sumRuns(std::span<const SmallTree> trees, const ChannelWindow& origin,
                             const WindowRun* runs, std::int16_t* scores) {
    constexpr std::size_t perRun = WindowRun::length / stretchLanes;
    constexpr std::size_t stretches = Count * perRun;
    std::array<const std::uint8_t*, stretches> starts;
    std::array<std::array<Words, stretchLanes / wordLanes>, stretches> sums;
    HAARVEST_UNROLL
    for (std::size_t k = 0; k < stretches; ++k) {
        starts[k] = tiled::startOf(runs[k / perRun], origin) + k % perRun * stretchLanes;
        sums[k] = {};
    }
    const std::ptrdiff_t stride = origin.lineStride;
    for (const SmallTree& tree : trees) {
        const StretchTest root(tree.tests[0], stride);
        const StretchTest first(tree.tests[1], stride);
        const StretchTest second(tree.tests[2], stride);
        std::array<Stretch, 4> leaves;
        HAARVEST_UNROLL
        for (std::size_t i = 0; i < 4; ++i) leaves[i] = Stretch{} + tree.leaves[i];
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < stretches; ++k) {
            tiled::addWidened(select(root(starts[k]) == Stretch{},
                                     select(first(starts[k]) == Stretch{}, leaves[0], leaves[1]),
                                     select(second(starts[k]) == Stretch{}, leaves[2], leaves[3])),
                              sums[k]);
        }
    }
    HAARVEST_UNROLL
    for (std::size_t k = 0; k < stretches; ++k) {
        const auto stretch = sums[k];
        std::memcpy(scores + k * stretchLanes, &stretch, sizeof stretch);
    }
}

inline void sumChannels(std::span<const SmallTree> trees, const ChannelWindow& origin,
                        std::span<const WindowRun> runs, std::int16_t* scores) {
    constexpr std::size_t together = vectorBytes == 16 ? 2 : 4;
    std::size_t run = 0;
    for (; run + together <= runs.size(); run += together)
        tiled::sumRuns<together>(trees, origin, &runs[run], scores + run * WindowRun::length);
    for (; run < runs.size(); ++run)
        tiled::sumRuns<1>(trees, origin, &runs[run], scores + run * WindowRun::length);
}

}  // namespace tiled
