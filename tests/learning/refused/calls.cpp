// Compiles as it is. Each macro brings in one mistake, which must be refused at the call.

#include <haarvest/learning/boosting.hpp>
#include <haarvest/learning/cart.hpp>
#include <string>
#include <vector>

struct Length {
#ifdef BREAK_Feature
    std::string operator()(const std::string& word) const { return word; }
#else
    std::size_t operator()(const std::string& word) const { return word.size(); }
#endif
};

struct Criterion {
    static double error(const haarvest::Side& side) { return haarvest::SquaredError::error(side); }
#ifndef BREAK_SplitCriterion
    static double value(const haarvest::Side& side) { return side.mean(); }
#endif
};

struct Updater {
#ifndef BREAK_BoostUpdater
    haarvest::Gini criterion;
#endif
    static void reweigh(const haarvest::BoostState& state) { haarvest::GentleBoost::reweigh(state); }
    static double leaf(const haarvest::Side& side) { return side.mean(); }
};

struct Observer {
#ifdef BREAK_BoostObserver
    void operator()(int /*round*/) const {}
#else
    void operator()(const haarvest::BoostProgress<Length>& /*progress*/) const {}
#endif
};

void train(const std::vector<Length>& pool, const std::vector<std::string>& words,
           const std::vector<int>& labels) {
#ifdef BREAK_SplitCriterion
    static_cast<void>(haarvest::buildCart(pool, words, labels, Criterion{}));
#else
    static_cast<void>(haarvest::trainBoosted(pool, words, labels, Updater{}, {}, Observer{}));
#endif
}
