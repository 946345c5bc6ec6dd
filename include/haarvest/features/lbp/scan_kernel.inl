namespace tiled {

template <class V>
HAARVEST_INLINE V cellAt(const std::array<V, 9>& cells, GridCell at) {
    return cells[static_cast<unsigned>(3 * at.row + at.column)];
}

/// The codes of cell sums that are in reading order.
template <class V>
HAARVEST_INLINE V lbpCodes(const std::array<V, 9>& cells) {
    V codes{};
    HAARVEST_UNROLL
    for (const GridCell at : lbpRing) codes = codes + codes - as<V>(tiled::cellAt(cells, at) >= cells[4]);
    return codes;
}

#if HAARVEST_VECTOR_BYTES == 32
/// A rounded mean with a mask shifts its bit in from the top.
HAARVEST_INLINE Words lbpCodes(const std::array<Words, 9>& cells) {
    __m256i codes = _mm256_setzero_si256();
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 8; ++i)
        codes = _mm256_avg_epu16(codes, as<__m256i>(tiled::cellAt(cells, lbpRing[7 - i]) >= cells[4]));
    return as<Words>(codes) >> 8;
}
#endif

/// Bit i is set where the code of lane i is in `subset`.
HAARVEST_INLINE std::uint32_t lbpBits(const std::array<Words, 9>& cells, const CategorySet& subset) {
#if HAARVEST_VECTOR_BYTES == 64
    // Mask registers are slow. The top bit of the rounded mean of `cell` and `~centre` is their comparison.
    std::array<Words, 2> nibbles{};
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 8; ++i) {
        const __m512i mean =
            _mm512_avg_epu16(as<__m512i>(tiled::cellAt(cells, lbpRing[i])), as<__m512i>(~cells[4]));
        nibbles[i / 4] = as<Words>(_mm512_shldi_epi16(as<__m512i>(nibbles[i / 4]), mean, 1));
    }
    return tiled::memberBits(nibbles[0], nibbles[1], subset.words);
#else
    return tiled::memberBits(tiled::lbpCodes(cells), subset.words);
#endif
}

/// The cells of one node in one vector of windows, taken a row of corners at a time.
template <class Origin>
class LbpRows {
public:
    LbpRows() = default;

    HAARVEST_INLINE LbpRows(Origin origin, LbpCorners corners) : origin_(origin), corners_(corners) {}

    /// Reads the next row of corners, which moves the grid down by a cell.
    HAARVEST_INLINE void descend() {
        // Unless they are settled, the compiler loads the middle two twice.
        const std::array<Words, 4> corners = {tiled::entriesAt(origin_ + corners_.column(0)),
                                              tiled::settled(tiled::entriesAt(origin_ + corners_.column(1))),
                                              tiled::settled(tiled::entriesAt(origin_ + corners_.column(2))),
                                              tiled::entriesAt(origin_ + corners_.column(3))};
        origin_ = origin_ + corners_.rowPitch();
        HAARVEST_UNROLL
        for (std::size_t column = 0; column < 3; ++column) {
            const Words span = tiled::settled(corners[column + 1] - corners[column]);
            cells_[column] = cells_[column + 3];
            cells_[column + 3] = cells_[column + 6];
            cells_[column + 6] = span - spans_[column];
            spans_[column] = span;
        }
    }

    [[nodiscard]] HAARVEST_INLINE std::uint32_t bitsIn(const CategorySet& subset) const {
        return tiled::lbpBits(cells_, subset);
    }

private:
    std::array<Words, 9> cells_{};
    std::array<Words, 3> spans_{};
    Origin origin_{};
    LbpCorners corners_;
};

template <class Origin>
HAARVEST_NOINLINE std::uint32_t wideLbpBits(const WideLbpTest& test, Origin origin) {
    std::array<Ints, 9> low;
    std::array<Ints, 9> high;
    for (std::size_t i = 0; i < 9; ++i) {
        const WideSums sums = tiled::sumStrips(origin, test.cells[i]);
        low[i] = sums.low;
        high[i] = sums.high;
    }
    const Words codes = tiled::narrow(tiled::lbpCodes(low), tiled::lbpCodes(high));
    return tiled::memberBits(codes, test.subset.words);
}

/// For `decideVectors`.
struct LbpKernel {
    /// As many as the registers hold.
    static constexpr std::size_t together = vectorBytes == 64 ? 2 : 1;

    template <class Member, std::size_t Count>
    HAARVEST_NOINLINE void decide(const StagePlaces& places, std::span<const WindowVector> vectors) const {
        const std::span<const NarrowLbpTest> narrow = tests.narrow;
        for (auto next = vectors.begin(); next != vectors.end();) {
            std::array<Member, Count> group;
            HAARVEST_UNROLL
            for (Member& member : group) {
                std::array<WindowVector, Member::parts> parts;
                HAARVEST_UNROLL
                for (WindowVector& part : parts) part = next++->fetch();
                member.assign(places, parts);
            }
            for (std::size_t node = 0; const NarrowLbpTest& test : narrow) {
                const LbpCorners corners = test.corners.fetch();
                std::array<LbpRows<typename Member::Origin>, Count> rows;
                HAARVEST_UNROLL
                for (std::size_t k = 0; k < Count; ++k) rows[k] = {group[k].origin + corners.top(), corners};
                HAARVEST_UNROLL
                for (std::size_t i = 0; i < 4 * Count; ++i) rows[i % Count].descend();
                HAARVEST_UNROLL
                for (std::size_t k = 0; k < Count; ++k) group[k].write(node, rows[k].bitsIn(test.subset));
                ++node;
            }
            for (const WideLbpTest& test : tests.wide) {
                HAARVEST_UNROLL
                for (std::size_t k = 0; k < Count; ++k)
                    group[k].write(test.node, tiled::wideLbpBits(test, group[k].origin));
            }
        }
    }

    const LbpTests& tests;
};

inline void decideLbp(const LbpTests& tests, const std::uint16_t* table, const SumLayout& layout,
                      std::span<const WindowRun> runs, std::uint32_t* left) {
    tiled::decideVectors(
        LbpKernel{tests},
        {table, static_cast<std::size_t>(layout.origin(0, 1)), reinterpret_cast<std::byte*>(left)},
        tests.narrow.size(), runs);
}

/// Whole rows of runs, with some words for each.
struct SweptArea {
    const std::uint16_t* origin;
    std::ptrdiff_t rowPitch;  ///< from one row of windows to the next
    std::ptrdiff_t width;     ///< in windows
    std::ptrdiff_t height;
    std::ptrdiff_t wordsPerRun;
    std::ptrdiff_t wordsPerRow;
};

/// Decides a node down each column of vectors. Windows that are `distance` rows apart share two rows of
/// cells, so each needs one new row of corners, or two if the step passes over a window between them.
template <int RowsPerWindow>
HAARVEST_NOINLINE void sweepNode(const NarrowLbpTest& test, const SweptArea area, std::ptrdiff_t distance,
                                 std::uint32_t* left) {
    const CategorySet subset = test.subset;
    const LbpCorners corners = test.corners;
    const std::ptrdiff_t advance = distance * area.wordsPerRow;
    const std::ptrdiff_t end = area.height * area.wordsPerRow;
    for (std::ptrdiff_t y = 0; y < distance && y < area.height; ++y) {
        for (std::ptrdiff_t x = 0; x < area.width; x += wordLanes) {
            LbpRows<const std::uint16_t*> rows(area.origin + corners.top() + y * area.rowPitch + x, corners);
            HAARVEST_UNROLL
            for (int i = RowsPerWindow; i < 4; ++i) rows.descend();
            std::byte* const bits =
                reinterpret_cast<std::byte*>(left + x / WindowRun::length * area.wordsPerRun) +
                tiled::byteOf(x % WindowRun::length);
            for (std::ptrdiff_t word = y * area.wordsPerRow; word < end;) {
                // Three times over, the cells come back to their registers.
                HAARVEST_UNROLL
                for (int turn = 0; turn < 3 && word < end; ++turn, word += advance) {
                    HAARVEST_UNROLL
                    for (int i = 0; i < RowsPerWindow; ++i) rows.descend();
                    tiled::storeBits(bits, static_cast<std::size_t>(word), rows.bitsIn(subset));
                }
            }
        }
    }
}

HAARVEST_INLINE void sweepLbp(std::span<const NarrowLbpTest> tests, const SweptArea& area, int step,
                              std::uint32_t* left) {
    for (const NarrowLbpTest& test : tests) {
        const int distance = test.rowsApart(step);
        (distance * step == test.cellHeight ? tiled::sweepNode<1> : tiled::sweepNode<2>)(test, area, distance,
                                                                                         left++);
    }
}

/// Sweeps every column of vectors from the first run's row to the last's, live or not. Looking up where each
/// result goes would cost a third more, so they are written in a grid and the wanted ones copied out.
inline void sweepLbp(const LbpTests& tests, const std::uint16_t* table, const SumLayout layout, int width,
                     std::span<const WindowRun> runs, std::uint32_t* left) {
    const int top = runs.front().y;
    const std::ptrdiff_t columns = detail::ceilDiv(width, WindowRun::length);
    const std::ptrdiff_t nodes = std::ssize(tests.narrow);
    SweptArea area{table + layout.origin(0, top),
                   layout.origin(0, 1),
                   width,
                   runs.back().y - top + 1,
                   nodes,
                   columns * nodes};
    if (std::ssize(runs) == columns * area.height)
        return tiled::sweepLbp(tests.narrow, area, layout.step, left);

    constexpr std::ptrdiff_t most = 8;
    alignas(vectorBytes) std::array<std::uint32_t, most * TileView::maxGrid.area() / WindowRun::length> grid;
    area.wordsPerRun = most;
    area.wordsPerRow = columns * most;
    const std::ptrdiff_t end = std::ssize(runs) * nodes;
    // The last nodes go first, as their copies may spill into the words of those before them.
    for (std::ptrdiff_t first = (nodes - 1) / most * most; first >= 0; first -= most) {
        const auto count = static_cast<std::size_t>(nodes - first < most ? nodes - first : most);
        tiled::sweepLbp({tests.narrow.data() + first, count}, area, layout.step, grid.data());
        for (std::ptrdiff_t to = first; const WindowRun run : runs) {
            const std::uint32_t* from =
                grid.data() + ((run.y - top) * columns + run.x / WindowRun::length) * most;
            if (to + most <= end) {
                std::memcpy(left + to, from, most * sizeof *left);
            } else {
                std::memcpy(left + to, from, count * sizeof *left);
            }
            to += nodes;
        }
    }
}

}  // namespace tiled
