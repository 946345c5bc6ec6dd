namespace tiled {

/// Y, Cr and Cb of the pixels in the 32-bit lanes. It reads a whole vector.
template <std::size_t Channels>
HAARVEST_INLINE std::array<Sums, 3> colorLanes(const std::uint8_t* from, bool redFirst) {
    const Bytes bytes = load(from);
    const auto pixels = as<Sums>(tiled::shuffle<order::spread<Channels>>(bytes, bytes));
    const Sums red = redFirst ? tiled::byteAt<0>(pixels) : tiled::byteAt<2>(pixels);
    const Sums blue = redFirst ? tiled::byteAt<2>(pixels) : tiled::byteAt<0>(pixels);
    const Sums luma = (red * ColorWeights::red + tiled::byteAt<1>(pixels) * ColorWeights::green +
                       blue * ColorWeights::blue + 16384U) >>
                      15U;
    return {luma, ((red - luma) * ColorWeights::redChroma + 0x8080U) >> 8U,
            ((blue - luma) * ColorWeights::blueChroma + 0x8080U) >> 8U};
}

template <std::size_t Channels>
void colorRow(const std::uint8_t* from, std::ptrdiff_t count, bool redFirst,
              const std::array<std::uint8_t*, 3>& out) {
    constexpr std::ptrdiff_t channels = Channels;
    constexpr std::ptrdiff_t reach = channels * intLanes + 2 * wordLanes;
    std::array<std::uint8_t, reach> padded{};
    for (std::ptrdiff_t x = 0; x < count; x += wordLanes, from += channels * wordLanes) {
        const bool nearEnd = (count - x) * channels < reach;
        if (nearEnd) std::memcpy(padded.data(), from, static_cast<std::size_t>((count - x) * channels));
        const std::uint8_t* pixels = nearEnd ? padded.data() : from;
        const std::array<Sums, 3> low = tiled::colorLanes<Channels>(pixels, redFirst);
        const std::array<Sums, 3> high = tiled::colorLanes<Channels>(pixels + channels * intLanes, redFirst);
        HAARVEST_UNROLL
        for (std::size_t plane = 0; plane < 3; ++plane)
            tiled::storeBytes(out[plane] + x, tiled::narrow(low[plane], high[plane]), count - x);
    }
}

/// Writes `count` means of squares of four pixels, and up to a vector more.
inline void halveRow(const std::uint8_t* from, std::ptrdiff_t stride, std::ptrdiff_t count,
                     std::uint8_t* out) {
    for (std::ptrdiff_t x = 0; x < count; x += wordLanes)
        tiled::storeCapped(out + x, tiled::squareMeans(from + 2 * x, stride));
}

}  // namespace tiled
