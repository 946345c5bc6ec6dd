namespace tiled {

/// Writes each cell's values in the windows side by side, and the cells `stride` apart. Lines of adjacent
/// cells may be read up to 15 bytes past their ends, and as many values may be written past the last.
inline void transposeCells(std::span<const ChannelWindow> windows, std::uint8_t* out, std::ptrdiff_t stride) {
    constexpr std::size_t side = 16;
    const std::ptrdiff_t width = windows[0].cells.width;
    const std::ptrdiff_t lines = windows[0].cells.height * CellSquare::planes;
    bool adjacent = true;
    for (const ChannelWindow& window : windows) adjacent = adjacent && window.cellStride == 1;
    for (std::ptrdiff_t line = 0; line < lines; ++line, out += width * stride) {
        for (std::size_t i = 0; !adjacent && i < windows.size(); ++i) {
            const std::uint8_t* const from = windows[i].first + line * windows[i].lineStride;
            for (std::ptrdiff_t x = 0; x < width; ++x)
                (out + i)[x * stride] = from[x * windows[i].cellStride];
        }
        for (std::ptrdiff_t x = 0; adjacent && x < width; x += side) {
            for (std::size_t first = 0; first < windows.size(); first += side) {
                std::array<Vec<std::uint8_t, side>, side> square;
                HAARVEST_UNROLL
                for (std::size_t i = 0; i < side; ++i) {
                    const ChannelWindow& window = windows[first + i < windows.size() ? first + i : first];
                    square[i] = load<std::uint8_t, side>(window.first + line * window.lineStride + x);
                }
                tiled::transpose(square);
                for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{side} && x + i < width; ++i)
                    store(out + (x + i) * stride + first, square[static_cast<std::size_t>(i)]);
            }
        }
    }
}

/// `first - second` for each sample, where a null `second` stands for zeros.
inline void channelColumn(const std::uint8_t* first, const std::uint8_t* second, std::span<float> values) {
    std::size_t i = 0;
    for (; i + intLanes <= values.size(); i += intLanes) {
        const Ints less = second != nullptr ? tiled::loadInts(second + i) : Ints{};
        store(values.data() + i, convert<float>(tiled::loadInts(first + i) - less));
    }
    for (; i < values.size(); ++i)
        values[i] = static_cast<float>(first[i] - (second != nullptr ? second[i] : 0));
}

}  // namespace tiled
