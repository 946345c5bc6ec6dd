// The contrast of every window of a tile.

namespace tiled {

/// Sums of squared pixels over a band of rows that slides down a tile. Its columns are `Group` pixels wide.
template <int Group>
class SquareBand {
public:
    HAARVEST_INLINE SquareBand(GrayView pixels, int height) : pixels_(pixels), height_(height) {}

    /// Moves the band's first row to `top`, which must be below its last place.
    HAARVEST_INLINE void moveTo(int top) {
        const std::ptrdiff_t width = pixels_.width / Group + 1;
        const std::ptrdiff_t stride = pixels_.stride;
        const int rows = top - top_;
        const bool slides = top_ >= 0 && rows <= 2 && rows <= height_;
        top_ = top;
        const std::uint8_t* first = pixels_.row(top);
        const std::uint8_t* last = pixels_.row(top + height_ - 1);
        RunningSum<Sums> running{};
        for (std::ptrdiff_t x = 0; x < width;
             x += intLanes, first += Group * intLanes, last += Group * intLanes) {
            Sums sums{};
            if (slides) {
                sums = load(columns_.data() + x) + squares(last) - squares(first - stride);
                if (rows == 2) sums += squares(last - stride) - squares(first - 2 * stride);
            } else {
                for (int y = 0; y < height_; ++y) sums += squares(first + y * stride);
            }
            store(columns_.data() + x, sums);
            store(before_.data() + x, running.before(sums));
        }
    }

    /// Lane i sums `width` pixels from `(x + i) * step` on. The width and the step are multiples of `Group`.
    [[nodiscard]] HAARVEST_INLINE Sums sums(std::ptrdiff_t x, int width, int step) const {
        const std::uint32_t* from = before_.data() + x * (step / Group);
        const std::uint32_t* to = from + width / Group;
        const Sums first = load(to) - load(from);
        if (Group == 2 || step == 1) return first;
        return tiled::shuffle<order::evens>(first, load(to + intLanes) - load(from + intLanes));
    }

private:
    [[nodiscard]] HAARVEST_INLINE static Sums squares(const std::uint8_t* pixels) {
        const Words values = Group == 2 ? tiled::loadWords(pixels) : as<Words>(tiled::loadInts(pixels));
        return as<Sums>(tiled::dotPairs(values, values));
    }

    static constexpr std::size_t capacity = 2 * TileView::maxGrid.width + maxWindowSide;

    alignas(vectorBytes) std::array<std::uint32_t, capacity> columns_;
    alignas(vectorBytes) std::array<std::uint32_t, capacity> before_{};
    GrayView pixels_;
    int height_;
    int top_ = -1;
};

/// The lower or upper half of the lanes as doubles. Under the exponent of 2^52, an integer is its own
/// mantissa.
template <std::size_t Half>
HAARVEST_INLINE Vec<double> toDoubles(Sums values) {
    return as<Vec<double>>(tiled::shuffle<order::lowWords<Half>>(values, splat(0x43300000U))) - 0x1p52;
}

#if HAARVEST_VECTOR_BYTES > 16
/// 1 / sqrt with a relative error below 2^-40: a series from the processor's estimate, which has 14 bits with
/// AVX-512 and 11 with AVX2.
HAARVEST_INLINE Vec<double> nearInverseRoot(Vec<double> values) {
#if HAARVEST_VECTOR_BYTES == 64
    const auto rough = as<Vec<double>>(_mm512_rsqrt14_pd(as<__m512d>(values)));
#else
    const auto rough = as<Vec<double>>(_mm256_cvtps_pd(_mm_rsqrt_ps(_mm256_cvtpd_ps(as<__m256d>(values)))));
#endif
    const Vec<double> error = splat(1.0) - values * rough * rough;
    const Vec<double> higher = vectorBytes == 64 ? splat(0.375) : error * 0.3125 + 0.375;
    return rough + rough * error * (error * higher + 0.5);
}
#endif

/// Writes 1 / sqrt of each value, with the root and the quotient rounded to double precision, and the result
/// to single.
HAARVEST_INLINE void storeInverseRoots(const std::array<Vec<double>, 4>& values, float* out) {
#if HAARVEST_VECTOR_BYTES > 16
    // A near root rounds to the same float, unless the 29 bits which a float lacks are within 2^14 of a half.
    Ints nearest = splat(1 << 29);
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec<double> root = tiled::nearInverseRoot(values[i]);
        const auto distance = as<Ints>((as<Sums>(root) + (1U << 28U | 1U << 14U)) & ((1U << 29U) - 1));
        nearest = distance < nearest ? distance : nearest;
        store(out + i * lanes<double>, convert<float>(root));
    }
    if ((tiled::lessBits(nearest, splat(1 << 15)) & 0x5555U) == 0) return;
#endif
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        store(out + i * lanes<double>, convert<float>(splat(1.0) / tiled::squareRoot(values[i])));
    }
}

/// area * squares - sums^2, which is exact.
template <std::size_t Half>
HAARVEST_INLINE Vec<double> spreadOf(Ints sums, Sums squares, double area) {
    const Vec<double> sum = tiled::toDoubles<Half>(as<Sums>(sums));
    return tiled::toDoubles<Half>(squares) * area - sum * sum;
}

/// Fills the tile with the gains of `HaarIntegrals::window`, except that a flat window gets infinity or NaN,
/// and takes the windows without contrast out of the runs.
template <int Group>
void measureContrast(const TileView view, const ContrastGate gate, const SumLayout layout,
                     std::span<WindowRun> runs, HaarTile& tile) {
    const auto area = static_cast<double>(gate.inner.area());
    const int step = Group == 2 ? 2 : view.step;
    SquareBand<Group> band(view.pixels.crop({1, 1, view.pixels.width - 2, view.pixels.height - 2}),
                           gate.inner.height);
    std::array<std::array<Vec<double>, 4>, TileView::maxGrid.width / wordLanes> spreads;
    for (std::size_t first = 0; first < runs.size();) {
        const int y = runs[first].y;
        while (first < runs.size() && runs[first].y == y) ++first;
        band.moveTo(y * step);
        // Two short loops overlap their iterations better than one long one.
        const std::uint16_t* origin = tile.sums.entries.data() + layout.origin(0, y);
        auto* spread = spreads.data();
        for (int x = 0; x < view.grid.width; x += wordLanes) {
            const WideSums sums = tiled::sumStrips(origin + x, gate.strips);
            const Sums low = band.sums(x, gate.inner.width, step);
            const Sums high = band.sums(x + intLanes, gate.inner.width, step);
            *spread++ = {tiled::spreadOf<0>(sums.low, low, area), tiled::spreadOf<1>(sums.low, low, area),
                         tiled::spreadOf<0>(sums.high, high, area),
                         tiled::spreadOf<1>(sums.high, high, area)};
        }
        float* gains = tile.gains.data() + y * tile.gainPitch;
        for (const auto* each = spreads.data(); each != spread; ++each, gains += wordLanes)
            tiled::storeInverseRoots(*each, gains);
    }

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

}  // namespace tiled
