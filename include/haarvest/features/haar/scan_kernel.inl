namespace tiled {

/// Some vectors of windows that go through the nodes together.
template <class Member, std::size_t Count>
class HaarGroup {
public:
    HAARVEST_INLINE HaarGroup(const StagePlaces places, const float* gains, std::size_t gainPitch,
                              const WindowVector* vectors) {
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) {
            std::array<WindowVector, Member::parts> parts;
            HAARVEST_UNROLL
            for (WindowVector& part : parts) part = vectors++->fetch();
            members_[k].assign(places, parts);
            lowGains_[k] = load(gains + parts.front().place(gainPitch));
            highGains_[k] = load(gains + parts.back().place(gainPitch) + (Member::parts == 1 ? intLanes : 0));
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
                    addCorner<Form>(i, tiled::entriesAt(members_[k].origin + pair[i % 2]), plain[k],
                                    weighted[k]);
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
        std::array<typename Member::Origin, Count> origins;
        HAARVEST_UNROLL
        for (std::size_t k = 0; k < Count; ++k) origins[k] = members_[k].origin;
        std::array<Floats, Count> low{};
        std::array<Floats, Count> high{};
        for (std::size_t term = 0; term < test.terms; ++term) {
            const std::array<WideSums, Count> sums = tiled::sumStrips(origins, test.rects[term]);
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
        // Regrouped, the sums would need all offsets in registers at once.
        if (index % 2 == 1) sum = tiled::settled(sum);
    }

    HAARVEST_INLINE void compare(std::size_t k, std::size_t node, Floats low, Floats high,
                                 Floats threshold) const {
        members_[k].write(node, tiled::lessBits(low * lowGains_[k], threshold),
                          tiled::lessBits(high * highGains_[k], threshold));
    }

    std::array<Floats, Count> lowGains_;
    std::array<Floats, Count> highGains_;
    std::array<Member, Count> members_;
};

/// For `decideVectors`.
struct HaarKernel {
    /// As many as the registers hold.
    static constexpr std::size_t together = vectorBytes == 64 ? 4 : 2;

    template <class Member, std::size_t Count>
    HAARVEST_NOINLINE void decide(const StagePlaces& places, std::span<const WindowVector> vectors) const {
        for (; !vectors.empty(); vectors = vectors.subspan(Count * Member::parts)) {
            const HaarGroup<Member, Count> group(places, gains, gainPitch, vectors.data());
            group.template decide<HaarForm::edge>(tests);
            group.template decide<HaarForm::nested>(tests);
            group.template decide<HaarForm::chequer>(tests);
            for (const WideHaarTest& test : tests.wide) group.decide(test);
        }
    }

    const HaarTests& tests;
    const float* gains;
    std::size_t gainPitch;
};

inline void decideHaar(const HaarTests& tests, const HaarTile& tile, const SumLayout& layout,
                       std::span<const WindowRun> runs, std::uint32_t* left) {
    tiled::decideVectors(HaarKernel{tests, tile.gains.data(), static_cast<std::size_t>(tile.gainPitch)},
                         {tile.sums.entries.data(), static_cast<std::size_t>(layout.origin(0, 1)),
                          reinterpret_cast<std::byte*>(left)},
                         tests.nodes, runs);
}

}  // namespace tiled
