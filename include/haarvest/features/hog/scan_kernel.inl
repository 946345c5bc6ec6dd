namespace tiled {

HAARVEST_INLINE Sums rectSums(const std::uint32_t* top, std::ptrdiff_t right, std::ptrdiff_t down) {
    return load(top) - load(top + right) - load(top + down) + load(top + down + right);
}

/// `GradientWindow::magnitude` of a vector of windows, the first of which is given.
HAARVEST_INLINE Floats magnitudes(const GradientWindow& window, int step, Rect rect, int bin) {
    const std::ptrdiff_t stride = window.first.stride;
    const std::uint32_t* top = window.first.sums + bin * window.planeSize + rect.y * stride + rect.x;
    Sums sums = tiled::rectSums(top, rect.width, rect.height * stride);
    if (step == 2) {
        sums = tiled::shuffle<order::evens>(
            sums, tiled::rectSums(top + intLanes, rect.width, rect.height * stride));
    }
    return unfused(convert<float>(as<Ints>(sums)) * (1.0F / GradientWindow::resolution));
}

inline void decideHog(std::span<const HogTest> tests, float damping, const HogTile& tile,
                      std::span<const WindowRun> runs, std::uint32_t* left) {
    const int step = tile.step;
    for (const WindowRun run : runs) {
        std::fill_n(left, tests.size(), 0U);
        for (int lane = 0; lane < WindowRun::length; lane += intLanes) {
            if ((run.live >> lane) % (1U << intLanes) == 0) continue;
            const GradientWindow window =
                tile.gradients.window({(run.x + lane) * step + 1, run.y * step + 1});
            for (std::size_t node = 0; node < tests.size(); ++node) {
                const HogTest& test = tests[node];
                const Floats total = tiled::magnitudes(window, step, test.block, GradientWindow::bins);
                const Floats value = tiled::magnitudes(window, step, test.part, test.bin) / (total + damping);
                left[node] |= tiled::lessBits(value, splat(test.threshold)) << lane;
            }
        }
        left += tests.size();
    }
}

}  // namespace tiled
