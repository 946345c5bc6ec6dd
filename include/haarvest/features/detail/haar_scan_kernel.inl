namespace tiled {

/// What the nodes read. The pitches are from one row of windows to the next.
struct HaarSources {
    const std::uint16_t* table;
    std::size_t tablePitch;
    const float* gains;
    std::size_t gainPitch;
};

/// Some vectors of windows that go through the nodes together, and so share the cost of reading each.
template <std::size_t Count>
class HaarGroup {
public:
    HAARVEST_INLINE HaarGroup(const HaarSources sources, const WindowVector* vectors, std::byte* left) {
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) {
            const WindowVector vector = vectors[k].fetch();
            origins_[k] = detail::loadedAlone(sources.table + vector.place(sources.tablePitch));
            left_[k] = detail::loadedAlone(left + vector.bits());
            lowGains_[k] = load(sources.gains + vector.place(sources.gainPitch));
            highGains_[k] = load(sources.gains + vector.place(sources.gainPitch) + intLanes);
        }
    }

    template <HaarForm Form>
    HAARVEST_INLINE void decide(const HaarTests& tests) const {
        constexpr std::size_t corners = detail::cornerCount(Form);
        for (const NarrowHaarTest& test : tests.narrow[static_cast<std::size_t>(Form)]) {
            std::array<Words, Count> plain{};
            std::array<Words, Count> weighted{};
            OffsetPair pair;
            HAARVEST_UNROLL
            for (std::size_t i = 0; i < corners; ++i) {
                if (i % 2 == 0) pair = test.offsets[i / 2].fetch();
                HAARVEST_UNROLL
                for (std::size_t k = 0; k < Count; ++k) {
                    addCorner<Form>(i, load(origins_[k] + pair[i % 2]), plain[k], weighted[k]);
                }
            }
            const std::size_t node = corners % 2 == 1 ? pair[1] : test.offsets[corners / 2][0];
            const auto weight = as<Words>(splat(test.weights));
            const Floats threshold = splat(test.threshold);
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < Count; ++k) {
                const Words twice = plain[k] + weighted[k] + weighted[k];
                const auto raw =
                    as<Vec<std::int16_t>>(Form == HaarForm::edge     ? twice
                                          : Form == HaarForm::nested ? plain[k] + weighted[k] * weight
                                                                     : twice * weight);
                compare(k, node, convert<float>(tiled::widen<0>(raw)), convert<float>(tiled::widen<1>(raw)),
                        threshold);
            }
        }
    }

    HAARVEST_INLINE void decide(const WideHaarTest& test) const {
        std::array<Floats, Count> low{};
        std::array<Floats, Count> high{};
        for (std::size_t term = 0; term < test.terms; ++term) {
            const std::array<WideSums, Count> sums = tiled::sumStrips(origins_, test.rects[term]);
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < Count; ++k) {
                low[k] += unfused(convert<float>(sums[k].low) * test.weights[term]);
                high[k] += unfused(convert<float>(sums[k].high) * test.weights[term]);
            }
        }
        const Floats threshold = splat(test.threshold);
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) compare(k, test.node, low[k], high[k], threshold);
    }

private:
    template <HaarForm Form>
    HAARVEST_INLINE static void addCorner(std::size_t index, Words entries, Words& plain, Words& weighted) {
        Words& sum = index < 4 ? plain : weighted;
        const bool negative = Form == HaarForm::chequer
                                  ? index / 4 == 1
                                  : index % 4 >= 2 || (Form == HaarForm::edge && index == 5);
        sum = negative ? sum - entries : index == 8 ? sum + entries + entries : sum + entries;
    }

    HAARVEST_INLINE void compare(std::size_t k, std::size_t node, Floats low, Floats high,
                                 Floats threshold) const {
        const std::uint32_t lowBits = tiled::lessBits(low * lowGains_[k], threshold);
        const std::uint32_t highBits = tiled::lessBits(high * highGains_[k], threshold);
#if HAARVEST_VECTOR_BYTES == 64
        // Two stores are faster than joining the masks.
        _store_mask16(reinterpret_cast<__mmask16*>(left_[k] + 4 * node), static_cast<__mmask16>(lowBits));
        _store_mask16(reinterpret_cast<__mmask16*>(left_[k] + 4 * node + 2),
                      static_cast<__mmask16>(highBits));
#else
        tiled::storeBits(left_[k], node, lowBits | highBits << intLanes);
#endif
    }

    std::array<Floats, Count> lowGains_;
    std::array<Floats, Count> highGains_;
    std::array<const std::uint16_t*, Count> origins_;
    std::array<std::byte*, Count> left_;  ///< their bits in the first node's word
};

/// For `decideVectors`.
struct HaarKernel {
    /// As many as the registers hold.
    static constexpr std::size_t together = vectorBytes == 64 ? 4 : 2;

    template <std::size_t Count>
    HAARVEST_NOINLINE void decide(std::span<const WindowVector> vectors, std::byte* left) const {
        for (; !vectors.empty(); vectors = vectors.subspan(Count)) {
            const HaarGroup<Count> group(sources, vectors.data(), left);
            group.template decide<HaarForm::edge>(tests);
            group.template decide<HaarForm::nested>(tests);
            group.template decide<HaarForm::chequer>(tests);
            for (const WideHaarTest& test : tests.wide) group.decide(test);
        }
    }

    const HaarTests& tests;
    HaarSources sources;
};

inline void decideHaar(const HaarTests& tests, const HaarTile& tile, const SumLayout& layout,
                       std::span<const WindowRun> runs, std::uint32_t* left) {
    const HaarSources sources{tile.sums.entries.data(), static_cast<std::size_t>(layout.origin(0, 1)),
                              tile.gains.data(), static_cast<std::size_t>(tile.gainPitch)};
    tiled::decideVectors(HaarKernel{tests, sources}, tests.nodes, runs, left);
}

}  // namespace tiled
