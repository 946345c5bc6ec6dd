// A cascade on one-dimensional signals: it finds a pulse followed by a dip, in noise.

#include <array>
#include <cstddef>
#include <cstdint>
#include <haarvest/haarvest.hpp>
#include <iostream>
#include <random>
#include <sstream>
#include <vector>

constexpr std::size_t signalLength = 48;
using Signal = std::array<int, signalLength>;

// The sum of a stretch of the signal, less the sum of the next.
struct Step {
    std::size_t start = 0;
    std::size_t width = 1;

    int operator()(const Signal& signal) const {
        int sum = 0;
        for (std::size_t i = start; i < start + width; ++i) sum += signal[i] - signal[i + width];
        return sum;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(start, width);
    }
};

Signal noise(std::uint64_t seed) {
    std::minstd_rand random(static_cast<std::uint32_t>(seed));
    Signal signal{};
    for (int& value : signal) value = static_cast<int>(random() % 101) - 50;
    return signal;
}

Signal beat(std::uint64_t seed) {
    Signal signal = noise(seed * 2654435761U);
    const std::size_t start = 14 + seed % 5;
    for (std::size_t i = 0; i < 6; ++i) {
        signal[start + i] += 55;
        signal[start + 8 + i] -= 40;
    }
    return signal;
}

int main() {
    std::vector<Step> pool;
    for (std::size_t width = 1; width <= 12; ++width) {
        for (std::size_t start = 0; start + 2 * width <= signalLength; ++start)
            pool.push_back({start, width});
    }
    std::vector<Signal> beats(1500);
    for (std::size_t i = 0; i < beats.size(); ++i) beats[i] = beat(i);

    const auto [cascade, report] = haarvest::trainCascade(
        pool, beats, haarvest::GeneratorSource(noise, 500'000), haarvest::GentleBoost{},
        {.stages = 8, .stage = {.negatives = 500}, .heldOut = 500},
        [](const haarvest::CascadeProgress<Step>& now) {
            if (now.event != haarvest::CascadeEvent::stage) return;
            std::cout << "stage " << now.stage.stage << " passes " << now.stage.falseAlarm
                      << " of its negatives\n";
        });
    std::cout << report;

    std::stringstream file;
    haarvest::save(file, cascade);
    const auto loaded = haarvest::load<haarvest::Cascade<Step>>(file);

    int found = 0;
    int falseAlarms = 0;
    for (std::uint64_t seed = 10'000; seed < 12'000; ++seed) {
        found += loaded.accepts(beat(seed)) ? 1 : 0;
        falseAlarms += loaded.accepts(noise(seed * 40503)) ? 1 : 0;
    }
    std::cout << "On 2000 new signals of each kind: " << found << " found, " << falseAlarms
              << " false alarms\n";
    return found >= 1900 && falseAlarms <= 20 ? 0 : 1;
}
