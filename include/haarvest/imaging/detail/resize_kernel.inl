// Bilinear resizing. A vector of target pixels needs a pair of source bytes for each lane. They are collected
// by byte shuffles from a few loads, which are planned once and repeated on every row.

namespace tiled {

/// How many source bytes one shuffle can choose from.
inline constexpr int pickReach = vectorBytes == 64 ? 64 : 16;
inline constexpr std::uint8_t noByte = 0x80;

/// Byte i is `from[choices[i]]`, or 0 for `noByte`.
HAARVEST_INLINE Bytes pickBytes(const std::uint8_t* from, Bytes choices) {
#if HAARVEST_VECTOR_BYTES == 64
    const auto index = as<__m512i>(choices);
    return as<Bytes>(_mm512_maskz_permutexvar_epi8(_mm512_testn_epi8_mask(index, as<__m512i>(splat(noByte))),
                                                   index, as<__m512i>(load(from))));
#elif HAARVEST_VECTOR_BYTES == 32
    const __m256i twice = _mm256_broadcastsi128_si256(as<__m128i>(load<std::uint8_t, 16>(from)));
    return as<Bytes>(_mm256_shuffle_epi8(twice, as<__m256i>(choices)));
#elif HAARVEST_NEON
    return as<Bytes>(vqtbl1q_u8(vld1q_u8(from), as<uint8x16_t>(choices)));
#else
    Bytes picked{};
    HAARVEST_UNROLL
    for (std::size_t i = 0; i < vectorBytes; ++i) picked[i] = from[choices[i] % pickReach];
    return select(choices == splat(noByte), Bytes{}, picked);
#endif
}

/// The dot product of each pair of bytes with its pair of weights, which add up to 256.
HAARVEST_INLINE Words blendPairs(Bytes pairs, Bytes weights) {
    // The instruction wants one side signed, so the pixels lose 128, and the result gets it back.
#if HAARVEST_VECTOR_BYTES == 64
    return as<Words>(_mm512_maddubs_epi16(as<__m512i>(weights), as<__m512i>(pairs ^ 0x80))) ^ 0x8000;
#elif HAARVEST_VECTOR_BYTES == 32
    return as<Words>(_mm256_maddubs_epi16(as<__m256i>(weights), as<__m256i>(pairs ^ 0x80))) ^ 0x8000;
#else
    return tiled::byteAt<0>(as<Words>(pairs)) * tiled::byteAt<0>(as<Words>(weights)) +
           tiled::byteAt<1>(as<Words>(pairs)) * tiled::byteAt<1>(as<Words>(weights));
#endif
}

/// The rounded blend of two rows that are scaled by 256. High and low bytes go apart to stay within 16 bits.
HAARVEST_INLINE Words blendRows(Words upper, Words lower, Words upperWeight, Words lowerWeight) {
    const Words high = (upper >> 8) * upperWeight + (lower >> 8) * lowerWeight;
    const Words low = (upper & 255) * upperWeight + (lower & 255) * lowerWeight;
    return (high + (low >> 8) + 128) >> 8;
}

/// How to make a stretch of target columns from any two source rows.
class ColumnPlan {
public:
    /// Plans as many of `count` columns as there is room for, and returns how many.
    int assign(const ResizeAxis& axis, int sourceWidth, int first, int count) {
        const int lastStart = sourceWidth > pickReach ? sourceWidth - pickReach : 0;
        std::size_t picks = 0;
        int done = 0;
        for (std::size_t vector = 0; done < count && vector < maxVectors && picks + wordLanes <= maxPicks;
             ++vector) {
            for (std::size_t byte = 0; byte < vectorBytes; byte += 2) {
                const ResizeAxis::Tap tap = axis.at(first + done);
                done += done < count ? 1 : 0;
                if (byte == 0 || tap.second >= starts_[picks - 1] + pickReach) {
                    starts_[picks] = tap.first < lastStart ? tap.first : lastStart;
                    choices_[picks++].fill(noByte);
                }
                choices_[picks - 1][byte] = static_cast<std::uint8_t>(tap.first - starts_[picks - 1]);
                choices_[picks - 1][byte + 1] = static_cast<std::uint8_t>(tap.second - starts_[picks - 1]);
                weights_[vector][byte] = static_cast<std::uint8_t>(256 - tap.weight);
                weights_[vector][byte + 1] = static_cast<std::uint8_t>(tap.weight);
            }
            ends_[vector] = picks;
        }
        return columns_ = done;
    }

    /// The source rows must have at least `pickReach` bytes.
    HAARVEST_INLINE void apply(const std::uint8_t* upper, const std::uint8_t* lower, int weight,
                               std::uint8_t* out) const {
        const Words upperWeight = splat(static_cast<std::uint16_t>(256 - weight));
        const Words lowerWeight = splat(static_cast<std::uint16_t>(weight));
        const std::uint8_t* const end = out + columns_;
        std::size_t pick = 0;
        for (std::size_t vector = 0;; ++vector, out += wordLanes) {
            Bytes above{};
            Bytes below{};
            do {
                const Bytes choices = load(choices_[pick].data());
                above |= tiled::pickBytes(upper + starts_[pick], choices);
                below |= tiled::pickBytes(lower + starts_[pick], choices);
            } while (++pick < ends_[vector]);
            const Bytes weights = load(weights_[vector].data());
            const auto pixels = convert<std::uint8_t>(tiled::blendRows(tiled::blendPairs(above, weights),
                                                                       tiled::blendPairs(below, weights),
                                                                       upperWeight, lowerWeight));
            if (end - out < wordLanes) {
                const auto last = pixels;
                std::memcpy(out, &last, static_cast<std::size_t>(end - out));
                return;
            }
            store(out, pixels);
            if (end - out == wordLanes) return;
        }
    }

private:
    static constexpr std::size_t maxVectors = 2048 / vectorBytes;
    static constexpr std::size_t maxPicks = 4 * maxVectors;

    alignas(vectorBytes) std::array<std::array<std::uint8_t, vectorBytes>, maxPicks> choices_;
    alignas(vectorBytes) std::array<std::array<std::uint8_t, vectorBytes>, maxVectors> weights_;
    std::array<int, maxPicks> starts_;
    std::array<std::size_t, maxVectors> ends_;  ///< where each vector's picks end
    int columns_;
};

/// Writes that region of the resized image, row after row with no padding.
inline void resize(GrayView source, Size layer, Rect region, std::uint8_t* out) {
    const ResizeAxis columns(source.width, layer.width);
    const ResizeAxis rows(source.height, layer.height);
    std::array<std::array<std::uint8_t, pickReach>, 2> padded{};
    ColumnPlan plan;
    for (int x = 0; x < region.width;) {
        const int count = plan.assign(columns, source.width, region.x + x, region.width - x);
        for (int y = 0; y < region.height; ++y) {
            const ResizeAxis::Tap tap = rows.at(region.y + y);
            std::array<const std::uint8_t*, 2> from = {source.row(tap.first), source.row(tap.second)};
            for (std::size_t i = 0; i < 2 && source.width < pickReach; ++i) {
                std::memcpy(padded[i].data(), from[i], static_cast<std::size_t>(source.width));
                from[i] = padded[i].data();
            }
            plan.apply(from[0], from[1], tap.weight, out + std::ptrdiff_t{y} * region.width + x);
        }
        x += count;
    }
}

}  // namespace tiled
