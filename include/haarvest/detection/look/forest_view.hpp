#pragma once

// The descent of trees of channel features. The embedded detector uses this too.

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/hints.hpp>
#include <haarvest/features/channels/layout.hpp>

namespace haarvest::detail {

struct ForestTest {
    std::uint16_t first = 0;  ///< an offset from the window's first cell
    std::uint16_t second = 0;
    std::uint16_t counted = 0;  ///< a mask for the second
    std::int16_t bound = 0;

    /// Where a window goes from this test, if that is at `at` in its tree.
    [[nodiscard]] HAARVEST_INLINE std::size_t child(const std::uint8_t* cells, std::size_t at) const {
        return 2 * at + (cells[first] - (cells[second] & counted) >= bound ? 1 : 0);
    }
};

/// Trees laid out for one window at a time. Each is filled up to the depth of the deepest, so that several
/// are descended side by side with no branch. A tree has 2^depth tests, with the root at 1, and as many
/// leaves.
struct ForestView {
    /// Leaves are summed in these parts of 1.
    static constexpr float unit = 4096;
    static constexpr double maxLeaf = 7;
    static constexpr std::size_t together = 8;
    static constexpr float noFloor = -1e5F;

    const ForestTest* tests = nullptr;
    const std::int16_t* leaves = nullptr;
    std::size_t count = 0;
    std::size_t depth = 0;

    [[nodiscard]] constexpr std::size_t bytes() const {
        return (count << depth) * (sizeof *tests + sizeof *leaves);
    }

    /// The sum of the trees. It gives up as soon as that is below `floor`. `count` must be a multiple of
    /// `together`.
    [[nodiscard]] float operator()(const ChannelWindow& window, float floor = noFloor) const {
        const std::uint8_t* const cells = window.first;
        const std::size_t width = std::size_t{1} << depth;
        const auto least = static_cast<std::int64_t>(floor * unit);
        std::int64_t sum = 0;
        for (std::size_t first = 0; first < count && sum >= least; first += together) {
            const ForestTest* const some = tests + first * width;
            std::array<std::size_t, together> at;
            at.fill(1);
            for (std::size_t level = 0; level < depth; ++level) {
                HAARVEST_UNROLL
                for (std::size_t k = 0; k < together; ++k)
                    at[k] = some[k * width + at[k]].child(cells, at[k]);
            }
            HAARVEST_UNROLL
            for (std::size_t k = 0; k < together; ++k) sum += leaves[(first + k) * width + at[k] - width];
        }
        return static_cast<float>(sum) / unit;
    }
};

}  // namespace haarvest::detail
