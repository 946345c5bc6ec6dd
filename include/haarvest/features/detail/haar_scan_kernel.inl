namespace tiled {

/// Sums of squared pixels over a band of rows that slides down a tile.
class SquareBand {
public:
    /// Moves the band to rows `top` to `top + height - 1`, which must not be above its last place.
    HAARVEST_INLINE void moveTo(const GrayView pixels, int top, int height) {
        const std::ptrdiff_t width = pixels.width;
        if (top >= bottom_) {
            for (std::ptrdiff_t x = 0; x < width; x += intLanes) store(columns_.data() + x, Sums{});
            for (bottom_ = top; bottom_ < top + height; ++bottom_) {
                for (std::ptrdiff_t x = 0; x < width; x += intLanes) {
                    store(columns_.data() + x, load(columns_.data() + x) + squares(pixels.row(bottom_) + x));
                }
            }
        }
        for (; bottom_ < top + height; ++bottom_) {
            const std::uint8_t* entering = pixels.row(bottom_);
            const std::uint8_t* leaving = pixels.row(bottom_ - height);
            for (std::ptrdiff_t x = 0; x < width; x += intLanes) {
                store(columns_.data() + x,
                      load(columns_.data() + x) + squares(entering + x) - squares(leaving + x));
            }
        }
        RunningSum<Sums> running{};
        for (std::ptrdiff_t x = 0; x < width; x += intLanes) {
            store(before_.data() + x, running.before(load(columns_.data() + x)));
        }
    }

    /// Lane i sums `width` columns from `x + i * step` on.
    [[nodiscard]] HAARVEST_INLINE Sums sums(std::ptrdiff_t x, int width, int step) const {
        const std::uint32_t* from = before_.data() + x;
        const Sums first = load(from + width) - load(from);
        if (step == 1) return first;
        return tiled::shuffle<order::evens>(first, load(from + intLanes + width) - load(from + intLanes));
    }

private:
    [[nodiscard]] HAARVEST_INLINE static Sums squares(const std::uint8_t* pixels) {
        // The upper halves of the lanes are zero, and a 16-bit product is the cheaper one.
        const auto values = as<Words>(tiled::loadInts(pixels));
        return as<Sums>(values * values);
    }

    static constexpr std::size_t capacity = 2 * TileView::maxGrid.width + maxWindowSide;

    alignas(vectorBytes) std::array<std::uint32_t, capacity> columns_{};
    alignas(vectorBytes) std::array<std::uint32_t, capacity> before_{};
    int bottom_ = 0;
};

/// Writes the gains of `HaarIntegrals::window`, except that a flat window gets infinity.
HAARVEST_INLINE void storeGains(Ints sums, Sums squares, double area, float* gains) {
    // Only signed integers convert quickly.
    const Ints lowered = as<Ints>(squares ^ 0x80000000U);
    std::array<Vec<std::int32_t, lanes<double>>, 2> sumHalves;
    std::array<Vec<std::int32_t, lanes<double>>, 2> squareHalves;
    std::memcpy(&sumHalves, &sums, sizeof sums);
    std::memcpy(&squareHalves, &lowered, sizeof lowered);
    HAARVEST_UNROLL
    for (std::size_t half = 0; half < 2; ++half) {
        const Vec<double> sum = convert<double>(sumHalves[half]);
        const Vec<double> spread = (convert<double>(squareHalves[half]) + 0x1p31) * area - sum * sum;
        store(gains + half * lanes<double>, convert<float>(splat(1.0) / tiled::squareRoot(spread)));
    }
}

/// Fills the tile's gains, and takes the windows without contrast out of the runs, which are in reading
/// order.
inline void measureContrast(const TileView view, const ContrastGate gate, const SumLayout layout,
                            std::span<WindowRun> runs, HaarTile& tile) {
    const auto area = static_cast<double>(gate.inner.area());
    SquareBand band;
    int row = -1;
    for (WindowRun& run : runs) {
        if (run.y != row) band.moveTo(view.pixels, run.y * view.step + 1, gate.inner.height);
        row = run.y;
        const std::uint16_t* origin = tile.sums.entries.data() + layout.origin(run.x, run.y);
        float* gains = tile.gains.data() + run.y * tile.gainPitch + run.x;
        for (std::ptrdiff_t lane = 0; lane < WindowRun::length; lane += wordLanes) {
            const WideSums sums = tiled::sumStrips(origin + lane, gate.strips);
            const std::ptrdiff_t x = (run.x + lane) * view.step + 1;
            tiled::storeGains(sums.low, band.sums(x, gate.inner.width, view.step), area, gains + lane);
            tiled::storeGains(sums.high, band.sums(x + intLanes * view.step, gate.inner.width, view.step),
                              area, gains + lane + intLanes);
        }
    }
    // In a loop of its own, so that nothing waits for the roots.
    for (WindowRun& run : runs) {
        const float* gains = tile.gains.data() + run.y * tile.gainPitch + run.x;
        std::uint32_t admitted = 0;
        HAARVEST_UNROLL
        for (std::ptrdiff_t lane = 0; lane < WindowRun::length; lane += intLanes) {
            admitted |= tiled::lessBits(load(gains + lane), splat(gate.maxGain)) << lane;
        }
        run.live &= admitted;
    }
}

/// One vector of windows.
struct HaarLanes {
    Floats lowGains;
    Floats highGains;
    const std::uint16_t* origin;
    std::ptrdiff_t lane;
    std::uint32_t* left;

    template <class Test>
    HAARVEST_INLINE void decide(const Test& test, Floats low, Floats high) const {
        const Floats threshold = splat(test.threshold);
        tiled::storeBits(left + test.node, lane,
                         tiled::lessBits(low * lowGains, high * highGains, threshold, threshold));
    }

    template <HaarForm Form>
    [[nodiscard]] HAARVEST_INLINE Words combine(const NarrowHaarTest& test) const {
        std::array<Words, Form == HaarForm::edge ? 6 : Form == HaarForm::nested ? 8 : 9> c;
        HAARVEST_UNROLL
        for (std::size_t i = 0; i < c.size(); ++i) c[i] = load(origin + test.corners[i]);
        const auto weight = as<Words>(splat(test.weights));
        if constexpr (Form == HaarForm::edge) {
            return (c[0] + c[1] - c[2] - c[3]) + (c[4] - c[5]) * 2;
        } else if constexpr (Form == HaarForm::nested) {
            return (c[0] + c[1] - c[2] - c[3]) + (c[4] + c[5] - c[6] - c[7]) * weight;
        } else {
            return ((c[0] + c[1] + c[2] + c[3]) + (c[8] * 2 - (c[4] + c[5] + c[6] + c[7])) * 2) * weight;
        }
    }

    template <HaarForm Form>
    HAARVEST_INLINE void decideNarrow(const HaarTests& tests) const {
        for (const NarrowHaarTest& test : tests.narrow[static_cast<std::size_t>(Form)]) {
            const auto raw = as<Vec<std::int16_t>>(combine<Form>(test));
            decide(test, convert<float>(tiled::widen<0>(raw)), convert<float>(tiled::widen<1>(raw)));
        }
    }

    HAARVEST_INLINE void decideWide(const WideHaarTest& test) const {
        Floats low{};
        Floats high{};
        HAARVEST_UNROLL
        for (std::size_t term = 0; term < 3; ++term) {
            if (term == 2 && test.weights[term] == 0) break;
            const WideSums sums = tiled::sumStrips(origin, test.rects[term]);
            low += unfused(convert<float>(sums.low) * test.weights[term]);
            high += unfused(convert<float>(sums.high) * test.weights[term]);
        }
        decide(test, low, high);
    }
};

inline void decideHaar(const HaarTests& tests, const HaarTile& tile, const SumLayout layout,
                       std::span<const WindowRun> runs, std::uint32_t* left) {
    for (const WindowRun run : runs) {
        const std::uint16_t* origin = tile.sums.entries.data() + layout.origin(run.x, run.y);
        const float* gains = tile.gains.data() + run.y * tile.gainPitch + run.x;
        for (std::ptrdiff_t lane = 0; lane < WindowRun::length; lane += wordLanes) {
            if (!tiled::anyLive(run, lane)) continue;
            const HaarLanes windows{load(gains + lane), load(gains + lane + intLanes), origin + lane, lane,
                                    left};
            windows.decideNarrow<HaarForm::edge>(tests);
            windows.decideNarrow<HaarForm::nested>(tests);
            windows.decideNarrow<HaarForm::chequer>(tests);
            for (const WideHaarTest& test : tests.wide) windows.decideWide(test);
        }
        left += tests.nodes;
    }
}

}  // namespace tiled
