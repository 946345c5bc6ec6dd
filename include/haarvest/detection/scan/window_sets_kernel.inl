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

/// Appends the runs to `list` with `live` as their windows, unless that leaves none. The list may grow into
/// their memory.
inline void appendRuns(RunList& list, std::span<const WindowRun> runs, const std::uint32_t* live) {
    WindowRun* end = list.runs.data() + list.runs.size();
    std::size_t windows = list.windows;
#if HAARVEST_VECTOR_BYTES == 64
    for (; runs.size() >= 8; runs = runs.subspan(8), live += 8) {
        const __m512i lives = _mm512_maskz_expand_epi32(
            0xAAAA, _mm512_castsi256_si512(as<__m256i>(load<std::uint32_t, 8>(live))));
        const __mmask8 kept = _mm512_test_epi64_mask(lives, lives);
        const __m512i all = _mm512_mask_mov_epi32(_mm512_loadu_si512(runs.data()), 0xAAAA, lives);
        _mm512_storeu_si512(end, _mm512_maskz_compress_epi64(kept, all));
        end += std::popcount(kept);
        HAARVEST_UNROLL
        for (std::size_t i = 0; i < 8; ++i) windows += static_cast<std::size_t>(std::popcount(live[i]));
    }
#endif
    for (WindowRun run : runs) {
        run.live = *live++;
        windows += static_cast<std::size_t>(std::popcount(run.live));
        *end = run;
        end += run.live != 0 ? 1 : 0;
    }
    list = {{list.runs.data(), end}, windows};
}

/// Takes the windows that OpenCV skips out of the runs and of `passed`. The runs start `firstColumn` windows
/// into their rows, and `skipAt` has for each row the column to skip next, if that starts a run.
///
/// In a stretch of rejected windows every second one is skipped, and so is the window after the stretch if
/// its length is odd. Adding its lowest bit to a stretch carries to its end, which tells the two kinds apart.
/// If the run's first window is skipped, that turns round only the first stretch.
inline void skipAfterRejections(std::span<WindowRun> runs, std::uint32_t* passed, int firstColumn,
                                int* skipAt) {
    constexpr std::uint64_t even = 0x5555555555555555;
    for (WindowRun& run : runs) {
        const auto [x, y, live] = run;
        const std::uint32_t passing = *passed;
        const std::uint64_t rejected = live & ~passing;
        const std::uint64_t oddStarts = rejected & ~(rejected << 1) & ~even;
        const std::uint64_t carried = rejected + oddStarts;
        const std::uint64_t first = skipAt[y] == firstColumn + x ? 1 : 0;
        const std::uint64_t skips = (rejected & ~(carried ^ even)) << 1 ^ rejected ^ (rejected + first);
        // With no carry, this is a column that starts no run.
        skipAt[y] = firstColumn + x + WindowRun::length - 1 + static_cast<int>(skips >> WindowRun::length);
        run.live = live & ~static_cast<std::uint32_t>(skips);
        *passed++ = passing & ~static_cast<std::uint32_t>(skips);
    }
}

/// Moves the windows of the first runs to `points`, of which `size` are taken, until they fill a pack or the
/// runs end, and returns the new size. There must be room for two packs.
inline std::size_t listWindows(std::span<WindowRun>& runs, GridPoint* points, std::size_t size) {
    std::size_t used = 0;
    for (; used < runs.size() && size < WindowRun::length; ++used) {
        const WindowRun run = runs[used];
#if HAARVEST_VECTOR_BYTES == 64
        const Sums low = tiled::counting<std::uint32_t>() + (run.x | std::uint32_t{run.y} << 16U);
        const auto lowBits = static_cast<__mmask16>(run.live);
        _mm512_storeu_si512(points + size, _mm512_maskz_compress_epi32(lowBits, as<__m512i>(low)));
        _mm512_storeu_si512(
            points + size + std::popcount(lowBits),
            _mm512_maskz_compress_epi32(static_cast<__mmask16>(run.live >> 16U), as<__m512i>(low + 16U)));
#else
        // In fours, which leaves fewer ends of loops to predict.
        GridPoint* point = points + size;
        for (std::uint32_t live = run.live; live != 0;) {
            HAARVEST_UNROLL
            for (int i = 0; i < 4; ++i, live &= live - 1) {
                *point++ = {static_cast<std::uint16_t>(run.x + std::countr_zero(live)), run.y};
            }
        }
#endif
        size += static_cast<std::size_t>(std::popcount(run.live));
    }
    runs = runs.subspan(used);
    return size;
}

}  // namespace tiled
