#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/detail/column_cache.hpp>
#include <haarvest/learning/detail/exact_search.hpp>
#include <haarvest/learning/detail/screen.hpp>
#include <haarvest/learning/detail/shortlister.hpp>
#include <haarvest/learning/options.hpp>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// Finds a node's split. The fast search narrows the field three times: coarse codes give a short list, fine
/// codes give a few finalists, and exact values near each finalist's best cut give the winner and its
/// threshold. So the split may not be the very best, but its sums and its gain are exact.
class SplitSearch {
public:
    SplitSearch(const Columns& columns, const SearchOptions& options, Workers& workers)
        : columns_(columns),
          workers_(workers),
          exact_(columns, workers),
          screen_(columns),
          fineCodes_(columns.blockCount() * blockSize, options.memory / 16),
          values_(columns.shape().samples, options.memory / 8),
          everySample_(columns.shape().samples) {
        std::iota(everySample_.begin(), everySample_.end(), SampleIndex{0});
        if (!options.exact) shortlister_.emplace(columns, options, options.memory / 16 * 13, workers);
    }

    [[nodiscard]] Split best(const NodeSamples& node) {
        if (node.total.weight < 2 * node.minWeight) return {};
        if (!shortlister_)
            return exact_.best(node, columns_.shape().features, [](std::size_t i) { return i; });
        const std::size_t samples = node.samples.size();
        // A screening costs as much for a tiny node as for the root.
        if (samples <= columns_.shape().samples / 1024) return exactAmong(shortlister_->all(), node);

        screen_.prepare(node);
        const std::size_t affordable = (std::max)(400'000 / samples, shortlister_->capacity() / 256);
        const std::vector<PoolEntry> listed =
            shortlister_->best(std::clamp<std::size_t>(affordable, 4, 48), screen_);
        const Split split = samples <= 256 ? exactAmong(listed, node) : refine(listed, node);
        // Values that only the codes cannot tell apart must not end the tree.
        return split || listed.size() == columns_.shape().features ? split
                                                                   : exactAmong(shortlister_->all(), node);
    }

    /// A feature's value for every sample.
    [[nodiscard]] ColumnCache<double>::Column column(PoolEntry feature) {
        return values_.get(feature.index, [&](std::span<double> column) {
            detail::readColumn(columns_, feature, everySample_, column);
        });
    }

private:
    struct Finalist {
        PoolEntry feature{};
        Screen::Bracket bracket{};
    };

    [[nodiscard]] Split exactAmong(const std::vector<PoolEntry>& features, const NodeSamples& node) {
        return exact_.best(node, features.size(), [&](std::size_t i) { return features[i].index; });
    }

    [[nodiscard]] ColumnCache<std::uint8_t>::Column fineCodes(PoolEntry feature) {
        return fineCodes_.get(feature.index, [&](std::span<std::uint8_t> codes) {
            const CodeRow row{feature, codes.data()};
            detail::encode(columns_, {&row, 1}, Grain::fine);
        });
    }

    [[nodiscard]] Split refine(const std::vector<PoolEntry>& listed, const NodeSamples& node) {
        std::vector<Finalist> finalists(listed.size());
        workers_.forEach(listed.size(), [&](std::size_t i, std::size_t) {
            const auto codes = fineCodes(listed[i]);
            finalists[i] = {listed[i], listed[i].categories() > 0
                                           ? Screen::Bracket{screen_.subsetGain(codes->data())}
                                           : screen_.bracket(codes->data())};
        });
        std::ranges::sort(finalists, {},
                          [](const Finalist& a) { return std::pair(-a.bracket.gain, a.feature.index); });
        // The more samples, the less an exact threshold adds to a fine one.
        const double slack = 3 / std::sqrt(static_cast<double>(node.samples.size()));
        const double least = finalists[0].bracket.gain - slack * std::abs(finalists[0].bracket.gain);
        std::size_t count = 1;
        while (count < finalists.size() && count < 6 && finalists[count].bracket.gain >= least) ++count;

        const Split split =
            exact_.bestOf(count, [&](std::size_t i, ColumnSplitter& splitter, std::span<double> column) {
                return finish(finalists[i], node, splitter, column);
            });
        return split ? split : exactAmong(listed, node);
    }

    /// The exact best split within a finalist's bracket.
    [[nodiscard]] Split finish(const Finalist& finalist, const NodeSamples& node, ColumnSplitter& splitter,
                               std::span<double> column) {
        if (finalist.feature.categories() > 0) {
            detail::readColumn(columns_, finalist.feature, node.samples, column);
            return splitter(finalist.feature, column, node);
        }
        const auto held = fineCodes(finalist.feature);
        const std::uint8_t* const codes = held->data();
        const std::size_t first = finalist.bracket.first;
        const std::size_t width = finalist.bracket.last - first;
        std::array<double, maxCategories> isBelow{};
        std::fill_n(isBelow.begin(), first, 1.0);
        std::vector<SampleIndex> inside;
        Side below;
        for (const SampleIndex i : node.samples) {
            const Side& term = node.terms[i];
            const double share = isBelow[codes[i]];
            below += {share * term.weight, share * term.sum, share * term.squares};
            if (codes[i] - first <= width) inside.push_back(i);
        }
        detail::readColumn(columns_, finalist.feature, inside, column);
        return splitter.among(finalist.feature, column, inside, node, below);
    }

    const Columns& columns_;
    Workers& workers_;
    ExactSearch exact_;
    Screen screen_;
    std::optional<Shortlister> shortlister_;
    ColumnCache<std::uint8_t> fineCodes_;
    ColumnCache<double> values_;
    std::vector<SampleIndex> everySample_;
};

}  // namespace haarvest::detail
