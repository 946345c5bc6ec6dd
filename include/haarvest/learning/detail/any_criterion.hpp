#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <haarvest/learning/criteria.hpp>
#include <limits>
#include <memory>
#include <span>
#include <utility>

namespace haarvest::detail {

/// The gain of what cannot be split.
inline constexpr double noGain = std::numeric_limits<double>::lowest();

struct Cut {
    double gain = noGain;
    std::size_t index = 0;

    explicit operator bool() const { return gain > noGain; }
};

/// How much a split lowers the error, which was `unsplit`; or the criterion's own measure.
template <class C>
[[nodiscard]] double gainOf(const C& criterion, const Side& left, const Side& right,
                            [[maybe_unused]] double unsplit) {
    if constexpr (requires { criterion.gain(left, right); }) {
        return criterion.gain(left, right);
    } else {
        const double leftError = criterion.error(left);
        return unsplit - (leftError + criterion.error(right));
    }
}

/// Any criterion behind one indirect call for each run of cuts, so that searches are not templates.
class AnyCriterion {
public:
    template <class C>
        requires(!std::same_as<C, AnyCriterion> && SplitCriterion<C>)
    AnyCriterion(C criterion)
        : self_(std::make_shared<Model<C>>(std::move(criterion))),
          takesLabels_(requires { requires C::classifies; }),
          isSquaredError_(std::same_as<C, SquaredError>) {}

    [[nodiscard]] double error(const Side& side) const { return self_->error(side); }
    [[nodiscard]] double value(const Side& side) const { return self_->value(side); }
    [[nodiscard]] bool takesLabels() const { return takesLabels_; }
    /// Then an offset of the targets is known to shift the values and to leave the errors alone.
    [[nodiscard]] bool isSquaredError() const { return isSquaredError_; }

    /// Whether the gain of some trial splits of `total` changes when the squares are shared out by weight.
    [[nodiscard]] bool readsSquares(const Side& total) const {
        const double spread = SquaredError::error(total);
        for (const double share : {1 / 16.0, 0.5, 15 / 16.0}) {
            for (const double part : {-0.9, 0.1}) {
                const double pull = std::sqrt(spread * total.weight * share * (1 - share) / 4);
                const Side shared{total.weight * share, total.sum * share + std::copysign(pull, part),
                                  total.squares * share};
                const Side real{shared.weight, shared.sum,
                                shared.sum * shared.mean() + 0.75 * spread * std::abs(part)};
                const double gain = bestCut({&real, 1}, total, 0).gain;
                const double change = std::abs(gain - bestCut({&shared, 1}, total, 0).gain);
                if (change > 1e-9 * (std::abs(gain) + std::abs(error(total)))) return true;
            }
        }
        return false;
    }

    /// The first best of the cuts with these left sides, among those that leave each side some weight, and at
    /// least `minWeight`.
    [[nodiscard]] Cut bestCut(std::span<const Side> lefts, const Side& total, double minWeight) const {
        return self_->bestCut(lefts, total, (std::max)(minWeight, (std::numeric_limits<double>::min)()));
    }

private:
    struct Interface {
        virtual ~Interface() = default;
        [[nodiscard]] virtual double error(const Side& side) const = 0;
        [[nodiscard]] virtual double value(const Side& side) const = 0;
        [[nodiscard]] virtual Cut bestCut(std::span<const Side> lefts, Side total,
                                          double minWeight) const = 0;
    };

    template <class C>
    struct Model final : Interface {
        C criterion;

        explicit Model(C wrapped) : criterion(std::move(wrapped)) {}
        [[nodiscard]] double error(const Side& side) const override { return criterion.error(side); }
        [[nodiscard]] double value(const Side& side) const override { return criterion.value(side); }

        [[nodiscard]] Cut bestCut(std::span<const Side> lefts, Side total, double minWeight) const override {
            constexpr bool hasGain = requires { criterion.gain(total, total); };
            const double unsplit = hasGain ? 0 : error(total);
            Cut best;
            for (std::size_t i = 0; i < lefts.size(); ++i) {
                const Side& left = lefts[i];
                const Side right = total - left;
                if (left.weight < minWeight || right.weight < minWeight) continue;
                const double gain = detail::gainOf(criterion, left, right, unsplit);
                if (gain > best.gain) best = {gain, i};
            }
            return best;
        }
    };

    std::shared_ptr<const Interface> self_;
    bool takesLabels_;
    bool isSquaredError_;
};

}  // namespace haarvest::detail
