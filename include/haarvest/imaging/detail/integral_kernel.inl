namespace tiled {

/// `loadInts` reads at most this many bytes.
inline constexpr std::ptrdiff_t widenedBytes = 16;

/// Writes all rows but the first of the integral image of the pixels, or of their squares.
template <bool Squares>
void integralRows(GrayView image, std::uint32_t* out) {
    const std::ptrdiff_t stride = image.width + 1;
    for (int y = 0; y < image.height; ++y) {
        const std::uint8_t* pixels = image.row(y);
        out += stride;
        RunningSum<Sums> running{};
        std::ptrdiff_t x = 0;
        for (; x + widenedBytes <= image.width; x += intLanes) {
            const auto terms = as<Sums>(tiled::loadInts(pixels + x));
            store(out + x, load(out + x - stride) + running.before(Squares ? terms * terms : terms));
        }
        std::uint32_t sum = running.carry[0];
        for (; x < image.width; ++x) {
            out[x] = out[x - stride] + sum;
            sum += Squares ? std::uint32_t{pixels[x]} * pixels[x] : pixels[x];
        }
        out[x] = out[x - stride] + sum;
    }
}

/// Likewise the tilted one, whose entry (X, Y) sums the triangle that opens upwards from pixel (X - 1, Y -
/// 1). That is the two triangles diagonally above it, less their overlap, plus two pixels. At either edge the
/// outer one is the overlap. The image must not be empty.
inline void tiltedRows(GrayView image, std::uint32_t* out) {
    const std::ptrdiff_t width = image.width;
    const std::ptrdiff_t stride = width + 1;
    out += stride;
    out[0] = 0;
    for (std::ptrdiff_t x = 0; x < width; ++x) out[x + 1] = image.data[x];
    for (int y = 1; y < image.height; ++y) {
        const std::uint32_t* above = out;
        out += stride;
        const std::uint8_t* lower = image.row(y);
        const std::uint8_t* upper = image.row(y - 1);
        out[0] = above[1];
        std::ptrdiff_t x = 1;
        for (; x + widenedBytes <= width; x += intLanes) {
            const auto pixels = as<Sums>(tiled::loadInts(lower + x - 1) + tiled::loadInts(upper + x - 1));
            store(out + x, load(above + x - 1) + load(above + x + 1) - load(above + x - stride) + pixels);
        }
        for (; x < width; ++x)
            out[x] = above[x - 1] + above[x + 1] - above[x - stride] + lower[x - 1] + upper[x - 1];
        out[width] = above[width - 1] + lower[width - 1] + upper[width - 1];
    }
}

}  // namespace tiled
