#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/learning/boosting.hpp>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/search/pool_columns.hpp>
#include <ranges>
#include <utility>
#include <vector>

namespace haarvest {

/// An observer for `trainBoosted` that stops once `patience` rounds have not improved on a validation set,
/// and cuts the model back to its best round: that with the fewest mistakes, and among those the least
/// logistic loss; in a regression, that with the least squared error. `scores` are the validation samples'
/// starting scores, if training has such. The samples are borrowed, and must outlive the training.
template <class Sample>
class EarlyStopping {
public:
    template <std::ranges::forward_range Samples, detail::NumberRange Labels>
    EarlyStopping(const Samples& samples, const Labels& labels, int patience = 50,
                  std::vector<double> scores = {})
        : samples_(samples),
          labels_(detail::checkedTargets(detail::toDoubles(labels), samples_.pointers.size(), false)),
          starts_(detail::checkedScores(std::move(scores), labels_.size())),
          patience_(patience) {
        detail::require(!labels_.empty(), "the validation set is empty");
        detail::require(patience >= 1, "patience must be at least 1 round, not ", patience);
    }

    /// Samples that would be gone before the training are refused.
    template <std::ranges::forward_range Samples, detail::NumberRange Labels>
        requires(!std::ranges::borrowed_range<Samples> &&
                 std::is_lvalue_reference_v<std::ranges::range_reference_t<const Samples>>)
    EarlyStopping(const Samples&& samples, const Labels& labels, int patience = 50,
                  std::vector<double> scores = {}) = delete;

    template <Feature<Sample> F>
    bool operator()(const BoostProgress<F>& progress) {
        if (progress.round == 1) {
            labels_ = detail::checkedTargets(labels_, labels_.size(), !progress.regresses);
            scores_ = starts_;
            for (double& score : scores_) score += progress.model.baseScore;
        }
        std::pair<double, double> faults;
        for (std::size_t i = 0; i < labels_.size(); ++i) {
            scores_[i] += progress.model.trees.back().value(*samples_.pointers[i]);
            faults.first += detail::errorOf(scores_[i], labels_[i], progress.regresses);
            if (progress.regresses) continue;
            const double margin = labels_[i] * scores_[i] * progress.model.logOddsPerScore;
            faults.second += (std::max)(-margin, 0.0) + std::log1p(std::exp(-std::abs(margin)));
        }
        if (progress.round == 1 || faults < fewest_) {
            fewest_ = faults;
            bestRound_ = progress.round;
        }
        return progress.round - bestRound_ < patience_;
    }

    template <class F>
    void finish(BoostedModel<F>& model) const {
        while (std::ssize(model.trees) > bestRound_) model.trees.pop_back();
    }

    /// The share of the validation samples that the best round got wrong, or its mean squared error.
    [[nodiscard]] double error() const { return fewest_.first / static_cast<double>(labels_.size()); }

private:
    detail::SampleList<Sample> samples_;
    std::vector<double> labels_;
    std::vector<double> starts_;
    std::vector<double> scores_;
    int patience_;
    int bestRound_ = 0;
    std::pair<double, double> fewest_;
};

template <class Samples, class... Rest>
EarlyStopping(const Samples&, const Rest&...) -> EarlyStopping<detail::SampleOf<Samples>>;

}  // namespace haarvest
