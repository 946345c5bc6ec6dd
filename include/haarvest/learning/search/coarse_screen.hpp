#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/search/codes.hpp>
#include <haarvest/learning/search/rounded_node.hpp>
#include <haarvest/simd/simd.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Signed bytes: the weights for the low and for the high nibbles of coarse codes, then likewise the pulls.
struct ByteWeights {
    std::array<const std::uint8_t*, 4> planes;
    std::size_t bytes;
};

using CappedSums = std::array<std::array<std::uint32_t, 2>, coarseBins>;

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/learning/search/coarse_screen_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// Estimates an ordered feature's gain by dot products of its coarse codes with a node's weights, rounded to
/// bytes. Const use is thread-safe.
class CoarseScreen {
public:
    explicit CoarseScreen(const Columns& columns) : rowBytes_(columns.blockCount() * blockSize / 2) {}

    void assign(const RoundedNode& node) {
        constexpr std::int64_t one = std::int64_t{1} << 32U;
        const std::int64_t weightScale = 127 * one / (std::max)(node.most().weight, 127);
        const std::int64_t pullScale = 127 * one / (std::max)(node.most().pull, 127);
        planes_.assign(4 * rowBytes_, 0);
        used_.assign(rowBytes_ / 64, 0);
        std::uint8_t* const planes = planes_.data();
        std::uint64_t* const used = used_.data();
        const std::size_t rowBytes = rowBytes_;
        const std::int64_t* tallies = node.tallies();
        Tally total;
        Dither dither(0, 0x6a09e667U);
        for (const SampleIndex i : node.samples()) {
            const Tally word = Tally::unpack(*tallies++);
            // Mirrored for a negative pull, so that a pull is rounded away from 0 when its weight is.
            const std::uint32_t fraction = dither.next();
            const std::uint32_t mirrored = fraction ^ static_cast<std::uint32_t>(word.pull >> 31U);
            const auto weight = static_cast<std::int32_t>((word.weight * weightScale + fraction) >> 32U);
            const auto pull = static_cast<std::int32_t>((word.pull * pullScale + mirrored) >> 32U);
            const Nibble at = detail::nibbleOf(i);
            planes[at.half * rowBytes + at.byte] = static_cast<std::uint8_t>(weight);
            planes[(2 + at.half) * rowBytes + at.byte] = static_cast<std::uint8_t>(pull);
            used[at.byte / 64] |= static_cast<std::uint64_t>((weight | pull) != 0) << (at.byte % 64);
            total = {total.weight + weight, total.pull + pull};
        }
        total_ = total;
        units_ = node.units();
        units_.weight *= 0x1p32 / static_cast<double>(weightScale);
        units_.pull *= 0x1p32 / static_cast<double>(pullScale);
        goal_ = units_.goalOf(node.goal(), total);
        dropUnusedBytes();
    }

    /// The best of the cuts between the codes: all 15, or at half the cost every second one. `next` is the
    /// row that will be asked for next.
    [[nodiscard]] double gain(const std::uint8_t* codes, const std::uint8_t* next, bool allCuts,
                              AlignedVector<std::uint8_t>& scratch) const {
        if (usedBytes_ < rowBytes_) {
            scratch.resize(usedBytes_ + maxVectorBytes);
            HAARVEST_DISPATCH(pickBytes(codes, next, used_, scratch.data()));
            codes = next = scratch.data();
        }
        const ByteWeights weights{
            {planes_.data(), &planes_[rowBytes_], &planes_[2 * rowBytes_], &planes_[3 * rowBytes_]},
            usedBytes_};
        CappedSums sums;
        sums[0] = {};
        allCuts ? HAARVEST_DISPATCH(cappedSums<4, 1, 15>(codes, next, weights, sums))
                : HAARVEST_DISPATCH(cappedSums<3, 1, 7>(codes, next, weights, sums));
        const std::size_t cuts = allCuts ? 15 : 7;
        std::array<Side, coarseBins - 1> lefts;
        for (std::size_t k = 0; k < cuts; ++k) {
            lefts[k] = units_.sideOf({total_.weight - static_cast<std::int32_t>(sums[k + 1][0] - sums[k][0]),
                                      total_.pull - static_cast<std::int32_t>(sums[k + 1][1] - sums[k][1])});
        }
        return goal_.bestCut({lefts.data(), cuts}).gain;
    }

private:
    /// Where few bytes of the planes are not 0, keeps only those; the same bytes of each row are then picked
    /// out.
    void dropUnusedBytes() {
        std::size_t count = 0;
        for (const std::uint64_t mask : used_) count += static_cast<std::size_t>(std::popcount(mask));
        usedBytes_ = detail::roundUp(count, maxVectorBytes);
        if (!HAARVEST_DISPATCH(pickingPays(usedBytes_, rowBytes_))) usedBytes_ = rowBytes_;
        for (std::size_t plane = 0; usedBytes_ < rowBytes_ && plane < 4; ++plane) {
            std::uint8_t* const bytes = &planes_[plane * rowBytes_];
            HAARVEST_DISPATCH(pickBytes(bytes, bytes, used_, bytes));
            std::fill(bytes + count, bytes + usedBytes_, std::uint8_t{0});
        }
    }

    std::size_t rowBytes_;
    std::size_t usedBytes_ = 0;
    AlignedVector<std::uint8_t> planes_;
    std::vector<std::uint64_t> used_;  ///< a bit for each byte of a row
    Tally total_;
    TallyUnits units_;
    SplitGoal goal_;
};

}  // namespace haarvest::detail
