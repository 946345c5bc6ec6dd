#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

namespace haarvest {

/// Sums over the samples on one side of a split, each with a weight u and a target z.
struct Side {
    double weight = 0;   ///< of u
    double sum = 0;      ///< of u z
    double squares = 0;  ///< of u z^2

    /// The weighted mean of the targets; 0 for an empty side.
    [[nodiscard]] constexpr double mean() const { return weight > 0 ? sum / weight : 0; }

    // These three suppose targets of +1 and -1.
    [[nodiscard]] constexpr double positives() const { return (weight + sum) / 2; }
    [[nodiscard]] constexpr double negatives() const { return (weight - sum) / 2; }
    [[nodiscard]] constexpr double positiveShare() const { return (1 + mean()) / 2; }

    constexpr Side& operator+=(const Side& other) { return *this = *this + other; }
    friend constexpr Side operator+(const Side& a, const Side& b) {
        return {a.weight + b.weight, a.sum + b.sum, a.squares + b.squares};
    }
    friend constexpr Side operator-(const Side& a, const Side& b) {
        return {a.weight - b.weight, a.sum - b.sum, a.squares - b.squares};
    }
    friend constexpr bool operator==(const Side&, const Side&) = default;
};

/// Says what a side predicts and what its error is. The best split has the least sum of errors. Calls are
/// pure and may be concurrent. Two members are optional:
/// - `static constexpr bool classifies = true` asks for class labels, which arrive as targets of +1 and -1.
/// - `gain(left, right)` ranks splits in place of the drop in error, say because it is cheaper.
template <class C>
concept SplitCriterion = std::copyable<C> && requires(const C& criterion, const Side& side) {
    { criterion.error(side) } -> std::convertible_to<double>;
    { criterion.value(side) } -> std::convertible_to<double>;
};

/// Error: the sum of u (z - m)^2. Value: the mean m.
struct SquaredError {
    [[nodiscard]] static constexpr double value(const Side& side) { return side.mean(); }
    [[nodiscard]] static constexpr double error(const Side& side) {
        return (std::max)(0.0, side.squares - side.sum * side.mean());
    }
    /// The drop in error, in a form that stays accurate when the targets share a large offset.
    [[nodiscard]] static constexpr double gain(const Side& left, const Side& right) {
        const double contrast = left.sum * right.weight - right.sum * left.weight;
        return contrast * contrast / (left.weight * right.weight * (left.weight + right.weight));
    }
};

namespace detail {

/// The value of a side is the share p of its weight U that is positive; P and N are its classes' weights.
struct ClassCriterion {
    static constexpr bool classifies = true;
    [[nodiscard]] static constexpr double value(const Side& side) { return side.positiveShare(); }
};

}  // namespace detail

/// Error: min(P, N), of the positives' and the negatives' weight. Value: the positives' share p.
struct Misclassification : detail::ClassCriterion {
    [[nodiscard]] static constexpr double error(const Side& side) {
        return (std::min)(side.positives(), side.negatives());
    }
};

/// Error: 2 P N / (P + N). Value: p.
struct Gini : detail::ClassCriterion {
    [[nodiscard]] static constexpr double error(const Side& side) {
        return 2 * side.negatives() * side.positiveShare();
    }
    [[nodiscard]] static constexpr double gain(const Side& left, const Side& right) {
        return SquaredError::gain(left, right) / 2;
    }
};

/// Error: -P ln p - N ln(1 - p). Value: p.
struct Entropy : detail::ClassCriterion {
    [[nodiscard]] static double error(const Side& side) {
        const auto term = [&](double part) { return part > 0 ? -part * std::log(part / side.weight) : 0; };
        return term(side.positives()) + term(side.negatives());
    }
};

namespace detail {

/// Misclassification, were the two sides to vote for different classes: opencv_traincascade's DAB.
struct OpposedVotes : Misclassification {
    [[nodiscard]] static double gain(const Side& left, const Side& right) {
        return (std::abs(left.sum - right.sum) - std::abs(left.sum + right.sum)) / 2;
    }
};

}  // namespace detail
}  // namespace haarvest
