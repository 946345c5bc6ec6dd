namespace tiled {

/// The orientation bins of gradients, found by counting the bin edges that each lies beyond.
HAARVEST_INLINE Ints orientationBins(Floats dx, Floats dy) {
    // Cosine and sine of 10, 30, 50 and 70 degrees, times 2^16. Their products with a gradient are exact.
    constexpr std::array<std::array<float, 2>, 4> edges = {
        {{64540, 11380}, {56756, 32768}, {42126, 50203}, {22415, 61584}}};
    const Floats x = select(dy < Floats{}, -dx, dx);
    const Floats y = select(dy < Floats{}, -dy, dy);
    Ints passed = -as<Ints>(x <= Floats{});
    HAARVEST_UNROLL
    for (const std::array<float, 2>& edge : edges) {
        const Floats rise = y * edge[0];
        const Floats run = x * edge[1];
        passed -= as<Ints>(rise >= run) + as<Ints>(-rise >= run);
    }
    return select(passed == Ints{}, splat(GradientWindow::bins - 1), passed - 1);
}

/// Writes one row of each plane from the row before it. `rows` are the pixels above, on and below it, with
/// one more at either end. Up to a vector past the end of each row is read or written.
inline void gradientRow(const std::array<std::uint8_t*, 3>& rows, std::ptrdiff_t stride,
                        std::ptrdiff_t planeSize, std::uint32_t* out) {
    std::array<RunningSum<Sums>, GradientWindow::bins> running{};
    for (std::ptrdiff_t x = 0; x < stride; x += intLanes) {
        const Floats dx = convert<float>(tiled::loadInts(rows[1] + x + 1) - tiled::loadInts(rows[1] + x - 1));
        const Floats dy = convert<float>(tiled::loadInts(rows[2] + x) - tiled::loadInts(rows[0] + x));
        const Floats length = tiled::squareRoot(dx * dx + dy * dy);
        const auto magnitude = as<Sums>(convert<std::int32_t>(length * float{GradientWindow::resolution}));
        const Ints bins = tiled::orientationBins(dx, dy);
        std::uint32_t* entry = out + x;
        Sums total{};
        HAARVEST_UNROLL
        for (int bin = 0; bin < GradientWindow::bins; ++bin, entry += planeSize) {
            const Sums own = select(bins == splat(bin), magnitude, Sums{});
            const Sums sums = load(entry - stride) + running[static_cast<std::size_t>(bin)].before(own);
            store(entry, sums);
            total += sums;
        }
        store(entry, total);
    }
}

}  // namespace tiled
