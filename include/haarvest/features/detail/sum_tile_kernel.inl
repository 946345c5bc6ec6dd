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

/// Eight entries from each of `from[0]`, `from[8]` and so on, as many as fill a vector.
HAARVEST_INLINE Words loadBlocks(const std::uint16_t* const* from, std::ptrdiff_t offset) {
#if HAARVEST_VECTOR_BYTES == 64
    __m512i blocks = _mm512_castsi128_si512(as<__m128i>(load<std::uint16_t, 8>(from[0] + offset)));
    blocks = _mm512_inserti32x4(blocks, as<__m128i>(load<std::uint16_t, 8>(from[8] + offset)), 1);
    blocks = _mm512_inserti32x4(blocks, as<__m128i>(load<std::uint16_t, 8>(from[16] + offset)), 2);
    return as<Words>(_mm512_inserti32x4(blocks, as<__m128i>(load<std::uint16_t, 8>(from[24] + offset)), 3));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Words>(_mm256_set_m128i(as<__m128i>(load<std::uint16_t, 8>(from[8] + offset)),
                                      as<__m128i>(load<std::uint16_t, 8>(from[0] + offset))));
#else
    return load(from[0] + offset);
#endif
}

/// Writes eight vectors, `pitch` apart. Lane i of vector k is entry `offset + k` of window i.
HAARVEST_INLINE void transposeBlock(const std::uint16_t* const* windows, std::ptrdiff_t offset,
                                    std::uint16_t* out, std::ptrdiff_t pitch) {
    std::array<Words, 8> rows;
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 8; ++i) rows[i] = tiled::loadBlocks(windows + i, offset);
    HAARVEST_UNROLL
    for (int round = 0; round < 3; ++round) {
        const std::array<Words, 8> old = rows;
        HAARVEST_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
            rows[2 * i] = tiled::shuffle<order::interleaved<0>>(old[i], old[i + 4]);
            rows[2 * i + 1] = tiled::shuffle<order::interleaved<1>>(old[i], old[i + 4]);
        }
    }
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 8; ++i, out += pitch) store(out, rows[i]);
}

/// Transposes the windows' entries, so that each corner of them all is one aligned run. A line is a row of
/// one plane; what is written past its end is overwritten by the next.
inline void packWindows(const std::uint16_t* table, const SumLayout layout,
                        std::span<const GridPoint> windows, int columns, int lines, int planes,
                        std::uint16_t* packed) {
    constexpr std::ptrdiff_t run = WindowRun::length;
    std::array<const std::uint16_t*, run> origins;
    for (std::size_t i = 0; i < origins.size(); ++i) {
        const GridPoint window = windows[i < windows.size() ? i : 0];
        origins[i] = table + layout.origin(window.x, window.y);
    }
    const int step = layout.step;
    for (std::ptrdiff_t lane = 0; lane < std::ssize(windows); lane += wordLanes) {
        for (int line = 0; line < lines; ++line) {
            for (int phase = 0; phase < step; ++phase) {
                std::ptrdiff_t offset = (line >> (planes - 1)) * layout.rowPitch +
                                        (line & (planes - 1)) * layout.planePitch + phase * layout.phasePitch;
                for (int x = phase; x < columns; x += 8 * step, offset += 8) {
                    tiled::transposeBlock(origins.data() + lane, offset,
                                          packed + (line * columns + x) * run + lane, step * run);
                }
            }
        }
    }
}

/// The 32-bit values of one vector of windows.
struct WideSums {
    Ints low;
    Ints high;
};

HAARVEST_INLINE Words acrossCut(const std::uint16_t* origin, Strips::Cut cut) {
    return load(origin + cut[1]) - load(origin + cut[0]);
}

HAARVEST_INLINE WideSums sumStrips(const std::uint16_t* origin, const Strips& strips) {
    WideSums sums{};
    Words before = tiled::acrossCut(origin, strips.first);
    Strips::Cut next = strips.second;
    Strips::Cut previous = strips.first;
    for (int i = 0; i < strips.innerCuts; ++i) {
        const Words after = tiled::acrossCut(origin, next);
        sums = {sums.low + tiled::widen<0>(after - before), sums.high + tiled::widen<1>(after - before)};
        before = after;
        previous = std::exchange(next, {previous[0] + strips.period, previous[1] + strips.period});
    }
    const Words rest = tiled::acrossCut(origin, strips.last) - before;
    return {sums.low + tiled::widen<0>(rest), sums.high + tiled::widen<1>(rest)};
}

/// Whether any window is live in the vector that starts at `lane`.
HAARVEST_INLINE bool anyLive(WindowRun run, std::ptrdiff_t lane) {
    return (run.live >> lane) << (WindowRun::length - wordLanes) != 0;
}

/// Writes the bits of the vector of windows that starts at `lane`, and leaves the others.
HAARVEST_INLINE void storeBits(std::uint32_t* mask, std::ptrdiff_t lane, std::uint32_t bits) {
    using Part = std::conditional_t<wordLanes == 32, std::uint32_t,
                                    std::conditional_t<wordLanes == 16, std::uint16_t, std::uint8_t>>;
    const auto part = static_cast<Part>(bits);
    const std::ptrdiff_t place = std::endian::native == std::endian::little ? lane : 32 - wordLanes - lane;
    std::memcpy(reinterpret_cast<char*>(mask) + place / 8, &part, sizeof part);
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

}  // namespace tiled
