#pragma once

// The twin of `Channels`, which holds only as many rows of cells as a window has.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/embedded/detail/quads.hpp>
#include <haarvest/embedded/detail/row_resizer.hpp>
#include <haarvest/features/channels/layout.hpp>

namespace haarvest::embedded::detail {

/// Makes the channels of a region of a layer, from the top down. Cells lie column by column, and a new one
/// takes the place of the oldest in the next column. So all windows have the same offsets, and nothing is
/// moved.
class CellStream {
public:
    static constexpr int cell = shared::CellGrid::cell;

    /// The strides of windows of this size.
    [[nodiscard]] static constexpr ChannelWindow layoutFor(Size window) {
        return {
            nullptr, {window.width / cell, window.height / cell}, 1, rowsFor(window) * CellSquare::planes};
    }

    constexpr CellStream(Arena& arena, int frameWidth, Size window, Size largest)
        : rows_(rowsFor(window)),
          lineBytes_(largest.width + 2 * shared::CellGrid::margin + cell),
          resizer_(arena, frameWidth, lineBytes_),
          pixels_(arena.take<std::uint8_t>(heldLines * 3 * lineBytes_)),
          columns_(arena.take<Column>(largest.width / cell + 2 * reach + 1)),
          cells_(arena.take<Cell>((largest.width / cell - 1) * rows_ + largest.height / cell)) {}

    void aim(const FrameOctaves& picture, Size layer, Rect region) {
        const int left = region.x - shared::CellGrid::margin;
        top_ = region.y - shared::CellGrid::margin;
        width_ = region.width / cell;
        across_ = distinct(left, width_ + 2 * reach, layer.width);
        down_ = distinct(top_, region.height / cell + 2 * reach, layer.height);
        resizer_.aim(picture.sourceFor(layer), layer, left + cell * across_.first,
                     cell * (across_.end - across_.first) + 2);
        summed_ = 0;
        lines_ = cell * down_.first;
    }

    /// Makes the first `count` rows of cells. Windows that end in the last of them can then be read.
    void makeRows(int count) {
        for (; summed_ < count + 2 * reach; ++summed_) {
            addPlainRow();
            const int y = summed_ - 2 * reach;
            if (y >= 0) normalize(y);
            if (y >= 1) pool<1>(y - 1);
            if (y >= 3) pool<2>(y - 3);
        }
    }

    [[nodiscard]] const std::uint8_t* at(int x, int y) const {
        return reinterpret_cast<const std::uint8_t*>(cells_ + x * rows_ + y);
    }

private:
    static constexpr int reach = shared::CellGrid::reach;
    static constexpr int span = 2 * reach + 1;
    static constexpr int heldLines = cell + 2;
    static constexpr std::size_t firstGradient = CellSquare::firstDirection - 1;

    /// The channels of one square.
    using Square = std::array<Quad, CellSquare::channels / sizeof(Quad)>;
    using Cell = std::array<Square, CellSquare::levels>;

    /// The latest cells of a column, before their gradients are divided.
    struct Column {
        std::array<Square, span> plain;
        unsigned total;  ///< of their gradients
    };

    struct Range {
        int first = 0;
        int end = 0;
    };

    struct Gradients {
        Quad across;
        Quad down;
        Quad rising;
    };

    [[nodiscard]] static constexpr int rowsFor(Size window) { return (std::max)(window.height / cell, 4); }

    [[nodiscard]] static std::uint8_t* bytesOf(Square& square) {
        return reinterpret_cast<std::uint8_t*>(square.data());
    }

    /// Outside a layer its edge repeats, so the cells before and after this range equal those at its ends.
    [[nodiscard]] static Range distinct(int start, int cells, int length) {
        const int first = std::clamp((-start - 3) / cell, 0, cells - 1);
        return {first, std::clamp((length - start) / cell + 1, first + 1, cells)};
    }

    [[nodiscard]] std::uint8_t* line(int y) const { return pixels_ + y % heldLines * 3 * lineBytes_; }

    HAARVEST_INLINE static Gradients gradientsAt(const std::uint8_t* upper, const std::uint8_t* middle,
                                                 const std::uint8_t* lower) {
        const Quad left = detail::loadQuad(middle);
        const Quad right = detail::loadQuad(middle + 2);
        const Quad above = detail::loadQuad(upper + 1);
        const Quad below = detail::loadQuad(lower + 1);
        const Quad falls = detail::ifAtLeast(left, right, ~Quad{0}, 0);
        return {detail::excess(right, left) | detail::excess(left, right),
                detail::excess(below, above) | detail::excess(above, below),
                detail::ifAtLeast(above, below, ~falls, falls)};
    }

    HAARVEST_INLINE static void addGradients(const std::uint8_t* upper, const std::uint8_t* middle,
                                             const std::uint8_t* lower, std::ptrdiff_t apart,
                                             std::array<Halves, 4>& sums) {
        Gradients best = gradientsAt(upper, middle, lower);
        HAARVEST_UNROLL
        for (int plane = 1; plane < 3; ++plane) {
            const Gradients color = gradientsAt(upper += apart, middle += apart, lower += apart);
            const Quad across = detail::doubled(color.across);
            const Quad down = detail::doubled(color.down);
            const Quad held = detail::average(best.across, best.down);
            const Quad rival = detail::average(across, down);
            best = {detail::ifAtLeast(held, rival, best.across, across),
                    detail::ifAtLeast(held, rival, best.down, down),
                    detail::ifAtLeast(held, rival, best.rising, color.rising)};
        }
        const Quad onlyAcross = detail::excess(best.across, best.down);
        const Quad both = best.across - onlyAcross;
        sums = {detail::addPairs(sums[0], onlyAcross), detail::addPairs(sums[1], both & ~best.rising),
                detail::addPairs(sums[2], best.down - both), detail::addPairs(sums[3], both & best.rising)};
    }

    /// Two cells at a time, so one more may be written.
    HAARVEST_NOINLINE void sumCells(std::size_t slot) {
        const std::array lines = {line(lines_ - 4), line(lines_ - 3), line(lines_ - 2), line(lines_ - 1)};
        const std::ptrdiff_t apart = lineBytes_;
        const Column* const end = columns_ + across_.end;
        std::ptrdiff_t x = 0;
        for (Column* to = columns_ + across_.first; to < end; to += 2, x += 4) {
            std::array<Halves, 4> sums{};
            addGradients(lines[0] + x, lines[1] + x, lines[2] + x, apart, sums);
            addGradients(lines[1] + x, lines[2] + x, lines[3] + x, apart, sums);
            const auto put = [first = bytesOf(to[0].plain[slot]), second = bytesOf(to[1].plain[slot])](
                                 std::size_t channel, Halves both) {
                first[channel] = static_cast<std::uint8_t>(both);
                second[channel] = static_cast<std::uint8_t>(both >> 16U);
            };
            Halves total = 0;
            HAARVEST_UNROLL
            for (std::size_t direction = 0; direction < sums.size(); ++direction) {
                const Halves sum = sums[direction];
                const Halves length = detail::halved(direction % 2 == 1 ? sum + detail::halved(sum) : sum);
                put(CellSquare::firstDirection + direction, detail::capped(length));
                total += length;
            }
            put(firstGradient, detail::capped(total));
            HAARVEST_UNROLL
            for (int plane = 0; plane < 3; ++plane) {
                const std::ptrdiff_t at = plane * apart + x + 1;
                put(static_cast<std::size_t>(plane),
                    detail::addPairs(detail::addPairs(0x00020002U, detail::loadQuad(lines[1] + at)),
                                     detail::loadQuad(lines[2] + at)) >>
                        2U);
            }
        }
    }

    void addPlainRow() {
        const auto slot = static_cast<std::size_t>(summed_ % span);
        const int wanted = cell * std::clamp(summed_, down_.first, down_.end - 1) + heldLines;
        Column* const end = columns_ + width_ + 2 * reach;
        if (lines_ == wanted) {
            const std::size_t last = (slot + span - 1) % span;
            for (Column* column = columns_; column != end; ++column)
                column->plain[slot] = column->plain[last];
            return;
        }
        for (; lines_ < wanted; ++lines_) resizer_.write(top_ + lines_, line(lines_), lineBytes_);
        sumCells(slot);
        for (Column* column = columns_ + across_.first; column != columns_; --column)
            column[-1].plain[slot] = column->plain[slot];
        for (Column* column = columns_ + across_.end; column != end; ++column)
            column->plain[slot] = column[-1].plain[slot];
    }

    HAARVEST_NOINLINE void normalize(int y) {
        const auto totalOf = [](Column& column) {
            unsigned total = 0;
            HAARVEST_UNROLL
            for (std::size_t row = 0; row < span; ++row) total += bytesOf(column.plain[row])[firstGradient];
            return column.total = total;
        };
        unsigned sum = shared::CellGrid::damping;
        for (int x = 0; x < 2 * reach; ++x) sum += totalOf(columns_[x]);
        const auto slot = static_cast<std::size_t>((y + reach) % span);
        const std::ptrdiff_t step = rows_;
        std::ptrdiff_t at = y;
        Cell* const cells = cells_;
        for (Column *column = columns_, *const end = columns_ + width_; column != end; ++column, at += step) {
            sum += totalOf(column[2 * reach]);
            const unsigned gain = 65535U / sum;
            sum -= column->total;
            Square& plain = column[reach].plain[slot];
            Square& out = cells[at][0];
            // No gradient exceeds the sum, so two products fit a word.
            const auto divided = [gain](Halves both) {
                return detail::capped((both & 0x00FF00FFU) * gain >> 5U & 0x07FF07FFU);
            };
            out = {(plain[0] & 0x00FFFFFFU) | divided(plain[0] >> 24U) << 24U,
                   divided(plain[1]) | divided(plain[1] >> 8U) << 8U};
        }
    }

    template <int Level>
    HAARVEST_NOINLINE void pool(int y) {
        constexpr int half = 1 << (Level - 1);
        const std::ptrdiff_t step = half * rows_;
        const auto upright = [](const Cell* upper) {
            const Square& above = upper[0][Level - 1];
            const Square& below = upper[half][Level - 1];
            return Square{detail::average(above[0], below[0]), detail::average(above[1], below[1])};
        };
        for (int phase = 0; phase < half && phase + 2 * half <= width_; ++phase) {
            Cell* at = cells_ + phase * rows_ + y;
            Square left = upright(at);
            for (int count = (width_ - phase) / half - 1; count > 0; --count, at += step) {
                const Square right = upright(at + step);
                (*at)[Level] = {detail::average(left[0], right[0]), detail::average(left[1], right[1])};
                left = right;
            }
        }
    }

    int rows_;
    int lineBytes_;
    RowResizer<3> resizer_;
    std::uint8_t* pixels_;
    Column* columns_;
    Cell* cells_;
    int top_ = 0;
    int width_ = 0;  ///< in cells, without the margin
    Range across_{0, 0};
    Range down_{0, 0};
    int summed_ = 0;  ///< rows of plain cells
    int lines_ = 0;   ///< rows of pixels
};

}  // namespace haarvest::embedded::detail
