namespace tiled {

// Until the largest squares are made, their planes hold the plain gradients and a line of their sums.
inline constexpr int firstGradient = 3;
inline constexpr int gradientPlanes = 5;
inline constexpr int plainGradients = 2 * CellSquare::channels;
inline constexpr int columnSums = plainGradients + gradientPlanes;

struct Gradients {
    Bytes across;  ///< the size of the horizontal part
    Bytes down;
    Bytes rising;  ///< all ones where the two parts differ in sign
};

HAARVEST_INLINE Gradients gradientsAt(const std::uint8_t* pixels, std::ptrdiff_t stride) {
    const Bytes left = load(pixels - 1);
    const Bytes right = load(pixels + 1);
    const Bytes above = load(pixels - stride);
    const Bytes below = load(pixels + stride);
    const Bytes rightward = tiled::excess(right, left);
    const Bytes downward = tiled::excess(below, above);
    return {rightward | tiled::excess(left, right), downward | tiled::excess(above, below),
            as<Bytes>(rightward == Bytes{}) ^ as<Bytes>(downward == Bytes{})};
}

/// Adds a row's gradients to its cells. Each is that of the plane in which it is steepest, where colours
/// count double, and is split between the nearest axis and the nearest diagonal.
HAARVEST_INLINE void addGradients(const std::uint8_t* luma, std::ptrdiff_t stride, std::ptrdiff_t planeStride,
                                  std::array<Words, 4>& sums) {
    Gradients best = tiled::gradientsAt(luma, stride);
    HAARVEST_UNROLL
    for (int plane = 1; plane < ColorView::planes; ++plane) {
        const Gradients color = tiled::gradientsAt(luma + plane * planeStride, stride);
        const Bytes across = ~tiled::excess(~color.across, color.across);
        const Bytes down = ~tiled::excess(~color.down, color.down);
        const auto stays =
            tiled::excess(tiled::average(across, down), tiled::average(best.across, best.down)) == Bytes{};
        best = {select(stays, best.across, across), select(stays, best.down, down),
                select(stays, best.rising, color.rising)};
    }
    const Bytes onlyAcross = tiled::excess(best.across, best.down);
    const Bytes both = best.across - onlyAcross;
    sums[0] += tiled::pairSums(onlyAcross);
    sums[1] += tiled::pairSums(both & ~best.rising);
    sums[2] += tiled::pairSums(best.down - both);
    sums[3] += tiled::pairSums(both & best.rising);
}

HAARVEST_INLINE void sumCells(const ColorView& image, const CellGrid& grid, int y) {
    const std::ptrdiff_t stride = image.first.stride;
    const std::ptrdiff_t planeStride = image.planeStride;
    const std::ptrdiff_t lineStride = grid.stride;
    const std::uint8_t* from = image.first.row(2 * y + 1) + 1;
    std::uint8_t* to = grid.line(y, 0);
    for (const std::uint8_t* const end = to + grid.cells.width; to < end;
         to += wordLanes, from += byteLanes) {
        HAARVEST_UNROLL
        for (int plane = 0; plane < ColorView::planes; ++plane)
            tiled::storeCapped(to + plane * lineStride,
                               tiled::squareMeans(from + plane * planeStride, stride));
        std::array<Words, 4> sums{};
        tiled::addGradients(from, stride, planeStride, sums);
        tiled::addGradients(from + stride, stride, planeStride, sums);
        Words total{};
        HAARVEST_UNROLL
        for (int direction = 0; direction < 4; ++direction) {
            // A diagonal is about one and a half times as long as its sides.
            const Words sum = sums[static_cast<std::size_t>(direction)];
            const Words length = (direction % 2 == 1 ? sum + (sum >> 1) : sum) >> 1;
            tiled::storeCapped(to + (plainGradients + 1 + direction) * lineStride, length);
            total += length;
        }
        tiled::storeCapped(to + plainGradients * lineStride, total);
    }
}

/// The quotients rounded down, which single precision gets right for numbers of 16 bits.
HAARVEST_INLINE Ints shareOfAll(Ints sums) {
    return convert<std::int32_t>(splat(65535.0F) / convert<float>(sums));
}

/// The first and the last `reach` cells of the row get values that mean nothing.
HAARVEST_INLINE void normalizeCells(const CellGrid& grid, int y) {
    constexpr int reach = CellGrid::reach;
    const std::ptrdiff_t lineStride = grid.stride;
    const std::ptrdiff_t width = grid.cells.width;
    const std::uint8_t* const plain = grid.line(y, plainGradients);
    auto* const columns = reinterpret_cast<std::uint16_t*>(grid.line(y, columnSums));
    for (std::ptrdiff_t x = 0; x < width; x += wordLanes) {
        Words sum{};
        HAARVEST_UNROLL
        for (int row = -reach; row <= reach; ++row)
            sum += tiled::loadWords(plain + row * CellSquare::planes * lineStride + x);
        store(columns + x, sum);
    }
    std::uint8_t* const out = grid.line(y, firstGradient);
    for (std::ptrdiff_t x = 0; x < width; x += wordLanes) {
        Words sum{};
        HAARVEST_UNROLL
        for (int column = -reach; column <= reach; ++column) sum += load(columns + x + column);
        sum = (sum & 0x7FFF) + CellGrid::damping;
        const Words gain =
            tiled::narrow(tiled::shareOfAll(tiled::widen<0>(sum)), tiled::shareOfAll(tiled::widen<1>(sum)));
        HAARVEST_UNROLL
        for (int plane = 0; plane < gradientPlanes; ++plane) {
            const std::ptrdiff_t at = plane * lineStride + x;
            tiled::storeCapped(out + at, tiled::loadWords(plain + at) * gain >> 5);
        }
    }
}

/// Makes a row of the squares of one level, in all channels, from four of the level below.
HAARVEST_INLINE void poolCells(const CellGrid& grid, int y, int level) {
    const int half = 1 << (level - 1);
    const std::uint8_t* const upper = grid.line(y, (level - 1) * CellSquare::channels);
    const std::uint8_t* const lower = grid.line(y + half, (level - 1) * CellSquare::channels);
    std::uint8_t* const out = grid.line(y, level * CellSquare::channels);
    const std::ptrdiff_t count = CellSquare::channels * grid.stride;
    for (std::ptrdiff_t i = 0; i < count; i += byteLanes) {
        store(out + i, tiled::average(tiled::average(load(upper + i), load(lower + i)),
                                      tiled::average(load(upper + i + half), load(lower + i + half))));
    }
}

/// Each step follows the one before it by a few rows, which are still in the cache.
inline void makeChannels(const ColorView& image, const CellGrid& grid) {
    constexpr int reach = CellGrid::reach;
    for (int y = 0; y < grid.cells.height; ++y) {
        tiled::sumCells(image, grid, y);
        const int done = y - reach;
        if (done >= reach) tiled::normalizeCells(grid, done);
        if (done - 1 >= reach) tiled::poolCells(grid, done - 1, 1);
        if (done - 3 >= reach) tiled::poolCells(grid, done - 3, 2);
    }
}

}  // namespace tiled
