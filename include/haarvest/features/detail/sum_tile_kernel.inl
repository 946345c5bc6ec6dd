// Only differences of entries are ever used. So the first rows of a table, and the first and last columns of
// a tilted one, may hold anything: whatever they add to the entries below cancels in a rectangle's sum.

namespace tiled {

template <int Step>
HAARVEST_INLINE void integrateRow(const std::uint8_t* pixels, std::ptrdiff_t width, const SumLayout layout,
                                  std::uint16_t* row) {
    const std::uint16_t* above = row - layout.rowPitch;
    RunningSum<Words> running{};
    for (std::ptrdiff_t x = 0; x <= width / Step; x += wordLanes) {
        if constexpr (Step == 1) {
            store(row + x, load(above + x) + running.before(tiled::loadWords(pixels + x)));
        } else {
            const auto pairs = as<Words>(load(pixels + 2 * x));
            const Words first = tiled::byteAt<0>(pairs);
            const Words sums = running.before(first + tiled::byteAt<1>(pairs));
            store(row + x, load(above + x) + sums);
            store(row + layout.phasePitch + x, load(above + layout.phasePitch + x) + sums + first);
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
    for (int y = 0; y < pixels.height; ++y) {
        std::uint16_t* row = table + (y + 1) * layout.rowPitch;
        tiled::integrateRow<Step>(pixels.row(y), pixels.width, layout, row);
        if (tilted && y > 0) tiled::integrateTiltedRow<Step>(pixels, y, layout, row + layout.planePitch);
    }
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
template <std::size_t Count>
HAARVEST_INLINE std::array<WideSums, Count> sumStrips(const std::array<const std::uint16_t*, Count>& origins,
                                                      const Strips& strips) {
    std::array<WideSums, Count> sums{};
    std::array<Words, Count> before;
    OffsetPair previous = strips.first.fetch();
    HAARVEST_UNROLL
    for (std::size_t k = 0; k < Count; ++k)
        before[k] = load(origins[k] + previous[1]) - load(origins[k] + previous[0]);
    OffsetPair cut = strips.second.fetch();
    for (int left = strips.innerCuts;; --left) {
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) {
            const Words after = load(origins[k] + cut[1]) - load(origins[k] + cut[0]);
            sums[k].low += tiled::widen<0>(after - before[k]);
            sums[k].high += tiled::widen<1>(after - before[k]);
            before[k] = after;
        }
        if (left == 0) return sums;
        previous = std::exchange(cut, left == 1 ? strips.last : previous.movedBy(strips.period));
    }
}

HAARVEST_INLINE WideSums sumStrips(const std::uint16_t* origin, const Strips& strips) {
    return tiled::sumStrips<1>({origin}, strips)[0];
}

/// Whether any window is live in the vector that starts at `lane`.
HAARVEST_INLINE bool anyLive(WindowRun run, std::ptrdiff_t lane) {
    return (run.live >> lane) << (WindowRun::length - wordLanes) != 0;
}

/// Where a word keeps the bits of the vector of windows that starts at `lane`.
HAARVEST_INLINE std::byte* bitsOf(std::uint32_t* word, std::ptrdiff_t lane) {
    const std::ptrdiff_t place = std::endian::native == std::endian::little ? lane : 32 - wordLanes - lane;
    return reinterpret_cast<std::byte*>(word) + place / 8;
}

/// Writes the bits of one vector of windows, `node` words after `first`.
HAARVEST_INLINE void storeBits(std::byte* first, std::size_t node, std::uint32_t bits) {
    using Part = std::conditional_t<wordLanes == 32, std::uint32_t,
                                    std::conditional_t<wordLanes == 16, std::uint16_t, std::uint8_t>>;
    const auto part = static_cast<Part>(bits);
    std::memcpy(first + node * sizeof bits, &part, sizeof part);
}

}  // namespace tiled
