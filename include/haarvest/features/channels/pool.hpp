#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/features/channels.hpp>
#include <haarvest/features/image_feature.hpp>

namespace haarvest {

/// A seeded draw of a window's channel features, which are far too many to list: single squares, differences
/// between nearby squares of one channel, and differences between two colours or directions in one place.
class ChannelPool {
public:
    /// The window's sides must be from 8 to 256.
    explicit ChannelPool(Size window, std::uint64_t seed = 0) : window_(window), seed_(seed) {
        detail::requireWindow(window, Channels::cell << (CellSquare::levels - 1));
    }

    [[nodiscard]] Size window() const { return window_; }
    [[nodiscard]] static constexpr std::size_t size() { return std::size_t{1} << 20U; }

    [[nodiscard]] ChannelFeature operator[](std::size_t index) const {
        detail::Random random(detail::mix(seed_, index));
        // The mean of two draws favours the middle, where the object is.
        const bool central = random.below(2) == 0;
        const auto place = [&](int pixels) {
            const int first = random.between(0, pixels / Channels::cell);
            return central ? (first + random.between(0, pixels / Channels::cell)) / 2 : first;
        };
        const int x = place(window_.width);
        const int y = place(window_.height);
        const int plane = random.between(0, CellSquare::planes - 1);
        const int channel = plane % CellSquare::channels;
        const CellSquare first = squareAround(x, y, plane);
        const int kind = random.between(0, 9);
        if (kind < 3) return {first};
        if (kind == 3) {
            const int other = channel >= CellSquare::firstDirection
                                  ? random.between(CellSquare::firstDirection, CellSquare::channels - 1)
                              : channel == 1 || channel == 2 ? 3 - channel
                                                             : channel;
            return {first, squareAround(x, y, plane - channel + other)};
        }
        const int reach = first.side() << random.between(0, 2);
        const int right = random.between(-reach, reach);
        const int down = random.between(-reach, reach);
        const int largest = CellSquare::planes - CellSquare::channels + channel;
        return {first, squareAround(x + right, y + down, random.below(4) == 0 ? largest : plane)};
    }

private:
    [[nodiscard]] CellSquare squareAround(int x, int y, int plane) const {
        const int side = 1 << plane / CellSquare::channels;
        const auto start = [&](int middle, int pixels) {
            return static_cast<std::uint8_t>(
                std::clamp(middle - side / 2, 0, pixels / Channels::cell - side));
        };
        return {static_cast<std::uint8_t>(plane), start(x, window_.width), start(y, window_.height)};
    }

    Size window_;
    std::uint64_t seed_;
};

}  // namespace haarvest
