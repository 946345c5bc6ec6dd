namespace tiled {

/// One grey value in each 32-bit lane. It reads a whole vector.
template <std::size_t Channels>
HAARVEST_INLINE Sums grayLanes(const std::uint8_t* from, const std::array<std::uint32_t, 3>& weights) {
    const Bytes bytes = load(from);
    const auto pixels = as<Sums>(tiled::shuffle<order::spread<Channels>>(bytes, bytes));
    return (tiled::byteAt<0>(pixels) * weights[0] + tiled::byteAt<1>(pixels) * weights[1] +
            tiled::byteAt<2>(pixels) * weights[2] + 16384U) >>
           15U;
}

/// `weights` are those of a pixel's first three bytes, in parts of 2^15.
template <std::size_t Channels>
void grayRow(const std::uint8_t* from, std::ptrdiff_t count, const std::array<std::uint32_t, 3> weights,
             std::uint8_t* out) {
    constexpr std::ptrdiff_t channels = Channels;
    constexpr std::ptrdiff_t reach = channels * intLanes + 2 * wordLanes;
    std::array<std::uint8_t, reach> padded{};
    for (; count > 0; count -= wordLanes, from += channels * wordLanes, out += wordLanes) {
        const bool nearEnd = count * channels < reach;
        if (nearEnd) std::memcpy(padded.data(), from, static_cast<std::size_t>(count * channels));
        const std::uint8_t* pixels = nearEnd ? padded.data() : from;
        const Sums low = tiled::grayLanes<Channels>(pixels, weights);
        const Sums high = tiled::grayLanes<Channels>(pixels + channels * intLanes, weights);
        tiled::storeBytes(out, tiled::narrow(low, high), count);
    }
}

}  // namespace tiled
