#pragma once

#include <haarvest/core/geometry.hpp>
#include <haarvest/features/channels/cells.hpp>
#include <haarvest/features/channels/scan.hpp>
#include <haarvest/features/channels/table.hpp>
#include <span>
#include <string_view>

namespace haarvest {

/// The mean of a colour or gradient channel over a square, less that over another.
struct ChannelFeature {
    using Preparation = Channels;
    using Batch = detail::ChannelBatch;
    using Scan = detail::ChannelScan<ChannelFeature>;

    CellSquare first;
    CellSquare second = first;  ///< if it is the first, nothing is subtracted

    [[nodiscard]] constexpr bool paired() const { return second != first; }

    [[nodiscard]] float operator()(const ChannelWindow& window) const {
        return static_cast<float>(*window.at(first) - (paired() ? *window.at(second) : 0));
    }

    void evaluate(const Batch& batch, std::span<float> values) const {
        HAARVEST_DISPATCH(
            tiled::channelColumn(batch.at(first), paired() ? batch.at(second) : nullptr, values));
    }

    [[nodiscard]] constexpr bool fits(Size window) const {
        const auto inside = [&](CellSquare square) {
            return square.plane < CellSquare::planes &&
                   (square.x + square.side()) * Channels::cell <= window.width &&
                   (square.y + square.side()) * Channels::cell <= window.height;
        };
        return inside(first) && inside(second);
    }

    static constexpr std::string_view featureName = "channels";

    template <class Archive>
    void serialize(Archive& archive) {
        archive(first.plane, first.x, first.y, second.plane, second.x, second.y);
    }

    friend constexpr bool operator==(const ChannelFeature&, const ChannelFeature&) = default;
};

}  // namespace haarvest
