#pragma once

#include <cmath>
#include <cstddef>
#include <haarvest/learning/detail/checks.hpp>
#include <haarvest/learning/detail/terms.hpp>
#include <haarvest/learning/search/cut_finder.hpp>
#include <limits>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// The checked targets and weights of one call of `findStump`, and what each sample adds to a side.
class StumpProblem {
public:
    std::vector<Side> terms;
    Side total;

    StumpProblem(std::size_t samples, std::vector<double> targets, std::vector<double> weights,
                 AnyCriterion criterion)
        : criterion_(std::move(criterion)),
          weights_(detail::checkedWeights(std::move(weights), samples)),
          targets_(detail::checkedTargets(std::move(targets), samples, criterion_.takesLabels())),
          exponent_(detail::rescale(weights_)),
          middle_(criterion_.isSquaredError() ? detail::center(targets_) : 0) {
        detail::require(samples <= (std::numeric_limits<SampleIndex>::max)(), "there are too many samples");
        total = detail::makeTerms(weights_, targets_, 0, terms);
    }

    [[nodiscard]] SplitGoal goal() const {
        return {.criterion = &criterion_, .terms = terms, .total = total};
    }

    /// The value, error and weight of the side that has these sums and these samples.
    template <class Result, class Samples>
    [[nodiscard]] Result describe(Side side, Samples samples) const {
        double middle = middle_;
        // An error that is small beside the squares is lost in them, and is summed anew about the side's
        // mean.
        if (criterion_.isSquaredError() && SquaredError::error(side) < total.squares * 0x1p-20) {
            const double mean = std::exchange(side, {}).mean();
            for (const std::size_t i : samples) {
                const double pull = detail::rounded(weights_[i] * (targets_[i] - mean));
                side += {weights_[i], pull, detail::rounded(pull * (targets_[i] - mean))};
            }
            middle += mean;
        }
        side = {std::ldexp(side.weight, exponent_), std::ldexp(side.sum, exponent_),
                std::ldexp(side.squares, exponent_)};
        return {middle + criterion_.value(side), criterion_.error(side), side.weight};
    }

private:
    AnyCriterion criterion_;
    std::vector<double> weights_;
    std::vector<double> targets_;
    int exponent_;
    double middle_;
};

}  // namespace haarvest::detail
