#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/scratch_array.hpp>
#include <haarvest/features/channels/cells.hpp>
#include <span>
#include <vector>

#define HAARVEST_KERNEL "haarvest/features/channels/table_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>

namespace haarvest::detail {

/// The channels of many windows of one size, with each cell's values side by side.
class ChannelTable {
public:
    /// Windows are written this many at a time.
    static constexpr std::size_t group = maxVectorBytes;

    void reshape(Size cells, std::size_t count) {
        cells_ = cells;
        // An odd number of cache lines, so that the cells do not all compete for a few sets of the cache.
        stride_ = static_cast<std::ptrdiff_t>((detail::ceilDiv(count, group) | 1U) * group);
        bytes_.require(static_cast<std::size_t>(cells.area() * CellSquare::planes * stride_) + group);
    }

    /// Copies up to `group` windows to the places from `first`, a multiple of that. Different places may be
    /// written concurrently.
    void write(std::size_t first, std::span<const ChannelWindow> windows) {
        HAARVEST_DISPATCH(tiled::transposeCells(windows, bytes_.data() + first, stride_));
    }

    [[nodiscard]] ChannelWindow operator[](std::size_t index) const {
        return {bytes_.data() + index, cells_, cells_.width * stride_, stride_};
    }

private:
    Size cells_;
    std::ptrdiff_t stride_ = 0;
    ScratchArray<std::uint8_t> bytes_;
};

/// The `Batch` of `ChannelFeature`. It copies the samples, unless they are neighbours in a table already.
class ChannelBatch {
public:
    template <std::derived_from<ChannelWindow> Sample>
    explicit ChannelBatch(std::span<const Sample* const> samples) {
        std::vector<ChannelWindow> windows;
        for (const ChannelWindow* sample : samples) windows.push_back(*sample);
        first_ = windows.front();
        const auto apart = [](const ChannelWindow& a, const ChannelWindow& b) {
            return b.first != a.first + 1;
        };
        if (first_.cellStride > 1 && std::ranges::adjacent_find(windows, apart) == windows.end()) return;
        copy_.reshape(first_.cells, windows.size());
        for (std::size_t at = 0; at < windows.size(); at += ChannelTable::group)
            copy_.write(at,
                        std::span(windows).subspan(at, (std::min)(ChannelTable::group, windows.size() - at)));
        first_ = copy_[0];
    }

    ChannelBatch(ChannelBatch&&) = default;
    ChannelBatch& operator=(ChannelBatch&&) = default;

    /// The value of each sample, one after the other.
    [[nodiscard]] const std::uint8_t* at(CellSquare square) const { return first_.at(square); }

private:
    ChannelTable copy_;
    ChannelWindow first_;
};

}  // namespace haarvest::detail
