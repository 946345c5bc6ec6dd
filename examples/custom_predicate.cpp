// Clustering with a custom predicate: splits a log into bursts of events on one channel.

#include <array>
#include <cmath>
#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/grouping/partition.hpp>
#include <iostream>
#include <vector>

struct Event {
    int channel;
    double time;
};

struct SameBurst {
    static constexpr bool symmetric = true;
    double longestGap;

    bool operator()(const Event& a, const Event& b) const {
        return a.channel == b.channel && a.time <= b.time + longestGap && b.time <= a.time + longestGap;
    }

    // Two events can match only if these intervals meet on both axes.
    std::array<haarvest::Interval, 2> reach(const Event& event) const {
        const double channel = event.channel;
        return {{{channel, channel}, {event.time, event.time + longestGap}}};
    }
};

int main() {
    const std::vector<Event> events{{1, 0.0}, {2, 0.5}, {1, 0.9}, {1, 1.7}, {1, 9.0}};

    const auto [labels, count] = haarvest::partition(events, [](const Event& a, const Event& b) {
        return a.channel == b.channel && std::abs(a.time - b.time) <= 1;
    });
    // labels is {0, 1, 0, 0, 2} and count is 3

    // A lambda is asked about every pair. SameBurst says how far it reaches, so a long log is no trouble.
    constexpr int length = 200'000;
    std::vector<Event> log;
    log.reserve(length);
    for (int i = 0; i < length; ++i) log.push_back({i % 4, 0.1 * i + (i < length / 2 ? 0 : 60)});
    const haarvest::Partition bursts = haarvest::partition(log, SameBurst{.longestGap = 1});
    std::cout << log.size() << " events in " << bursts.count << " bursts\n";

    // Where the pairs are known, no predicate is needed.
    haarvest::DisjointSets sets(events.size());
    sets.unite(0, 2);
    sets.unite(2, 3);

    const bool right =
        labels == std::vector{0, 1, 0, 0, 2} && count == 3 && bursts.count == 8 && sets.labels() == labels;
    return right ? 0 : 1;
}
