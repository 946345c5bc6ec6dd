#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/features/channels/pool.hpp>
#include <haarvest/learning/boosting.hpp>
#include <haarvest/training/scenes/priority_sample.hpp>
#include <haarvest/training/scenes/scene_stream.hpp>
#include <optional>
#include <span>
#include <vector>

namespace haarvest::detail {

/// What one forest should say of a window, and what it says so far.
struct Answer {
    double wanted = 0;
    double given = 0;
};

/// The windows of one round, on which several forests grow. Those that matter most are kept, in a table that
/// all read in place.
class LookSamples {
public:
    LookSamples(Size window, std::size_t capacity, std::size_t forests)
        : window_(window),
          cells_{window.width / Channels::cell, window.height / Channels::cell},
          capacity_(capacity),
          forests_(forests),
          answers_(capacity * forests) {
        rows_.require(capacity * bytesOf(window));
    }

    [[nodiscard]] static std::size_t bytesOf(Size window) {
        return static_cast<std::size_t>(window.area()) * Channels::bytesPerPixel;
    }

    /// Starts a round, which `close` ends.
    void open() { sample_.emplace(capacity_); }

    /// May be called concurrently.
    void offer(const SceneStream::Visit& visit, const ChannelWindow& cells, std::span<const Answer> answers,
               double importance) {
        sample_->offer(importance, visit.index, visit.random, [&](std::size_t slot) {
            std::uint8_t* to = rows_.data() + slot * bytesOf(window_);
            for (std::ptrdiff_t line = 0; line < std::ptrdiff_t{cells_.height} * CellSquare::planes; ++line)
                to = std::copy_n(cells.first + line * cells.lineStride, cells_.width, to);
            std::ranges::copy(answers, &answers_[slot * forests_]);
        });
    }

    void close(Workers& workers) {
        kept_ = sample_->kept();
        table_.reshape(cells_, kept_.size());
        workers.forEach(detail::ceilDiv(kept_.size(), ChannelTable::group), [&](std::size_t group,
                                                                                std::size_t /*worker*/) {
            const std::size_t first = group * ChannelTable::group;
            std::vector<ChannelWindow> windows;
            for (std::size_t i = first; i < (std::min)(first + ChannelTable::group, kept_.size()); ++i)
                windows.push_back({rows_.data() + kept_[i].slot * bytesOf(window_), cells_, cells_.width});
            table_.write(first, windows);
        });
    }

    /// Adds a round's trees to a forest. It adds none if the windows all want the same. Different forests may
    /// grow concurrently.
    void grow(ChannelTrees& trees, std::size_t forest, const AnyUpdater& updater,
              BoostOptions options) const {
        std::vector<ChannelWindow> windows;
        std::vector<double> wanted;
        for (const PrioritySample::Entry& entry : kept_) {
            const Answer answer = answers_[entry.slot * forests_ + forest];
            windows.push_back(table_[windows.size()]);
            wanted.push_back(answer.wanted);
            options.scores.push_back(answer.given);
            options.weights.push_back(sample_->weightOf(entry));
        }
        if (std::ranges::adjacent_find(wanted, std::not_equal_to<>()) == wanted.end()) return;
        BoostedModel<ChannelFeature> grown = haarvest::trainBoosted(ChannelPool(window_, options.search.seed),
                                                                    windows, wanted, updater, options);
        for (Tree<ChannelFeature>& tree : grown.trees) {
            for (double& leaf : tree.leaves)
                leaf = std::round(std::clamp(leaf + grown.baseScore, -Forest::maxLeaf, Forest::maxLeaf) *
                                  Forest::unit) /
                       Forest::unit;
            grown.baseScore = 0;
            trees.push_back(std::move(tree));
        }
    }

private:
    Size window_;
    Size cells_;
    std::size_t capacity_;
    std::size_t forests_;
    std::optional<PrioritySample> sample_;
    ScratchArray<std::uint8_t> rows_;  ///< by slot
    std::vector<Answer> answers_;      ///< by slot and forest
    std::span<const PrioritySample::Entry> kept_;
    ChannelTable table_;
};

}  // namespace haarvest::detail
