#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <haarvest/learning/options.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// The least weight that trimming keeps. The weights sum to 1. Going up from the lightest, that is the one
/// which brings the sum to `1 - rate`, or under traincascade's rules the next. Takes about linear time.
[[nodiscard]] inline double lightestKept(std::span<const double> weights, double rate, Rules rules) {
    if (rate >= 1) return 0;
    // Eight bands to each power of two, from 2^-62 up.
    constexpr std::size_t bands = 512;
    const auto bandOf = [](double weight) {
        const auto key = [](double number) { return std::bit_cast<std::uint64_t>(number) >> 49U; };
        return static_cast<std::size_t>(key(std::clamp(weight, 0x1p-62, 2.0)) - key(0x1p-62));
    };
    std::array<double, bands> sums{};
    for (const double weight : weights) sums[bandOf(weight)] += weight;
    std::size_t heaviest = bands - 1;
    while (heaviest > 0 && sums[heaviest] == 0) --heaviest;
    std::size_t band = 0;
    double sum = 0;
    while (band < heaviest && sum + sums[band] < 1 - rate) sum += sums[band++];
    std::size_t nextBand = (std::min)(band + 1, heaviest);
    while (nextBand < heaviest && sums[nextBand] == 0) ++nextBand;

    std::vector<double> nearby;
    for (const double weight : weights) {
        if (bandOf(weight) - band <= nextBand - band) nearby.push_back(weight);
    }
    std::sort(nearby.begin(), nearby.end());
    std::size_t last = 0;
    for (sum += nearby[0]; sum < 1 - rate && last + 1 < nearby.size();) sum += nearby[++last];
    return nearby[(std::min)(last + (rules == Rules::traincascade ? 1 : 0), nearby.size() - 1)];
}

}  // namespace haarvest::detail
