namespace tiled {

/// Lists the words that are not 0, and clears them. They are looked at in whole groups of 64.
inline RunList takeRuns(std::uint32_t* words, std::size_t count, WindowRun* room) {
    std::size_t runs = 0;
    std::size_t windows = 0;
    for (std::size_t group = 0; group < count; group += 64) {
        std::uint64_t filled = 0;
        HAARVEST_UNROLL
        for (std::size_t i = 0; i < 64; i += intLanes) {
            // Only 0 becomes the least of all numbers.
            const auto flipped = as<Ints>(load(words + group + i) ^ 0x80000000U);
            filled |= std::uint64_t{tiled::lessBits(as<Ints>(splat(0x80000000U)), flipped)} << i;
        }
        for (; filled != 0; filled &= filled - 1) {
            const std::size_t word = group + static_cast<std::size_t>(std::countr_zero(filled));
            windows += static_cast<std::size_t>(std::popcount(words[word]));
            room[runs++] = {static_cast<std::uint16_t>(word % runsPerRow * WindowRun::length),
                            static_cast<std::uint16_t>(word / runsPerRow), std::exchange(words[word], 0U)};
        }
    }
    return {{room, runs}, windows};
}

}  // namespace tiled
