namespace tiled {

/// Takes `Count` runs through the nodes together, which share the cost of reading each.
template <std::size_t Count>
HAARVEST_INLINE void decideRuns(std::span<const ChannelTest> tests, const ChannelWindow& origin,
                                const WindowRun* runs, std::uint32_t* left) {
    constexpr std::size_t width = vectorBytes < WindowRun::length ? vectorBytes : WindowRun::length;
    using Run = Vec<std::uint8_t, width>;
    const std::ptrdiff_t stride = origin.lineStride;
    std::array<const std::uint8_t*, Count> starts;
    HAARVEST_UNROLL
    for (std::size_t k = 0; k < Count; ++k)
        starts[k] = origin.first + runs[k].y * CellSquare::planes * stride + runs[k].x;
    for (const ChannelTest test : tests) {
        const std::ptrdiff_t larger = test.larger.line() * stride + test.larger.x;
        const std::ptrdiff_t smaller = test.smaller.line() * stride + test.smaller.x;
        const Run most = Run{} + test.most;
        const Run counted = Run{} + test.counted;
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) {
            std::uint32_t bits = test.flip;
            HAARVEST_UNROLL
            for (std::size_t lane = 0; lane < WindowRun::length; lane += width) {
                const Run lead =
                    tiled::excess(load<std::uint8_t, width>(starts[k] + larger + lane),
                                  load<std::uint8_t, width>(starts[k] + smaller + lane) & counted);
                bits ^= tiled::zeroBits(tiled::excess(lead, most)) << lane;
            }
            left[k * tests.size()] = bits;
        }
        ++left;
    }
}

inline void decideChannels(std::span<const ChannelTest> tests, const ChannelWindow& origin,
                           std::span<const WindowRun> runs, std::uint32_t* left) {
    constexpr std::size_t together = 4;
    std::size_t run = 0;
    for (; run + together <= runs.size(); run += together)
        tiled::decideRuns<together>(tests, origin, &runs[run], left + run * tests.size());
    for (; run < runs.size(); ++run)
        tiled::decideRuns<1>(tests, origin, &runs[run], left + run * tests.size());
}

}  // namespace tiled
