// The contrast of the windows of a tile.

namespace tiled {

/// Sums of squared pixels over a band of rows that slides down a tile. Its columns are `Group` pixels wide.
/// It remembers several places, since sums that have only just been stored are slow to load at another
/// alignment.
template <int Group>
class SquareBand {
public:
    static constexpr std::ptrdiff_t places = 8;

    HAARVEST_INLINE SquareBand(GrayView pixels, int height, ScratchArray<std::uint32_t>& memory)
        : pixels_(pixels), height_(height), pitch_(detail::roundUp(pixels.width / Group + 1, int{intLanes})) {
        // The last run of a row may read past it.
        memory.require(static_cast<std::size_t>(2 * places * pitch_ + 2 * WindowRun::length));
        columns_ = memory.data();
        before_ = columns_ + places * pitch_;
    }

    /// Moves the band's first row to `top`, which must be below its last place, and remembers it as `place`.
    HAARVEST_INLINE void moveTo(int top, std::ptrdiff_t place) {
        const int rows = last_ == nullptr ? height_ : top - top_;
        std::uint32_t* const columns = columns_ + place * pitch_;
        top_ = top;
        if (2 * rows > height_) {
            sumColumns<Move::afresh>(height_, columns);
        } else if (rows == Group) {
            sumColumns<Move::oneStep>(Group, columns);
        } else {
            sumColumns<Move::further>(rows, columns);
        }
        last_ = columns;
    }

    /// Readies the first `count` places for `sums`.
    HAARVEST_INLINE void accumulate(std::ptrdiff_t count) const {
        const std::ptrdiff_t length = detail::ceilDiv(count, together) * pitch_;
        RunningSums<Sums, together> running{};
        const std::uint32_t* const columns = columns_;
        std::uint32_t* const before = before_;
        // Only differences within a place are used, so the sums run on from one into the next.
        for (std::ptrdiff_t x = 0; x < length; x += intLanes) {
            std::array<Sums, together> sums;
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < together; ++k)
                sums[k] = load(columns + x + static_cast<std::ptrdiff_t>(k) * length);
            running.sumBefore(sums);
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < together; ++k)
                store(before + x + static_cast<std::ptrdiff_t>(k) * length, sums[k]);
        }
    }

    /// Lane i sums `width` pixels from `(x + i) * step` on. The width and the step are multiples of `Group`.
    [[nodiscard]] HAARVEST_INLINE Sums sums(std::ptrdiff_t place, std::ptrdiff_t x, int width,
                                            int step) const {
        const std::uint32_t* from = before_ + place * pitch_ + x * (step / Group);
        const std::uint32_t* to = from + width / Group;
        const Sums first = load(to) - load(from);
        if (Group == 2 || step == 1) return first;
        return tiled::shuffle<order::evens>(first, load(to + intLanes) - load(from + intLanes));
    }

private:
    static constexpr std::size_t together = 2;  ///< stretches of places that are summed side by side

    enum class Move { afresh, oneStep, further };

    template <Move How>
    HAARVEST_INLINE void sumColumns(std::ptrdiff_t rows, std::uint32_t* columns) const {
        const std::ptrdiff_t stride = pixels_.stride;
        const std::uint8_t* entering = pixels_.row(top_ + height_ - 1);
        const std::ptrdiff_t leaving = -height_ * stride;
        const std::uint32_t* const last = last_;
        const std::ptrdiff_t width = pitch_;
        for (std::ptrdiff_t x = 0; x < width; x += intLanes, entering += Group * intLanes) {
            Sums sums = How == Move::afresh ? Sums{} : load(last + x);
            if constexpr (How == Move::oneStep) {
                sums += squares(entering) - squares(entering + leaving);
                if (Group == 2) sums += squares(entering - stride) - squares(entering - stride + leaving);
            } else {
                for (std::ptrdiff_t y = 0; y < rows; ++y) {
                    sums += squares(entering - y * stride);
                    if (How == Move::further) sums -= squares(entering - y * stride + leaving);
                }
            }
            store(columns + x, sums);
        }
    }

    [[nodiscard]] HAARVEST_INLINE static Sums squares(const std::uint8_t* pixels) {
        const Words values = Group == 2 ? tiled::loadWords(pixels) : as<Words>(tiled::loadInts(pixels));
        return as<Sums>(tiled::dotPairs(values, values));
    }

    GrayView pixels_;
    int height_;
    std::ptrdiff_t pitch_;
    std::uint32_t* columns_ = nullptr;
    std::uint32_t* before_ = nullptr;  ///< for each column, the sum of those before it
    const std::uint32_t* last_ = nullptr;
    int top_ = 0;
};

/// The sums of the windows' pixels. Where those take several strips but change by less than 2^15 from one row
/// of windows to the next, four corners and the sum above are enough.
class WindowSums {
public:
    HAARVEST_INLINE WindowSums(const ContrastGate& gate, int step)
        : strips_(gate.strips), slides_(gate.strips.innerCuts > 1 && step * gate.inner.width * 255 < 0x8000) {
        rows_.fill(-2);
    }

    /// `origin` is that of window (x, y).
    HAARVEST_INLINE WideSums at(const std::uint16_t* origin, int x, int y) {
        if (!slides_) return tiled::sumStrips(origin, strips_);
        const auto column = static_cast<std::size_t>(x) / wordLanes;
        const Words wrapped = load(origin + strips_.last[1]) - load(origin + strips_.last[0]) -
                              load(origin + strips_.first[1]) + load(origin + strips_.first[0]);
        WideSums sums;
        if (rows_[column] == y - 1) [[likely]] {
            const auto change = as<Vec<std::int16_t>>(wrapped - wrapped_[column]);
            sums = {sums_[column].low + tiled::widen<0>(change),
                    sums_[column].high + tiled::widen<1>(change)};
        } else {
            sums = tiled::sumStrips(origin, strips_);
        }
        rows_[column] = y;
        wrapped_[column] = wrapped;
        sums_[column] = {sums.low, sums.high};
        return sums;
    }

private:
    static constexpr std::size_t columns = TileView::maxGrid.width / wordLanes;

    std::array<WideSums, columns> sums_;
    std::array<Words, columns> wrapped_;
    std::array<int, columns> rows_;  ///< that those are of
    Strips strips_;
    bool slides_;
};

/// area * squares - sums^2 of the less significant half of each lane, which is exact. Under the exponent of
/// 2^52, an integer is its own mantissa.
HAARVEST_INLINE Vec<double> spreadOf(Longs sums, Longs squares, Longs area) {
    const Longs spread = tiled::multiplyHalves(squares, area) - tiled::multiplyHalves(sums, sums);
#if HAARVEST_VECTOR_BYTES == 64
    return convert<double>(spread);
#else
    return as<Vec<double>>(spread | as<Longs>(splat(0x1p52))) - 0x1p52;
#endif
}

/// Of two vectors of windows: the less and the more significant 32-bit lanes of one, and then of the other.
using Spreads = std::array<Vec<double>, 4>;

#if HAARVEST_VECTOR_BYTES > 16
/// Writes 1 / sqrt of each value by a series from the processor's estimate, which has 14 bits with AVX-512
/// and 11 with AVX2, and returns whether those are the floats of `storeInverseRoots`. Its relative error is
/// below 2^-40, so they are unless the 29 bits which a float lacks are within 2^14 of a half.
HAARVEST_INLINE bool storeNearInverseRoots(const Spreads& values, float* out) {
    std::array<Vec<double>, 4> rough;
    std::array<Vec<double>, 4> error;
    std::array<Longs, 4> bits;
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
#if HAARVEST_VECTOR_BYTES == 64
        rough[i] = as<Vec<double>>(_mm512_rsqrt14_pd(as<__m512d>(values[i])));
#else
        rough[i] = as<Vec<double>>(_mm256_cvtps_pd(_mm_rsqrt_ps(_mm256_cvtpd_ps(as<__m256d>(values[i])))));
#endif
    }
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 4; ++i) error[i] = splat(1.0) - values[i] * rough[i] * rough[i];
    // Rounds, and gives the exponent a float's bias.
    constexpr std::uint64_t toFloat = (1U << 28U | 1U << 14U) - (std::uint64_t{1023 - 127} << 52U);
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec<double> higher = vectorBytes == 64 ? splat(0.375) : error[i] * 0.3125 + 0.375;
        bits[i] = as<Longs>(rough[i] + rough[i] * error[i] * (error[i] * higher + 0.5)) + toFloat;
    }
    std::array<Sums, 2> lacking;
    HAARVEST_UNROLL
    for (std::size_t half = 0; half < 2; ++half) {
        const Sums upper =
            tiled::shuffle<order::paired<1>>(as<Sums>(bits[2 * half]), as<Sums>(bits[2 * half + 1]));
        const Sums lower =
            tiled::shuffle<order::paired<0>>(as<Sums>(bits[2 * half]), as<Sums>(bits[2 * half + 1]));
        store(out + half * intLanes, as<Floats>(upper << 3U | lower >> 29U));
        lacking[half] = lower << 3U;
    }
    const Sums nearest = lacking[0] < lacking[1] ? lacking[0] : lacking[1];
    return tiled::lessBits(as<Ints>(nearest >> 18U), splat(1)) == 0;
}
#endif

/// Writes 1 / sqrt of each value, with the root and the quotient rounded to double precision, and the result
/// to single. For 0 that is some number above 1.
HAARVEST_INLINE void storeInverseRoots(const Spreads& values, float* out) {
#if HAARVEST_VECTOR_BYTES > 16
    if (tiled::storeNearInverseRoots(values, out)) [[likely]]
        return;
#endif
    std::array<Longs, 4> bits;
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        const auto roots = convert<float>(splat(1.0) / tiled::squareRoot(values[i]));
        bits[i] = convert<std::uint64_t>(as<Vec<std::uint32_t, lanes<double>>>(roots));
    }
    store(out, as<Floats>(bits[0] | bits[1] << 32U));
    store(out + intLanes, as<Floats>(bits[2] | bits[3] << 32U));
}

/// Gives the runs the gains of `HaarIntegrals::window`, except that a flat window gets one above 1, and takes
/// out their windows without contrast.
template <int Group>
void measureContrast(const TileView view, const ContrastGate gate, const SumLayout layout,
                     std::span<WindowRun> runs, HaarTile& tile) {
    using Band = SquareBand<Group>;
    constexpr std::size_t mostInRow = TileView::maxGrid.width / WindowRun::length;
    constexpr std::size_t batch = 5 * mostInRow;
    const Longs area = splat(static_cast<std::uint64_t>(gate.inner.area()));
    const int step = Group == 2 ? 2 : view.step;
    const std::uint16_t* const table = tile.sums.entries.data();
    float* const allGains = tile.gains.data();
    const std::ptrdiff_t gainPitch = tile.gainPitch;
    Band band(view.pixels.crop({1, 1, view.pixels.width - 2, view.pixels.height - 2}), gate.inner.height,
              tile.squares);
    WindowSums windowSums(gate, step);
    const std::ptrdiff_t pitch = layout.origin(0, 1);
    std::array<Spreads, batch * WindowRun::length / wordLanes> spreads;
    // Short loops overlap their iterations better than one long one.
    for (std::span<WindowRun> rest = runs; !rest.empty();) {
        std::size_t count = 0;
        std::ptrdiff_t place = 0;
        for (; place < Band::places && count < rest.size() && count <= batch - mostInRow; ++place) {
            const int y = rest[count].y;
            band.moveTo(y * step, place);
            while (count < rest.size() && rest[count].y == y) ++count;
        }
        band.accumulate(place);
        const std::span<WindowRun> some = rest.first(count);
        rest = rest.subspan(count);
        Spreads* spread = spreads.data();
        place = 0;
        for (int y = some[0].y; const WindowRun run : some) {
            place += std::exchange(y, run.y) == run.y ? 0 : 1;
            for (int x = run.x; x < run.x + WindowRun::length; x += wordLanes, ++spread) {
                const WideSums sums = windowSums.at(table + y * pitch + x, x, y);
                HAARVEST_UNROLL
                for (std::size_t half = 0; half < 2; ++half) {
                    const auto pixels = as<Longs>(half == 0 ? sums.low : sums.high);
                    const auto squares =
                        as<Longs>(band.sums(place, half == 0 ? x : x + intLanes, gate.inner.width, step));
                    (*spread)[2 * half] = tiled::spreadOf(pixels, squares, area);
                    (*spread)[2 * half + 1] = tiled::spreadOf(pixels >> 32U, squares >> 32U, area);
                }
            }
        }
        spread = spreads.data();
        for (WindowRun& run : some) {
            float* const gains = allGains + run.y * gainPitch + run.x;
            std::uint32_t admitted = 0;
            HAARVEST_UNROLL
            for (int lane = 0; lane < WindowRun::length; lane += wordLanes) {
                tiled::storeInverseRoots(*spread++, gains + lane);
                const Floats most = splat(gate.maxGain);
                admitted |= tiled::lessBits(load(gains + lane), load(gains + lane + intLanes), most, most)
                            << lane;
            }
            run.live &= admitted;
        }
    }
}

}  // namespace tiled
