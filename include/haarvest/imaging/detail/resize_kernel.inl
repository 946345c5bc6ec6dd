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

/// The taps of the target pixels from `start` on. Beyond either end of the target, its edge pixel repeats.
inline Taps tapsOf(int start, int sourceLength, int targetLength) {
    using Doubles = Vec<double>;
    const double ratio = 1 / (static_cast<double>(targetLength) / sourceLength);
    std::array<std::int32_t, intLanes> indices;
    std::array<std::int32_t, intLanes> weights;
    for (std::size_t half = 0; half < intLanes; half += lanes<double>) {
        const Doubles targets =
            tiled::clamped(tiled::counting<double>() + (start + static_cast<double>(half)), targetLength - 1);
        const Doubles position = tiled::clamped(unfused((targets + 0.5) * ratio) - 0.5, sourceLength - 1);
        const auto index = convert<std::int32_t>(position);
        store(indices.data() + half, index);
        const Doubles weight =
            unfused((position - convert<double>(index)) * 256.0 + fractionless) - fractionless;
        store(weights.data() + half, convert<std::int32_t>(weight));
    }
    const Ints index = load(indices.data());
    const Ints weight = load(weights.data());
    return {index + (weight >> 8), select(weight == Ints{}, index, index + 1),
            select((weight & 255) == Ints{}, splat(128), weight)};
}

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

    /// Moves `pick` to the last of its vector.
    HAARVEST_INLINE static SourcePairs fetch(const Pick*& pick, const std::uint8_t* upper,
                                             const std::uint8_t* lower) {
        SourcePairs pairs{pick->from(upper), pick->from(lower)};
        while (!pick->isLast) {
            const auto kept = as<Vec<std::int8_t>>((++pick)->choices) < Vec<std::int8_t>{};
            pairs = {select(kept, pairs.above, pick->from(upper)),
                     select(kept, pairs.below, pick->from(lower))};
        }
        return pairs;
    }

    /// The place of each source pixel, or 128 if it is out of reach.
    HAARVEST_INLINE static Sums choose(Ints source, int first) {
        const auto place = as<Sums>(source - first);
        return select(place < splat<std::uint32_t>(reach), place, splat(128U));
    }

    [[nodiscard]] HAARVEST_INLINE Bytes from(const std::uint8_t* row) const {
#if HAARVEST_VECTOR_BYTES == 64
        return as<Bytes>(_mm512_permutexvar_epi8(as<__m512i>(choices), as<__m512i>(load(row + start))));
#elif HAARVEST_VECTOR_BYTES == 32
        const __m256i twice = _mm256_broadcastsi128_si256(as<__m128i>(load<std::uint8_t, 16>(row + start)));
        return as<Bytes>(_mm256_shuffle_epi8(twice, as<__m256i>(choices)));
#else
        return as<Bytes>(vqtbl1q_u8(vld1q_u8(row + start), as<uint8x16_t>(choices)));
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

    HAARVEST_INLINE static SourcePairs fetch(const Pick* pick, const std::uint8_t* upper,
                                             const std::uint8_t* lower) {
        return {tiled::pairsOf(read(upper, pick->first), read(upper, pick->second)),
                tiled::pairsOf(read(lower, pick->first), read(lower, pick->second))};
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

/// The rounded blend of two results of `blendPairs`. `weights` alternate between the upper's and the lower's.
HAARVEST_INLINE Words blendRows(Words upper, Words lower, Words weights) {
    constexpr std::int32_t offset = (256 + 1) << 15;
    const Ints low = tiled::dotPairs(tiled::shuffle<order::interleaved<0>>(upper, lower), weights) + offset;
    const Ints high = tiled::dotPairs(tiled::shuffle<order::interleaved<1>>(upper, lower), weights) + offset;
    return tiled::shuffle<order::upperHalves>(as<Words>(low), as<Words>(high));
}

/// How to make a stretch of target columns from any two source rows.
class ColumnPlan {
public:
    /// Plans as many of `count` columns as there is room for, and returns how many.
    int assign(int first, int count, int sourceWidth, int targetWidth) {
        Pick* pick = picks_.data();
        for (columns_ = 0; columns_ < count && picks_.data() + picks_.size() - pick >= wordLanes;
             columns_ += wordLanes) {
            const std::array taps = {
                tiled::tapsOf(first + columns_, sourceWidth, targetWidth),
                tiled::tapsOf(first + columns_ + int{intLanes}, sourceWidth, targetWidth)};
            const Words weights = tiled::narrow(taps[0].weight, taps[1].weight);
            pick = Pick::plan(taps, sourceWidth, pick);
            pick[-1].weights = tiled::pairsOf(splat<std::uint16_t>(256) - weights, weights);
        }
        return columns_ = columns_ < count ? columns_ : count;
    }

    /// The source rows must have at least `Pick::reach` bytes.
    HAARVEST_INLINE void apply(const std::uint8_t* upper, const std::uint8_t* lower, int weight,
                               std::uint8_t* out) const {
        const std::array shares = {static_cast<std::uint16_t>(256 - weight),
                                   static_cast<std::uint16_t>(weight)};
        const auto rowWeights = as<Words>(splat(as<std::uint32_t>(shares)));
        const Pick* pick = picks_.data();
        for (std::ptrdiff_t left = columns_; left > 0; left -= wordLanes, out += wordLanes, ++pick) {
            const auto [above, below] = Pick::fetch(pick, upper, lower);
            const Words pixels = tiled::blendRows(tiled::blendPairs(above, pick->weights),
                                                  tiled::blendPairs(below, pick->weights), rowWeights);
            tiled::storeBytes(out, pixels, left);
        }
    }

private:
    std::array<Pick, 4096 / vectorBytes> picks_;
    int columns_;
};

/// Writes that region of the resized image, row after row with no padding.
inline void resize(GrayView source, Size layer, Rect region, std::uint8_t* out) {
    if (layer == source.size()) return detail::copyRegion(source, region, out);
    std::array<std::array<std::uint8_t, Pick::reach>, 2> padded{};
    ColumnPlan plan;
    Taps rows{};
    for (int x = 0; x < region.width;) {
        const int count = plan.assign(region.x + x, region.width - x, source.width, layer.width);
        for (int y = 0; y < region.height; ++y) {
            const auto lane = static_cast<std::size_t>(y) % intLanes;
            if (lane == 0) rows = tiled::tapsOf(region.y + y, source.height, layer.height);
            const std::uint8_t* upper = source.row(rows.first[lane]);
            const std::uint8_t* lower = source.row(rows.second[lane]);
            if (source.width < Pick::reach) {
                std::memcpy(padded[0].data(), std::exchange(upper, padded[0].data()),
                            static_cast<std::size_t>(source.width));
                std::memcpy(padded[1].data(), std::exchange(lower, padded[1].data()),
                            static_cast<std::size_t>(source.width));
            }
            plan.apply(upper, lower, rows.weight[lane], out + std::ptrdiff_t{y} * region.width + x);
        }
        x += count;
    }
}

}  // namespace tiled
