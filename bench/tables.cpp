// Boosting on tables, from raw values to model, on one thread and in CPU time. Each job runs once.
// Name the jobs to run: tall and wide (beside the peers, which take minutes on wide), spheres, noise,
// spambase. The default is tall, spheres and spambase.

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <haarvest/learning/boosting.hpp>
#include <string_view>
#include <support/data.hpp>
#include <support/tables.hpp>
#include <vector>

#include "table_peers.hpp"

namespace {

using haarvest::BoostKind;
using haarvest::BoostOptions;
using support::Table;

constexpr std::array kindNames = {"Discrete", "Real", "Logit", "Gentle"};

double cpuSeconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

struct Result {
    double seconds;
    double error;
};

Result ours(const Table& train, const Table& test, BoostKind kind, BoostOptions options) {
    options.threads = 1;
    const double start = cpuSeconds();
    const auto model = haarvest::trainBoosted(train.columns(), train.rows, train.labels,
                                              haarvest::makeUpdater(kind), options);
    const double seconds = cpuSeconds() - start;
    return {seconds, test.errorOf(model)};
}

const char* nameOf(BoostKind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

constexpr std::array leafCounts = {2, 8};
using Times = std::array<double, leafCounts.size()>;

/// Bins once, and counts that time for each size of tree.
template <class Peer>
void runPeer(const Table& train, const Table& test, int rounds, Times& fastest) {
    const peers::Matrix trainMatrix(train);
    const peers::Matrix testMatrix(test);
    double start = cpuSeconds();
    Peer peer(trainMatrix);
    const double binning = cpuSeconds() - start;
    for (std::size_t i = 0; i < leafCounts.size(); ++i) {
        start = cpuSeconds();
        peer.train(rounds, leafCounts[i]);
        const double boosting = cpuSeconds() - start;
        const std::vector<double> scores = peer.scores(testMatrix);
        std::printf("  %-8s %d leaves: %.2f + %.2f s, %.2f%% wrong\n", Peer::name, leafCounts[i], binning,
                    boosting, test.errorOfScores([&](std::size_t row) { return scores[row]; }));
        if (fastest[i] == 0 || binning + boosting < fastest[i]) fastest[i] = binning + boosting;
    }
}

void race(std::size_t rows, std::size_t columns, int rounds) {
    std::printf("%zu rows, %zu columns, %d rounds\n", rows, columns, rounds);
    const Table train = support::nestedSpheres(rows, columns, 101);
    const Table test = support::nestedSpheres(10'000, columns, 102);
    Times fastest{};
#ifdef HAVE_LIGHTGBM
    runPeer<peers::LightGbm>(train, test, rounds, fastest);
#endif
#ifdef HAVE_XGBOOST
    runPeer<peers::XgBoost>(train, test, rounds, fastest);
#endif
    for (const BoostKind kind : {BoostKind::real, BoostKind::logit, BoostKind::gentle}) {
        for (std::size_t i = 0; i < leafCounts.size(); ++i) {
            const Result result = ours(train, test, kind, {.rounds = rounds, .maxSplits = leafCounts[i] - 1});
            std::printf("  %-8s %d leaves: %.2f s, %.2f%% wrong", nameOf(kind), leafCounts[i], result.seconds,
                        result.error);
            if (fastest[i] > 0) std::printf(", %.1f times as fast", fastest[i] / result.seconds);
            std::puts("");
        }
    }
}

void fastAndExact(const Table& train, const Table& test, const std::vector<BoostKind>& kinds,
                  BoostOptions options) {
    for (const BoostKind kind : kinds) {
        options.search.exact = false;
        const Result fast = ours(train, test, kind, options);
        options.search.exact = true;
        const Result exact = ours(train, test, kind, options);
        std::printf("  %-8s fast %.2f s, %.2f%% wrong; exact %.2f s, %.2f%% wrong\n", nameOf(kind),
                    fast.seconds, fast.error, exact.seconds, exact.error);
    }
}

void spheres(std::size_t columns, const std::vector<BoostKind>& kinds, std::uint64_t seed = 103) {
    std::printf("Nested spheres: 2000 rows, %zu columns, 400 stumps\n", columns);
    fastAndExact(support::nestedSpheres(2000, columns, seed),
                 support::nestedSpheres(10'000, columns, seed + 1), kinds, {.rounds = 400});
}

void spambase() {
    if (support::dataRoot().empty()) return static_cast<void>(std::puts("Spambase needs HAARVEST_DATA"));
    std::puts("Spambase: 500 trees of 6 leaves, shrinkage 0.05");
    const auto folder = support::dataRoot() / "data/spambase";
    fastAndExact(support::readTable(folder / "train.csv"), support::readTable(folder / "test.csv"),
                 {BoostKind::logit, BoostKind::gentle}, {.rounds = 500, .maxSplits = 5, .shrinkage = 0.05});
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::string_view> jobs(argv + 1, argv + argc);
    if (jobs.empty()) jobs = {"tall", "spheres", "spambase"};
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    for (const std::string_view job : jobs) {
        if (job == "tall") {
            race(100'000, 100, 200);
        } else if (job == "wide") {
            race(6000, 20'000, 50);
        } else if (job == "spheres") {
            spheres(10, {BoostKind::discrete, BoostKind::real, BoostKind::logit, BoostKind::gentle});
        } else if (job == "noise") {
            for (std::uint64_t seed = 103; seed < 113; seed += 2) spheres(5010, {BoostKind::gentle}, seed);
        } else if (job == "spambase") {
            spambase();
        } else {
            std::fputs("The jobs are tall, wide, spheres, noise and spambase.\n", stderr);
            return 2;
        }
    }
}
