// How runs become the vectors of windows that go through a stage's nodes.

namespace tiled {

/// Whether any window is live in the vector that starts at `lane`.
HAARVEST_INLINE bool anyLive(WindowRun run, std::ptrdiff_t lane) {
    return (run.live >> lane) << (WindowRun::length - wordLanes) != 0;
}

/// Where a word keeps the bits of the vector of windows that starts at `lane`.
HAARVEST_INLINE std::size_t byteOf(std::ptrdiff_t lane) {
    return static_cast<std::size_t>(std::endian::native == std::endian::little ? lane
                                                                               : 32 - wordLanes - lane) /
           8;
}

/// Writes the bits of one vector of windows, `node` words after `first`.
HAARVEST_INLINE void storeBits(std::byte* first, std::size_t node, std::uint32_t bits) {
    using Part = std::conditional_t<wordLanes == 32, std::uint32_t,
                                    std::conditional_t<wordLanes == 16, std::uint16_t, std::uint8_t>>;
    const auto part = static_cast<Part>(bits);
    std::memcpy(first + node * sizeof bits, &part, sizeof part);
}

#if HAARVEST_VECTOR_BYTES == 64
/// The same for half a vector.
HAARVEST_INLINE void storeHalf(std::byte* first, std::size_t node, std::uint32_t bits) {
    const auto half = static_cast<__mmask16>(bits);
    std::memcpy(first + node * sizeof bits, &half, sizeof half);
}
#endif

/// A vector of windows, or half of one, that waits for its nodes. One load fetches it.
class WindowVector {
public:
    WindowVector() = default;
    HAARVEST_INLINE WindowVector(WindowRun run, std::uint32_t lane, std::uint64_t bits)
        : fields_((run.x | std::uint64_t{run.y} << 16U | bits << 32U) + lane) {}

    [[nodiscard]] HAARVEST_INLINE WindowVector fetch() const {
        WindowVector copy;
        copy.fields_ = detail::loadedAlone(fields_);
        return copy;
    }

    /// In a table with one entry for each window.
    [[nodiscard]] HAARVEST_INLINE std::size_t place(std::size_t pitch) const {
        return static_cast<std::size_t>((fields_ >> 16U & 0xFFFFU) * pitch + (fields_ & 0xFFFFU));
    }

    /// How many bytes into the output its bits for the first node go.
    [[nodiscard]] HAARVEST_INLINE std::size_t bits() const {
        return static_cast<std::size_t>(fields_ >> 32U);
    }

private:
    std::uint64_t fields_;
};

/// Where a stage reads and writes.
struct StagePlaces {
    const std::uint16_t* table;
    std::size_t pitch;  ///< from one row of windows to the next
    std::byte* left;
};

HAARVEST_INLINE Words entriesAt(const std::uint16_t* origin) {
    return load(origin);
}

/// Neighbouring windows in all lanes.
struct WholeVector {
    using Origin = const std::uint16_t*;
    static constexpr std::size_t parts = 1;

    HAARVEST_INLINE void assign(const StagePlaces& places, const std::array<WindowVector, parts>& vectors) {
        origin = detail::loadedAlone(places.table + vectors[0].place(places.pitch));
        left = detail::loadedAlone(places.left + vectors[0].bits());
    }

    HAARVEST_INLINE void write(std::size_t node, std::uint32_t bits) const {
        tiled::storeBits(left, node, bits);
    }

    HAARVEST_INLINE void write(std::size_t node, std::uint32_t low, std::uint32_t high) const {
#if HAARVEST_VECTOR_BYTES == 64
        // Two stores are faster than joining the masks.
        tiled::storeHalf(left, node, low);
        tiled::storeHalf(left + 2, node, high);
#else
        write(node, low | high << intLanes);
#endif
    }

    Origin origin;
    std::byte* left;  ///< its bits in the first node's word
};

#if HAARVEST_VECTOR_BYTES == 64
/// Two runs in one vector, where the live windows of each fit half of it. Most whole vectors straddle two
/// cache lines, but only every second half does.
struct JoinedHalves {
    struct Origin {
        const std::uint16_t* low;
        const std::uint16_t* high;

        HAARVEST_INLINE Origin operator+(std::size_t offset) const { return {low + offset, high + offset}; }
    };
    static constexpr std::size_t parts = 2;

    HAARVEST_INLINE void assign(const StagePlaces& places, const std::array<WindowVector, parts>& vectors) {
        WholeVector low;
        WholeVector high;
        low.assign(places, {vectors[0]});
        high.assign(places, {vectors[1]});
        origin = {low.origin, high.origin};
        lowLeft = low.left;
        highLeft = high.left;
    }

    HAARVEST_INLINE void write(std::size_t node, std::uint32_t bits) const { write(node, bits, bits >> 16U); }

    HAARVEST_INLINE void write(std::size_t node, std::uint32_t low, std::uint32_t high) const {
        tiled::storeHalf(lowLeft, node, low);
        tiled::storeHalf(highLeft, node, high);
    }

    Origin origin;
    std::byte* lowLeft;
    std::byte* highLeft;
};

HAARVEST_INLINE Words entriesAt(JoinedHalves::Origin origin) {
    return as<Words>(
        _mm512_inserti64x4(_mm512_castsi256_si512(as<__m256i>(load<std::uint16_t, 16>(origin.low))),
                           as<__m256i>(load<std::uint16_t, 16>(origin.high)), 1));
}
#endif

/// The vectors of some runs.
struct VectorList {
    static constexpr std::size_t mostRuns = 128;

    /// Repeats the last until there is a multiple of `group`.
    HAARVEST_INLINE std::span<const WindowVector> padded(std::size_t group) {
        for (; size % group != 0; ++size) vectors[size] = vectors[size - 1];
        return {vectors.data(), size};
    }

    std::array<WindowVector, mostRuns * WindowRun::length / wordLanes + 8> vectors;
    std::size_t size = 0;
};

/// Lists the vectors that have live windows.
HAARVEST_INLINE void listVectors(std::span<const WindowRun> runs, std::size_t nodes, VectorList& list) {
    std::size_t size = 0;
    for (std::size_t word = 0; const WindowRun run : runs) {
        HAARVEST_UNROLL
        for (std::uint32_t lane = 0; lane < WindowRun::length; lane += wordLanes) {
            list.vectors[size] = {run, lane, word + tiled::byteOf(lane)};
            size += tiled::anyLive(run, lane) ? 1U : 0U;
        }
        word += nodes * sizeof(std::uint32_t);
    }
    list.size = size;
}

#if HAARVEST_VECTOR_BYTES == 64
/// Lists each run as a half, from its lane 0, 8 or 16 on, if its live windows fit that.
HAARVEST_INLINE void listVectors(std::span<const WindowRun> runs, std::size_t nodes, VectorList& wholes,
                                 VectorList& halves) {
    // In the fields of a `WindowVector`, whose lower half is that of a `WindowRun`.
    constexpr std::uint64_t eightLanes = 8 | std::uint64_t{1} << 32U;
    const std::uint64_t runBytes = nodes * sizeof(std::uint32_t) << 32U;
    Longs words = tiled::counting<std::uint64_t>() * runBytes;
    WindowVector* whole = wholes.vectors.data();
    WindowVector* half = halves.vectors.data();
    for (std::size_t first = 0; first < runs.size(); first += 8, words += 8 * runBytes) {
        const auto present =
            static_cast<__mmask8>(_bzhi_u32(0xFF, static_cast<unsigned>(runs.size() - first)));
        const auto some = as<Longs>(_mm512_maskz_loadu_epi64(present, runs.data() + first));
        const Longs live = some >> 32U;
        const Longs start = (live & 0xFFFFU) == 0 ? splat(2 * eightLanes)
                            : (live & 0xFFU) == 0 ? splat(eightLanes)
                                                  : Longs{};
        const __mmask8 fits = _mm512_mask_cmplt_epu64_mask(present, as<__m512i>(live >> (start & 0xFFU)),
                                                           _mm512_set1_epi64(0x10000));
        const Longs vectors = (some & 0xFFFFFFFFU) | words;
        const auto rest = static_cast<__mmask8>(present & ~fits);
        _mm512_storeu_si512(half, _mm512_maskz_compress_epi64(fits, as<__m512i>(vectors + start)));
        _mm512_storeu_si512(whole, _mm512_maskz_compress_epi64(rest, as<__m512i>(vectors)));
        half += std::popcount(fits);
        whole += std::popcount(rest);
    }
    wholes.size = static_cast<std::size_t>(whole - wholes.vectors.data());
    halves.size = static_cast<std::size_t>(half - halves.vectors.data());
}
#endif

/// Has a kernel decide some runs, `Kernel::together` vectors or halves at a time so that they share the cost
/// of reading each node.
template <class Kernel>
HAARVEST_INLINE void decideVectors(const Kernel& kernel, StagePlaces places, std::size_t nodes,
                                   std::span<const WindowRun> runs) {
    constexpr std::size_t together = Kernel::together;
    while (!runs.empty()) {
        const auto some = runs.first(runs.size() < VectorList::mostRuns ? runs.size() : VectorList::mostRuns);
        VectorList wholes;
#if HAARVEST_VECTOR_BYTES == 64
        if (some.size() >= 2 * together) {
            VectorList halves;
            tiled::listVectors(some, nodes, wholes, halves);
            kernel.template decide<JoinedHalves, together / 2>(places, halves.padded(together));
        } else {
            tiled::listVectors(some, nodes, wholes);
        }
#else
        tiled::listVectors(some, nodes, wholes);
#endif
        // One more costs less alone, and two or three less in a full group.
        if (wholes.size % together == 1)
            kernel.template decide<WholeVector, 1>(places, {&wholes.vectors[--wholes.size], 1});
        if (wholes.size > 0) kernel.template decide<WholeVector, together>(places, wholes.padded(together));
        runs = runs.subspan(some.size());
        places.left += some.size() * nodes * sizeof(std::uint32_t);
    }
}

}  // namespace tiled
