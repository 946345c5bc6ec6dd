#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/core/threads.hpp>
#include <haarvest/learning/detail/folded_sample.hpp>
#include <haarvest/model/cascade.hpp>
#include <numeric>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

namespace haarvest {

template <class Sample>
struct Mined {
    std::vector<Sample> samples;
    double passRate = 0;  ///< the share of all negatives that pass, measured or estimated
};

/// Where negatives come from. `mine(cascade, leaf, wanted, threads)` gives up to `wanted` distinct ones that
/// pass every stage of `cascade.path(leaf)`; fewer means that they are used up. For training to resume
/// exactly, the result must depend on neither earlier calls, the thread count nor the stages' numbers.
template <class S, class F, class Sample>
concept SampleSource = requires(S& source, const Cascade<F>& cascade, std::size_t wanted, Threads threads) {
    { source.mine(cascade, noStage, wanted, threads) } -> std::same_as<Mined<Sample>>;
};

namespace detail {

/// A seed that depends only on the turns taken from the root down to `stage`.
[[nodiscard]] inline std::uint64_t seedAt(const StageLinks& cascade, int stage, std::uint64_t seed) {
    for (const int step : cascade.path(stage)) {
        std::uint64_t turn = 0;
        for (int at = cascade.firstChild(cascade.parent(step)); at != step; at = cascade.nextSibling(at))
            ++turn;
        seed = detail::mix(seed, turn);
    }
    return seed;
}

/// The first `wanted` of `draw(0)` to `draw(limit - 1)` that pass the path down to `leaf`.
template <class Sample, class F, class Draw>
[[nodiscard]] Mined<Sample> mineInOrder(const Cascade<F>& cascade, int leaf, std::size_t wanted,
                                        Threads threads, std::size_t limit, const Draw& draw) {
    constexpr std::size_t perBlock = 64;
    const std::vector<int> path = cascade.path(leaf);
    Workers workers(threads);
    Mined<Sample> mined;
    std::size_t tried = 0;
    while (tried < limit && mined.samples.size() < wanted) {
        // Rounds grow with the work done, so that little is drawn in vain and threads seldom wait.
        const std::size_t width = workers.concurrency();
        const std::size_t blocks = std::clamp(tried / perBlock / 8, 2 * width, 1024 * width);
        const std::size_t start = tried;
        tried += (std::min)(blocks * perBlock, limit - start);
        std::vector<std::vector<std::pair<std::size_t, Sample>>> found(blocks);
        workers.forEach(blocks, [&, end = tried](std::size_t block, std::size_t) {
            const std::size_t first = start + block * perBlock;
            for (std::size_t index = first; index < (std::min)(first + perBlock, end); ++index) {
                decltype(auto) sample = draw(index);
                const auto& ready = detail::unfolded(sample);
                if (cascade.passes(path, ready)) {
                    found[block].emplace_back(index, std::forward<decltype(sample)>(sample));
                }
            }
        });
        for (auto& block : found) {
            for (auto& [index, sample] : block) {
                if (mined.samples.size() == wanted) break;
                mined.samples.push_back(std::move(sample));
                if (mined.samples.size() == wanted) tried = index + 1;
            }
        }
    }
    if (tried > 0) mined.passRate = static_cast<double>(mined.samples.size()) / static_cast<double>(tried);
    return mined;
}

/// Samples that stay where they are while they are borrowed.
template <class R>
concept StoredSamples = std::ranges::random_access_range<const R> && std::ranges::sized_range<const R> &&
                        std::is_lvalue_reference_v<std::ranges::range_reference_t<const R>>;

}  // namespace detail

/// Negatives from a range, which it borrows. Each stage gets a random choice of those that pass.
template <detail::StoredSamples Range>
class RangeSource {
public:
    using Sample = std::ranges::range_value_t<Range>;

    explicit RangeSource(const Range& samples, std::uint64_t seed = 0) : samples_(&samples), seed_(seed) {}
    explicit RangeSource(const Range&& samples, std::uint64_t seed = 0) = delete;

    template <Feature<Sample> F>
    [[nodiscard]] Mined<Sample> mine(const Cascade<F>& cascade, int leaf, std::size_t wanted,
                                     Threads threads = {}) const {
        std::vector<std::ptrdiff_t> order(std::ranges::size(*samples_));
        std::iota(order.begin(), order.end(), 0);
        detail::Random(detail::seedAt(cascade, leaf, seed_)).shuffle(order);
        return detail::mineInOrder<Sample>(
            cascade, leaf, wanted, threads, order.size(),
            [&](std::size_t index) -> const Sample& { return std::ranges::begin(*samples_)[order[index]]; });
    }

private:
    const Range* samples_;
    std::uint64_t seed_;
};

/// Negatives made on demand by `generate(seed)`, which is called concurrently and gives the same sample for
/// the same `std::uint64_t`. Each stage draws fresh ones, and finds them used up after `maxDraws`.
template <class Generate>
    requires std::invocable<const Generate&, std::uint64_t>
class GeneratorSource {
public:
    using Sample = std::remove_cvref_t<std::invoke_result_t<const Generate&, std::uint64_t>>;

    explicit GeneratorSource(Generate generate, std::size_t maxDraws = 10'000'000, std::uint64_t seed = 0)
        : generate_(std::move(generate)), maxDraws_(maxDraws), seed_(seed) {}

    template <Feature<Sample> F>
    [[nodiscard]] Mined<Sample> mine(const Cascade<F>& cascade, int leaf, std::size_t wanted,
                                     Threads threads = {}) const {
        const std::uint64_t stream = detail::scramble(~detail::seedAt(cascade, leaf, seed_));
        return detail::mineInOrder<Sample>(cascade, leaf, wanted, threads, maxDraws_, [&](std::size_t index) {
            return generate_(detail::mix(stream, index));
        });
    }

private:
    Generate generate_;
    std::size_t maxDraws_;
    std::uint64_t seed_;
};

}  // namespace haarvest
