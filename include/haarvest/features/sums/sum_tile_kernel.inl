// Only differences of entries are ever used. So the first rows of a table, and the first and last columns of
// a tilted one, may hold anything: whatever they add to the entries below cancels in a rectangle's sum.

namespace tiled {

template <int Step, std::size_t Rows>
HAARVEST_INLINE void integrateRows(GrayView pixels, int top, const SumLayout layout, std::uint16_t* table) {
    RunningSums<Words, Rows> running{};
    for (std::ptrdiff_t x = 0; x <= pixels.width / Step; x += wordLanes) {
        std::array<Words, Rows> sums;
        std::array<Words, Rows> firsts;
        const std::uint8_t* from = pixels.row(top) + Step * x;
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Rows; ++k, from += pixels.stride) {
            const Words values = Step == 1 ? tiled::loadWords(from) : tiled::settled(as<Words>(load(from)));
            firsts[k] = tiled::byteAt<0>(values);
            sums[k] = Step == 1 ? values : firsts[k] + tiled::byteAt<1>(values);
        }
        running.sumBefore(sums);
        std::uint16_t* row = table + top * layout.rowPitch + x;
        Words even = load(row);
        Words odd = load(row + layout.phasePitch * (Step - 1));
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Rows; ++k) {
            row += layout.rowPitch;
            store(row, even += sums[k]);
            if constexpr (Step == 2) store(row + layout.phasePitch, odd += sums[k] + firsts[k]);
        }
    }
}

/// An entry is the two diagonally above it, less the one two rows above, plus the two pixels between them.
template <int Step>
HAARVEST_INLINE void integrateTiltedRow(GrayView pixels, int y, const SumLayout layout, std::uint16_t* row) {
    const std::uint8_t* upper = pixels.row(y - 1) - 1;
    const std::uint8_t* lower = pixels.row(y) - 1;
    const std::ptrdiff_t odd = layout.phasePitch;
    for (std::ptrdiff_t x = 0; x <= pixels.width / Step; x += wordLanes) {
        const std::uint16_t* above = row + x - layout.rowPitch;
        const std::uint16_t* top = above - layout.rowPitch;
        if constexpr (Step == 1) {
            store(row + x, load(above - 1) + load(above + 1) - load(top) + tiled::loadWords(upper + x) +
                               tiled::loadWords(lower + x));
        } else {
            const auto a = as<Words>(load(upper + 2 * x));
            const auto b = as<Words>(load(lower + 2 * x));
            store(row + x, load(above + odd - 1) + load(above + odd) - load(top) + tiled::byteAt<0>(a) +
                               tiled::byteAt<0>(b));
            store(row + odd + x, load(above) + load(above + 1) - load(top + odd) + tiled::byteAt<1>(a) +
                                     tiled::byteAt<1>(b));
        }
    }
}

template <int Step>
void integrate(const GrayView pixels, const SumLayout layout, bool tilted, std::uint16_t* table) {
    constexpr int together = vectorBytes == 64 ? 4 : 2;
    int y = 0;
    for (; y + together <= pixels.height; y += together)
        tiled::integrateRows<Step, together>(pixels, y, layout, table);
    for (; y < pixels.height; ++y) tiled::integrateRows<Step, 1>(pixels, y, layout, table);
    for (y = 1; tilted && y < pixels.height; ++y)
        tiled::integrateTiltedRow<Step>(pixels, y, layout,
                                        table + (y + 1) * layout.rowPitch + layout.planePitch);
}

inline void integrate(GrayView pixels, const SumLayout& layout, bool tilted, std::uint16_t* table) {
    (layout.step == 1 ? tiled::integrate<1> : tiled::integrate<2>)(pixels, layout, tilted, table);
}

/// The 32-bit values of one vector of windows.
struct WideSums {
    Ints low;
    Ints high;
};

/// The sums of one rectangle in some vectors of windows.
template <class Origin, std::size_t Count>
HAARVEST_INLINE std::array<WideSums, Count> sumStrips(const std::array<Origin, Count>& origins,
                                                      const Strips& strips) {
    std::array<WideSums, Count> sums{};
    std::array<Words, Count> before;
    OffsetPair previous = strips.first.fetch();
    HAARVEST_UNROLL
    for (std::size_t k = 0; k < Count; ++k)
        before[k] = tiled::entriesAt(origins[k] + previous[1]) - tiled::entriesAt(origins[k] + previous[0]);
    OffsetPair cut = strips.second.fetch();
    for (int left = strips.innerCuts;; --left) {
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) {
            const Words after = tiled::entriesAt(origins[k] + cut[1]) - tiled::entriesAt(origins[k] + cut[0]);
            sums[k].low += tiled::widen<0>(after - before[k]);
            sums[k].high += tiled::widen<1>(after - before[k]);
            before[k] = after;
        }
        if (left == 0) return sums;
        previous = std::exchange(cut, left == 1 ? strips.last : previous.movedBy(strips.period));
    }
}

template <class Origin>
HAARVEST_INLINE WideSums sumStrips(Origin origin, const Strips& strips) {
    return tiled::sumStrips(std::array<Origin, 1>{origin}, strips)[0];
}

}  // namespace tiled
