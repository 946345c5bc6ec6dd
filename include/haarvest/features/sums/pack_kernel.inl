// Packing. The pixels of scattered windows are transposed, two to a lane, and then integrated with all
// windows side by side. That reads half as much as transposing their integrals would.

namespace tiled {

/// The top-left pixels of the windows of one vector.
using Origins = const std::uint8_t* const*;

/// `Pairs` pairs of pixels from each of as many windows as fill a vector: those numbered 0, `Pairs`, and so
/// on.
template <std::size_t Pairs>
HAARVEST_INLINE Words loadPairs(Origins from, std::ptrdiff_t offset) {
    const auto first = load<std::uint8_t, 2 * Pairs>(from[0] + offset);
#if HAARVEST_VECTOR_BYTES == 64
    if constexpr (Pairs == 16) {
        return as<Words>(_mm512_inserti64x4(_mm512_castsi256_si512(as<__m256i>(first)),
                                            as<__m256i>(load<std::uint8_t, 32>(from[16] + offset)), 1));
    } else {
        __m512i all = _mm512_castsi128_si512(as<__m128i>(first));
        all = _mm512_inserti32x4(all, as<__m128i>(load<std::uint8_t, 16>(from[8] + offset)), 1);
        all = _mm512_inserti32x4(all, as<__m128i>(load<std::uint8_t, 16>(from[16] + offset)), 2);
        return as<Words>(_mm512_inserti32x4(all, as<__m128i>(load<std::uint8_t, 16>(from[24] + offset)), 3));
    }
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Words>(
        _mm256_set_m128i(as<__m128i>(load<std::uint8_t, 16>(from[8] + offset)), as<__m128i>(first)));
#else
    return as<Words>(first);
#endif
}

/// Loads eight vectors, and transposes each block of eight lanes.
template <std::size_t Pairs>
HAARVEST_INLINE std::array<Words, 8> transposeBlocks(Origins from, std::ptrdiff_t offset) {
    std::array<Words, 8> rows;
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 8; ++i) rows[i] = tiled::loadPairs<Pairs>(from + i, offset);
    HAARVEST_UNROLL
    for (int round = 0; round < 3; ++round) {
        std::array<Words, 8> next;
        HAARVEST_UNROLL
        for (std::size_t i = 0; i < 4; ++i) {
            next[2 * i] = tiled::shuffle<order::interleaved<0>>(rows[i], rows[i + 4]);
            next[2 * i + 1] = tiled::shuffle<order::interleaved<1>>(rows[i], rows[i + 4]);
        }
        HAARVEST_UNROLL
        for (std::size_t i = 0; i < 8; ++i) rows[i] = next[i];
    }
    return rows;
}

/// Writes one row of a packed table, from left to right.
struct PackedRow {
    static constexpr std::ptrdiff_t next = WindowRun::length;

    Words running;
    std::uint16_t* row;
    const std::uint16_t* above;

    /// Adds up to `Pairs` pairs of pixels, and at most `count`.
    template <std::size_t Pairs>
    HAARVEST_INLINE void append(Origins from, std::ptrdiff_t offset, std::size_t count) {
        const std::array<Words, 8> first = tiled::transposeBlocks<Pairs>(from, offset);
        if constexpr (Pairs == 8) {
            HAARVEST_UNROLL
            for (std::size_t i = 0; i < 8; ++i) {
                if (i == count) return;
                appendPair(first[i]);
            }
        } else {
            const std::array<Words, 8> second = tiled::transposeBlocks<Pairs>(from + 8, offset);
            HAARVEST_UNROLL
            for (std::size_t i = 0; i < 8; ++i)
                appendPair(tiled::shuffle<order::blocks<0>>(first[i], second[i]));
            HAARVEST_UNROLL
            for (std::size_t i = 0; i < 8; ++i) {
                if (i + 8 == count) return;
                appendPair(tiled::shuffle<order::blocks<1>>(first[i], second[i]));
            }
        }
    }

    HAARVEST_INLINE void appendPair(Words pair) {
        const Words half = running + tiled::byteAt<0>(pair);
        running = half + tiled::byteAt<1>(pair);
        store(row + next, load(above + next) + half);
        store(row + 2 * next, load(above + 2 * next) + running);
        row += 2 * next;
        above += 2 * next;
    }
};

/// Not inlined, or the compiler would shuffle all the origins through registers around it.
HAARVEST_NOINLINE inline void packRow(Origins from, std::ptrdiff_t offset, std::size_t pairs,
                                      std::uint16_t* row, const std::uint16_t* above) {
    constexpr std::size_t most = vectorBytes == 64 ? 16 : 8;
    PackedRow writer{Words{}, row, above};
    store(row, load(above));
    for (; pairs > 8; pairs -= pairs < most ? pairs : most, offset += 2 * most)
        writer.append<most>(from, offset, pairs);
    if (pairs > 0) writer.append<8>(from, offset, pairs);
}

/// The recurrence of `integrateTiltedRow`, with the pixels taken from the upright table.
HAARVEST_INLINE void packTiltedRow(const std::uint16_t* upright, int width, const SumLayout layout,
                                   std::uint16_t* row) {
    constexpr std::ptrdiff_t next = WindowRun::length;
    const std::ptrdiff_t up = -layout.rowPitch;
    Words before = load(upright) - load(upright + 2 * up);
    Words aboveLeft = load(row + up);
    Words above = load(row + up + next);
    for (std::ptrdiff_t x = next; x < width * next; x += next) {
        const Words after = load(upright + x) - load(upright + x + 2 * up);
        const Words aboveRight = load(row + x + up + next);
        store(row + x, aboveLeft + aboveRight - load(row + x + 2 * up) + (after - before));
        before = after;
        aboveLeft = above;
        above = aboveRight;
    }
}

inline void packWindows(const TileView view, std::span<const GridPoint> windows, Size size, bool tilted,
                        const SumLayout layout, std::uint16_t* table) {
    std::array<const std::uint8_t*, WindowRun::length> origins;
    for (std::size_t i = 0; i < origins.size(); ++i) {
        const GridPoint window = windows[i < windows.size() ? i : 0];
        origins[i] = view.pixels.row(window.y * view.step) + window.x * view.step;
    }
    const auto pairs = static_cast<std::size_t>(size.width + 1) / 2;
    for (int y = 0; y < size.height; ++y) {
        for (std::ptrdiff_t lane = 0; lane < std::ssize(windows); lane += wordLanes) {
            std::uint16_t* row = table + (y + 1) * layout.rowPitch + lane;
            tiled::packRow(origins.data() + lane, y * view.pixels.stride, pairs, row, row - layout.rowPitch);
            if (tilted && y > 0) tiled::packTiltedRow(row, size.width, layout, row + layout.planePitch);
        }
    }
}

}  // namespace tiled
