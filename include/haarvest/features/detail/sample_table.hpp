#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/simd.hpp>
#include <haarvest/core/error.hpp>
#include <haarvest/imaging/integrals.hpp>
#include <span>

namespace haarvest::detail {

/// Four rows of a `SampleTable`. A region's sums are the first and the last, less the other two.
using Corners = std::array<const std::uint32_t*, 4>;

/// The integral images of many equal windows, stored sample-minor: one row holds one entry of all of them,
/// padded to whole vectors, so a feature is a few streaming loads.
class SampleTable {
public:
    SampleTable() = default;

    /// Keeps the entries whose coordinates are multiples of `spacing`.
    explicit SampleTable(std::span<const SumWindow> windows, int spacing = 1) : spacing_(spacing) {
        if (windows.empty()) return;
        const Size size = windows.front().size;
        for (const SumWindow& window : windows) {
            detail::require(window.size == size, "samples differ in size: ", size.width, "x", size.height,
                            " and ", window.size.width, "x", window.size.height);
        }
        columns_ = size.width / spacing + 1;
        rowLength_ = detail::roundUp(windows.size(), group);
        entries_.resize(rowLength_ *
                        static_cast<std::size_t>(Size{columns_, size.height / spacing + 1}.area()));
        for (std::size_t first = 0; first < windows.size(); first += group) {
            const auto some = windows.subspan(first, (std::min)(group, windows.size() - first));
            for (int y = 0; y <= size.height; y += spacing) {
                std::uint32_t* start = entries_.data() + offset(0, y) + first;
                for (const SumWindow& window : some) {
                    const std::uint32_t* from = window.sums + y * window.stride;
                    std::uint32_t* to = start++;
                    for (int x = 0; x <= size.width; x += spacing, to += rowLength_) *to = from[x];
                }
            }
        }
    }

    [[nodiscard]] const std::uint32_t* at(int x, int y) const { return entries_.data() + offset(x, y); }

    [[nodiscard]] Corners upright(Rect r) const {
        return {at(r.x, r.y), at(r.x + r.width, r.y), at(r.x, r.y + r.height),
                at(r.x + r.width, r.y + r.height)};
    }

    [[nodiscard]] Corners tilted(Rect r) const {
        return {at(r.x, r.y), at(r.x - r.height, r.y + r.height), at(r.x + r.width, r.y + r.width),
                at(r.x + r.width - r.height, r.y + r.width + r.height)};
    }

    /// Samples to a vector of the widest kind.
    static constexpr std::size_t group = maxVectorBytes / sizeof(std::uint32_t);

private:
    [[nodiscard]] std::size_t offset(int x, int y) const {
        const int entry = spacing_ == 1 ? y * columns_ + x : (y * columns_ + x) / spacing_;
        return static_cast<std::size_t>(entry) * rowLength_;
    }

    AlignedVector<std::uint32_t> entries_;
    std::size_t rowLength_ = 0;
    int columns_ = 0;
    int spacing_ = 1;
};

}  // namespace haarvest::detail

#define HAARVEST_KERNEL "haarvest/features/detail/sample_table_kernel.inl"
#include <haarvest/core/detail/for_each_isa.inl>
