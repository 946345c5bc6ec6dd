#pragma once

// Detection on a microcontroller, with the tables that `haarvest convert --format embedded` writes. It uses
// no heap, exceptions, RTTI, threads or streams, and double precision only to merge and score boxes.

#include <concepts>
#include <cstddef>
#include <haarvest/embedded/detail/cascade_search.hpp>
#include <haarvest/embedded/detail/channel_search.hpp>
#include <haarvest/embedded/frame.hpp>
#include <haarvest/embedded/tables.hpp>
#include <span>

namespace haarvest::embedded {

template <class T>
concept Tables = std::same_as<T, ChannelTables> || std::same_as<T, HaarTables> || std::same_as<T, LbpTables>;

/// The scratch memory that `detect` needs. It may have any alignment and any contents.
template <Tables Model>
[[nodiscard]] constexpr std::size_t scratchBytes(const Model& model) {
    return detail::bytesToSearch(model) + detail::Arena::alignment - 1;
}

/// Finds what a `Detector` finds with `EmbeddedModel::search`, in the same order. The
/// objects lie in `scratch`, which holds nothing else of value between calls.
template <Tables Model>
[[nodiscard]] Result detect(const Model& model, Frame frame, std::span<std::byte> scratch) {
    const int rowBytes = model.plan.frame.width * embedded::bytesPerPixel(frame.layout);
    if (frame.stride == 0) frame.stride = rowBytes;
    if (frame.size != model.plan.frame) return {Status::wrongSize};
    if (frame.pixels == nullptr || (frame.stride < rowBytes && frame.stride > -rowBytes))
        return {Status::badFrame};
    if (scratch.size() < embedded::scratchBytes(model)) return {Status::smallScratch};
    return detail::search(model, frame, detail::Arena(scratch.data()));
}

}  // namespace haarvest::embedded
