#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/learning/criteria.hpp>
#include <span>
#include <vector>

namespace haarvest::detail {

/// Rounds numbers to about 2^-51 of a bound on their total, which makes every sum of them exact.
class SumGrid {
public:
    explicit SumGrid(double total) {
        int exponent = 0;
        std::frexp(total, &exponent);
        shift_ = std::ldexp(3.0, exponent);
    }

    [[nodiscard]] double operator()(double value) const { return detail::rounded(value + shift_) - shift_; }

private:
    double shift_;
};

/// Subtracts a middling target from them all and returns it, so that sums spend no digits on their offset.
inline double center(std::span<double> targets) {
    std::vector<double> some;
    for (std::size_t i = 0; i < targets.size(); i += 1 + targets.size() / 64) some.push_back(targets[i]);
    std::sort(some.begin(), some.end());
    const double middle = some.empty() ? 0 : some[some.size() / 2];
    for (double& target : targets) target -= middle;
    return middle;
}

/// What each sample adds to a side. Sums of these terms are exact, so their order never matters, a right side
/// is the total less the left, and equal splits tie.
/// A sample below `lightest` adds nothing. Returns the total.
inline Side makeTerms(std::span<const double> weights, std::span<const double> targets, double lightest,
                      std::vector<Side>& terms) {
    Side bound;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const double sum = weights[i] * targets[i];
        bound += {weights[i], std::abs(sum), sum * targets[i]};
    }
    const SumGrid weightGrid(bound.weight);
    const SumGrid sumGrid(bound.sum);
    const SumGrid squareGrid(bound.squares);
    terms.resize(weights.size());
    Side total;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const double weight = weightGrid(weights[i] * static_cast<int>(weights[i] >= lightest));
        const double sum = weight * targets[i];
        const Side term{weight, sumGrid(sum), squareGrid(sum * targets[i])};
        terms[i] = term;
        total += term;
    }
    return total;
}

}  // namespace haarvest::detail
