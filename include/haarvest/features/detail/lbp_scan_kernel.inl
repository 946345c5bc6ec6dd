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
class LbpRows {
public:
    /// Reads the first three rows of corners.
    HAARVEST_INLINE LbpRows(const NarrowLbpTest& test, const std::uint16_t* origin, std::size_t rowPitch)
        : origin_(origin),
          rowPitch_(rowPitch),
          left_(test.columns[0].fetch()),
          right_(test.columns[1].fetch()) {
        descend();
        descend();
        descend();
    }

    /// Reads the next row of corners, which moves the grid down by a cell.
    HAARVEST_INLINE void descend() {
        // Unless they are settled, the compiler loads the middle two twice.
        const std::array<Words, 4> corners = {
            load(origin_ + left_[0]), tiled::settled(load(origin_ + left_[1])),
            tiled::settled(load(origin_ + right_[0])), load(origin_ + right_[1])};
        origin_ += rowPitch_;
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
    const std::uint16_t* origin_;
    std::size_t rowPitch_;
    OffsetPair left_;
    OffsetPair right_;
};

HAARVEST_INLINE void decideLbp(const NarrowLbpTest& test, const std::uint16_t* origin, std::byte* left) {
    const OffsetPair rowPitchAndNode = test.rowPitchAndNode.fetch();
    LbpRows rows(test, origin, rowPitchAndNode[0]);
    rows.descend();
    tiled::storeBits(left, rowPitchAndNode[1], rows.bitsIn(test.subset));
}

HAARVEST_NOINLINE inline void decideLbp(const WideLbpTest& test, const std::uint16_t* origin,
                                        std::byte* left) {
    std::array<Ints, 9> low;
    std::array<Ints, 9> high;
    for (std::size_t i = 0; i < 9; ++i) {
        const WideSums sums = tiled::sumStrips(origin, test.cells[i]);
        low[i] = sums.low;
        high[i] = sums.high;
    }
    const Words codes = tiled::narrow(tiled::lbpCodes(low), tiled::lbpCodes(high));
    tiled::storeBits(left, test.node, tiled::memberBits(codes, test.subset.words));
}

/// Decides a node for a whole column of vectors. Windows that are a cell's height apart share two rows of
/// cells, so each needs one new row of corners, or two if the step passes over a window between them. `left`
/// says for each row of windows where its bits go.
template <int RowsPerWindow>
HAARVEST_NOINLINE void sweepLbp(const NarrowLbpTest& test, const std::uint16_t* origin,
                                const SumLayout& layout, std::ptrdiff_t lane,
                                std::span<std::uint32_t* const> left) {
    const std::size_t rowPitch = test.rowPitchAndNode[0];
    const std::size_t node = test.rowPitchAndNode[1];
    const CategorySet subset = test.subset;
    const auto distance = static_cast<std::size_t>(test.cellHeight * RowsPerWindow / layout.step);
    for (std::size_t first = 0; first < distance && first < left.size(); ++first) {
        LbpRows rows(test, origin + layout.origin(0, static_cast<int>(first)), rowPitch);
        for (std::size_t y = first;;) {
            rows.descend();
            tiled::storeBits(tiled::bitsOf(left[y], lane), node, rows.bitsIn(subset));
            y += distance;
            if (y >= left.size()) break;
            if constexpr (RowsPerWindow == 2) rows.descend();
        }
    }
}

/// Sweeps every column of vectors from the first run's row to the last's, live or not.
inline void sweepLbp(const LbpTests& tests, const std::uint16_t* table, const SumLayout layout, int width,
                     std::span<const WindowRun> runs, std::uint32_t* left) {
    const int top = runs.front().y;
    const std::size_t rows = static_cast<std::size_t>(runs.back().y - top) + 1;
    std::array<std::uint32_t, maxSweptNodes> unwanted;
    std::array<std::array<std::uint32_t*, TileView::maxGrid.height>,
               TileView::maxGrid.width / WindowRun::length>
        words;
    for (int x = 0; x < width; x += WindowRun::length) {
        std::fill_n(words[static_cast<std::size_t>(x) / WindowRun::length].begin(), rows, unwanted.data());
    }
    for (const WindowRun run : runs) {
        words[run.x / std::size_t{WindowRun::length}][static_cast<std::size_t>(run.y - top)] = left;
        left += tests.narrow.size();
    }
    for (int x = 0; x < width; x += wordLanes) {
        const std::uint16_t* origin = table + layout.origin(x, top);
        const std::span column(words[static_cast<std::size_t>(x) / WindowRun::length].data(), rows);
        for (const NarrowLbpTest& test : tests.narrow) {
            if (test.cellHeight % layout.step == 0) {
                tiled::sweepLbp<1>(test, origin, layout, x % WindowRun::length, column);
            } else {
                tiled::sweepLbp<2>(test, origin, layout, x % WindowRun::length, column);
            }
        }
    }
}

inline void decideLbp(const LbpTests& tests, const std::uint16_t* table, const SumLayout layout,
                      std::span<const WindowRun> runs, std::uint32_t* left) {
    const std::size_t nodes = tests.narrow.size() + tests.wide.size();
    for (const WindowRun run : runs) {
        const std::uint16_t* origin = table + layout.origin(run.x, run.y);
        for (std::ptrdiff_t lane = 0; lane < WindowRun::length; lane += wordLanes) {
            if (!tiled::anyLive(run, lane)) continue;
            std::byte* const bits = tiled::bitsOf(left, lane);
            for (const NarrowLbpTest& test : tests.narrow) tiled::decideLbp(test, origin + lane, bits);
            for (const WideLbpTest& test : tests.wide) tiled::decideLbp(test, origin + lane, bits);
        }
        left += nodes;
    }
}

}  // namespace tiled
