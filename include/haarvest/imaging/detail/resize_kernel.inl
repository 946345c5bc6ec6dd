// Bilinear resizing. A vector of target pixels needs a pair of source bytes for each lane. They are collected
// by byte shuffles from a few loads, which are planned once and repeated on every row.

namespace tiled {

/// Each target pixel takes `weight` parts in 256 from source pixel `second`, and the rest from `first`.
/// Neither share is 0, so both fit a byte.
struct Taps {
    Ints first;
    Ints second;
    Ints weight;
};

HAARVEST_INLINE Vec<double> clamped(Vec<double> values, double most) {
    return select(values < Vec<double>{}, Vec<double>{}, select(values > splat(most), splat(most), values));
}

/// One axis of a resizing.
class Axis {
public:
    HAARVEST_INLINE Axis(int sourceLength, int targetLength)
        : ratio_(1 / (static_cast<double>(targetLength) / sourceLength)),
          lastSource_(sourceLength - 1),
          lastTarget_(targetLength - 1) {}

    /// Of the target pixels from `start` on. Beyond either end of the target, its edge pixel repeats.
    [[nodiscard]] HAARVEST_INLINE Taps taps(int start) const {
        const Longs low = places(start);
        const Longs high = places(start + static_cast<double>(lanes<double>));
        const Ints index = tiled::shuffle<order::lowHalves>(as<Ints>(low >> 8U), as<Ints>(high >> 8U));
        const Ints weight = tiled::shuffle<order::lowHalves>(as<Ints>(low), as<Ints>(high)) & 255;
        return {index, select(weight == Ints{}, index, index + 1),
                select(weight == Ints{}, splat(128), weight)};
    }

private:
    /// The lower 40 bits are the place in the source, in 256ths of a pixel.
    [[nodiscard]] HAARVEST_INLINE Longs places(double start) const {
        const Vec<double> targets = tiled::clamped(tiled::counting<double>() + start, lastTarget_);
        const Vec<double> position = tiled::clamped(unfused((targets + 0.5) * ratio_) - 0.5, lastSource_);
        return as<Longs>(position + fractionless / 256);
    }

    double ratio_;
    double lastSource_;
    double lastTarget_;
};

/// What a target row is made from.
struct SourceRows {
    const std::uint8_t* upper;
    const std::uint8_t* lower;
    Words weights;  ///< the upper's and the lower's in turn
};

/// For each lane, its two source pixels in the upper row and in the lower.
struct SourcePairs {
    Bytes above;
    Bytes below;
};

HAARVEST_INLINE Bytes pairsOf(Words first, Words second) {
    return as<Bytes>(std::endian::native == std::endian::little ? first | second << 8 : first << 8 | second);
}

#if HAARVEST_VECTOR_BYTES > 16 || HAARVEST_NEON

/// One byte shuffle towards a vector of pairs.
struct Pick {
    /// How many source bytes it can choose from, and so how many a row must have.
    static constexpr int reach = vectorBytes == 64 ? 64 : 16;

    /// Writes the picks of one vector, which are at most one for each lane, and returns their end.
    HAARVEST_INLINE static Pick* plan(const std::array<Taps, 2>& taps, int sourceWidth, Pick* pick) {
        const int lastStart = sourceWidth > reach ? sourceWidth - reach : 0;
        for (std::size_t lane = 0; lane < wordLanes; ++pick) {
            const int wanted = taps[lane / intLanes].first[lane % intLanes];
            const int from = wanted < lastStart ? wanted : lastStart;
            const Ints end = splat(from + reach);
            lane = static_cast<std::size_t>(
                std::popcount(tiled::lessBits(taps[0].second, taps[1].second, end, end)));
            pick->choices =
                tiled::pairsOf(tiled::narrow(choose(taps[0].first, from), choose(taps[1].first, from)),
                               tiled::narrow(choose(taps[0].second, from), choose(taps[1].second, from)));
            pick->start = from;
            pick->isLast = lane == wordLanes;
        }
        return pick;
    }

    /// Moves `pick` past those of its vector.
    template <std::size_t Count>
    HAARVEST_INLINE static std::array<SourcePairs, Count> fetch(const Pick*& pick,
                                                                const std::array<SourceRows, Count>& rows) {
        std::array<SourcePairs, Count> pairs;
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) pairs[k] = {Bytes{}, Bytes{}};
        do {
            const Bytes choices = pick->choices;
            const std::ptrdiff_t start = pick->start;
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < Count; ++k) {
                pairs[k].above = add(pairs[k].above, choices, rows[k].upper + start);
                pairs[k].below = add(pairs[k].below, choices, rows[k].lower + start);
            }
        } while (!pick++->isLast);
        return pairs;
    }

    /// The place of each source pixel, or 128 if it is out of reach.
    HAARVEST_INLINE static Sums choose(Ints source, int first) {
        const auto place = as<Sums>(source - first);
        return select(place < splat<std::uint32_t>(reach), place, splat(128U));
    }

    /// Each byte of `pairs` is 0 or right already.
    HAARVEST_INLINE static Bytes add(Bytes pairs, Bytes choices, const std::uint8_t* source) {
#if HAARVEST_VECTOR_BYTES == 64
        return as<Bytes>(_mm512_mask_permutexvar_epi8(as<__m512i>(pairs),
                                                      _mm512_movepi8_mask(as<__m512i>(~choices)),
                                                      as<__m512i>(choices), as<__m512i>(load(source))));
#elif HAARVEST_VECTOR_BYTES == 32
        const __m256i twice = _mm256_broadcastsi128_si256(as<__m128i>(load<std::uint8_t, 16>(source)));
        return pairs | as<Bytes>(_mm256_shuffle_epi8(twice, as<__m256i>(choices)));
#else
        return pairs | as<Bytes>(vqtbl1q_u8(vld1q_u8(source), as<uint8x16_t>(choices)));
#endif
    }

    Bytes choices;
    Bytes weights;
    int start;
    bool isLast;
};

#else

/// With no byte shuffle to be had, a vector of pairs is read a pixel at a time.
struct Pick {
    static constexpr int reach = 1;

    HAARVEST_INLINE static Pick* plan(const std::array<Taps, 2>& taps, int /*sourceWidth*/, Pick* pick) {
        for (std::size_t half = 0; half < 2; ++half) {
            store(pick->first.data() + half * intLanes, taps[half].first);
            store(pick->second.data() + half * intLanes, taps[half].second);
        }
        return pick + 1;
    }

    template <std::size_t Count>
    HAARVEST_INLINE static std::array<SourcePairs, Count> fetch(const Pick*& pick,
                                                                const std::array<SourceRows, Count>& rows) {
        std::array<SourcePairs, Count> pairs;
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k)
            pairs[k] = {pick->from(rows[k].upper), pick->from(rows[k].lower)};
        ++pick;
        return pairs;
    }

    [[nodiscard]] HAARVEST_INLINE Bytes from(const std::uint8_t* row) const {
        return tiled::pairsOf(read(row, first), read(row, second));
    }

    HAARVEST_INLINE static Words read(const std::uint8_t* row, const std::array<int, 8>& at) {
        return Words{row[at[0]], row[at[1]], row[at[2]], row[at[3]],
                     row[at[4]], row[at[5]], row[at[6]], row[at[7]]};
    }

    Bytes weights;
    std::array<int, 8> first;
    std::array<int, 8> second;
};

#endif

/// The dot product of each pair of bytes with its pair of weights, which add up to 256, less 2^15.
HAARVEST_INLINE Words blendPairs(Bytes pairs, Bytes weights) {
#if HAARVEST_VECTOR_BYTES == 64
    return as<Words>(_mm512_maddubs_epi16(as<__m512i>(weights), as<__m512i>(pairs ^ 0x80)));
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Words>(_mm256_maddubs_epi16(as<__m256i>(weights), as<__m256i>(pairs ^ 0x80)));
#else
    return tiled::byteAt<0>(as<Words>(pairs)) * tiled::byteAt<0>(as<Words>(weights)) +
           tiled::byteAt<1>(as<Words>(pairs)) * tiled::byteAt<1>(as<Words>(weights)) - 0x8000;
#endif
}

/// Writes the rounded blend of two results of `blendPairs`. `weights` alternate between the upper's and the
/// lower's.
HAARVEST_INLINE void blendRows(Words upper, Words lower, Words weights, std::uint8_t* out) {
    const Ints offset = splat((256 + 1) << 15);
    const Ints low = tiled::addDotPairs(offset, tiled::shuffle<order::interleaved<0>>(upper, lower), weights);
    const Ints high =
        tiled::addDotPairs(offset, tiled::shuffle<order::interleaved<1>>(upper, lower), weights);
#if HAARVEST_VECTOR_BYTES == 64
    const Bytes pixels = tiled::shuffle<order::thirdBytes>(as<Bytes>(low), as<Bytes>(high));
    store(out, as<Vec<std::uint8_t, 32>>(_mm512_castsi512_si256(as<__m512i>(pixels))));
#else
    store(out, convert<std::uint8_t>(tiled::shuffle<order::upperHalves>(as<Words>(low), as<Words>(high))));
#endif
}

/// How to make a stretch of target columns from any two source rows.
class ColumnPlan {
public:
    static constexpr std::ptrdiff_t most = 2048;

    /// Plans as many of `count` columns as there is room for, and returns how many.
    int assign(int first, int count, int sourceWidth, int targetWidth) {
        const Axis axis(sourceWidth, targetWidth);
        Pick* pick = picks_.data();
        for (columns_ = 0; columns_ < count && picks_.data() + picks_.size() - pick >= wordLanes;
             columns_ += wordLanes) {
            const std::array taps = {axis.taps(first + columns_),
                                     axis.taps(first + columns_ + int{intLanes})};
            const Words weights = tiled::narrow(taps[0].weight, taps[1].weight);
            pick = Pick::plan(taps, sourceWidth, pick);
            pick[-1].weights = tiled::pairsOf(splat<std::uint16_t>(256) - weights, weights);
        }
        return columns_ < count ? columns_ : count;
    }

    /// Makes `Count` target rows in whole vectors, sharing the cost of reading the plan. The source rows must
    /// have at least `Pick::reach` bytes.
    template <std::size_t Count>
    HAARVEST_NOINLINE void apply(const std::array<SourceRows, Count>& sources, std::uint8_t* out,
                                 std::ptrdiff_t stride) const {
        std::array<SourceRows, Count> rows;
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) {
            rows[k] = {detail::loadedAlone(sources[k].upper), detail::loadedAlone(sources[k].lower),
                       sources[k].weights};
        }
        const Pick* pick = picks_.data();
        for (const std::uint8_t* const end = out + columns_; out != end; out += wordLanes) {
            const std::array<SourcePairs, Count> pairs = Pick::fetch(pick, rows);
            const Bytes weights = pick[-1].weights;
            std::uint8_t* to = out;
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < Count; ++k, to += stride) {
                tiled::blendRows(tiled::blendPairs(pairs[k].above, weights),
                                 tiled::blendPairs(pairs[k].below, weights), rows[k].weights, to);
            }
        }
    }

private:
    std::array<Pick, most / wordLanes> picks_;
    int columns_;  ///< in whole vectors
};

/// The source rows of as many target rows as a vector has lanes.
class RowPlan {
public:
    HAARVEST_INLINE RowPlan(GrayView source, Taps taps) : source_(source) {
        store(upper_.data(), taps.first);
        store(lower_.data(), taps.second);
        const Ints rest = splat(256) - taps.weight;
        store(weights_.data(), std::endian::native == std::endian::little ? rest | taps.weight << 16
                                                                          : rest << 16 | taps.weight);
    }

    template <std::size_t Count>
    [[nodiscard]] HAARVEST_INLINE std::array<SourceRows, Count> rows(std::ptrdiff_t y) const {
        const auto first = static_cast<std::size_t>(y);
        std::array<SourceRows, Count> found;
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) {
            found[k] = {source_.row(upper_[first + k]), source_.row(lower_[first + k]),
                        as<Words>(splat(weights_[first + k]))};
        }
        return found;
    }

private:
    GrayView source_;
    std::array<std::int32_t, intLanes> upper_;
    std::array<std::int32_t, intLanes> lower_;
    std::array<std::int32_t, intLanes> weights_;
};

/// Writes that region of the resized image, row after row with no padding.
inline void resize(GrayView source, Size layer, Rect region, std::uint8_t* out) {
    if (layer == source.size()) return detail::copyRegion(source, region, out);
    constexpr std::ptrdiff_t together = 4;
    const bool isNarrow = source.width < Pick::reach;
    std::array<std::array<std::uint8_t, Pick::reach>, 2> padded{};
    std::array<std::uint8_t, together * ColumnPlan::most> ragged;
    const Axis down(source.height, layer.height);
    ColumnPlan columns;
    for (int x = 0; x < region.width;) {
        const int width = columns.assign(region.x + x, region.width - x, source.width, layer.width);
        const bool isRagged = width % wordLanes != 0;
        const std::ptrdiff_t stride = isRagged ? ColumnPlan::most : region.width;
        for (int top = 0; top < region.height; top += intLanes) {
            const RowPlan plan(source, down.taps(region.y + top));
            const std::ptrdiff_t height = region.height - top < intLanes ? region.height - top : intLanes;
            for (std::ptrdiff_t y = 0; y < height;) {
                std::uint8_t* const row = out + (top + y) * region.width + x;
                std::uint8_t* const to = isRagged ? ragged.data() : row;
                const std::ptrdiff_t count = y + together <= height && !isNarrow ? together : 1;
                if (count == together) {
                    columns.apply(plan.rows<together>(y), to, stride);
                } else {
                    std::array<SourceRows, 1> one = plan.rows<1>(y);
                    if (isNarrow) {
                        const auto bytes = static_cast<std::size_t>(source.width);
                        std::memcpy(padded[0].data(), std::exchange(one[0].upper, padded[0].data()), bytes);
                        std::memcpy(padded[1].data(), std::exchange(one[0].lower, padded[1].data()), bytes);
                    }
                    columns.apply(one, to, stride);
                }
                for (std::ptrdiff_t k = 0; isRagged && k < count; ++k)
                    std::memcpy(row + k * region.width, to + k * stride, static_cast<std::size_t>(width));
                y += count;
            }
        }
        x += width;
    }
}

}  // namespace tiled
