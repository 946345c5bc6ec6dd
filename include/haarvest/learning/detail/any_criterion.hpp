#pragma once

#include <cstddef>
#include <haarvest/learning/criteria.hpp>
#include <limits>
#include <memory>
#include <span>
#include <utility>

namespace haarvest::detail {

/// The gain of what cannot be split.
inline constexpr double noGain = -std::numeric_limits<double>::infinity();

struct Cut {
    double gain = noGain;
    std::size_t index = 0;

    explicit operator bool() const { return gain > noGain; }
};

/// Any criterion behind one indirect call for each run of cuts, so that searches are not templates.
class AnyCriterion {
public:
    template <class C>
        requires(!std::same_as<C, AnyCriterion> && SplitCriterion<C>)
    AnyCriterion(C criterion) : self_(std::make_shared<Model<C>>(std::move(criterion))) {}

    [[nodiscard]] double error(const Side& side) const { return self_->error(side); }
    [[nodiscard]] double value(const Side& side) const { return self_->value(side); }
    [[nodiscard]] bool takesLabels() const { return self_->takesLabels(); }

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
        [[nodiscard]] virtual bool takesLabels() const = 0;
        [[nodiscard]] virtual Cut bestCut(std::span<const Side> lefts, Side total,
                                          double minWeight) const = 0;
    };

    template <class C>
    struct Model final : Interface {
        C criterion;

        explicit Model(C wrapped) : criterion(std::move(wrapped)) {}
        [[nodiscard]] double error(const Side& side) const override { return criterion.error(side); }
        [[nodiscard]] double value(const Side& side) const override { return criterion.value(side); }
        [[nodiscard]] bool takesLabels() const override {
            return requires { requires C::classifies; };
        }

        [[nodiscard]] Cut bestCut(std::span<const Side> lefts, Side total, double minWeight) const override {
            constexpr bool hasGain = requires { criterion.gain(total, total); };
            [[maybe_unused]] const double unsplit = hasGain ? 0 : error(total);
            Cut best;
            for (std::size_t i = 0; i < lefts.size(); ++i) {
                const Side& left = lefts[i];
                const Side right = total - left;
                if (left.weight < minWeight || right.weight < minWeight) continue;
                double gain = 0;
                if constexpr (hasGain) {
                    gain = criterion.gain(left, right);
                } else {
                    gain = unsplit - (error(left) + error(right));
                }
                if (gain > best.gain) best = {gain, i};
            }
            return best;
        }
    };

    std::shared_ptr<const Interface> self_;
};

}  // namespace haarvest::detail
