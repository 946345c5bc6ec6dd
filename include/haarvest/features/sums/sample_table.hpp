#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/simd/simd.hpp>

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

    /// Room for the entries of `count` windows whose coordinates are multiples of `spacing`.
    SampleTable(std::size_t count, Size window, int spacing)
        : rowLength_(detail::roundUp(count, group)), columns_(window.width / spacing + 1), spacing_(spacing) {
        entries_.resize(rowLength_ *
                        static_cast<std::size_t>(Size{columns_, window.height / spacing + 1}.area()));
    }

    /// Copies `sumsOf(window)` for up to `group` windows, of which the first has the index `first`.
    template <class Window, class SumsOf>
    void fill(std::size_t first, std::span<const Window> windows, SumsOf sumsOf) {
        const Size size = sumsOf(windows.front()).size;
        for (int y = 0; y <= size.height; y += spacing_) {
            std::uint32_t* start = entries_.data() + offset(0, y) + first;
            for (const Window& window : windows) {
                const SumWindow sums = sumsOf(window);
                const std::uint32_t* from = sums.sums + y * sums.stride;
                std::uint32_t* to = start++;
                for (int x = 0, step = spacing_; x <= size.width; x += step, to += rowLength_) *to = from[x];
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

#define HAARVEST_KERNEL "haarvest/features/sums/sample_table_kernel.inl"
#include <haarvest/simd/for_each_isa.inl>
