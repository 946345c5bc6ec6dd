#pragma once

#include <concepts>
#include <haarvest/core/error.hpp>
#include <haarvest/learning/detail/any_criterion.hpp>
#include <haarvest/learning/options.hpp>
#include <haarvest/learning/updaters.hpp>
#include <memory>
#include <span>
#include <utility>

namespace haarvest {

/// Any updater, for choosing one at run time. Training with it is as fast as with the updater itself.
class AnyUpdater {
public:
    template <class U>
        requires(!std::same_as<U, AnyUpdater> && BoostUpdater<U>)
    AnyUpdater(const U& updater) : criterion(updater.criterion), self_(std::make_shared<Model<U>>(updater)) {
        if constexpr (requires { updater.logOddsPerScore; }) logOddsPerScore = updater.logOddsPerScore;
        if constexpr (requires { updater.balancesClasses; }) balancesClasses = updater.balancesClasses;
        if constexpr (requires { updater.regresses; }) regresses = updater.regresses;
    }

    detail::AnyCriterion criterion;
    double logOddsPerScore = 1;
    bool balancesClasses = true;
    bool regresses = false;

    void reweigh(const BoostState& state) const { self_->reweigh(state); }
    [[nodiscard]] double leaf(const Side& side) const { return self_->leaf(side); }
    /// False if `stepSize` is always 1.
    [[nodiscard]] bool sizesSteps() const { return self_->sizesSteps(); }
    [[nodiscard]] double stepSize(const BoostState& state, std::span<const double> outputs) const {
        return self_->stepSize(state, outputs);
    }

private:
    struct Interface {
        virtual ~Interface() = default;
        virtual void reweigh(const BoostState& state) const = 0;
        [[nodiscard]] virtual double leaf(const Side& side) const = 0;
        [[nodiscard]] virtual bool sizesSteps() const = 0;
        [[nodiscard]] virtual double stepSize(const BoostState& state,
                                              std::span<const double> outputs) const = 0;
    };

    template <class U>
    struct Model final : Interface {
        static constexpr bool hasStepSize =
            requires(const U& u, const BoostState& state) { u.stepSize(state, state.scores); };
        U updater;

        explicit Model(U wrapped) : updater(std::move(wrapped)) {}
        void reweigh(const BoostState& state) const override { updater.reweigh(state); }
        [[nodiscard]] double leaf(const Side& side) const override { return updater.leaf(side); }
        [[nodiscard]] bool sizesSteps() const override { return hasStepSize; }
        [[nodiscard]] double stepSize([[maybe_unused]] const BoostState& state,
                                      [[maybe_unused]] std::span<const double> outputs) const override {
            if constexpr (hasStepSize) {
                return updater.stepSize(state, outputs);
            } else {
                return 1;
            }
        }
    };

    std::shared_ptr<const Interface> self_;
};

enum class BoostKind { discrete, real, logit, gentle };

/// One of the four updaters with its default criterion, and with the constants that the rules call for.
[[nodiscard]] inline AnyUpdater makeUpdater(BoostKind kind, Rules rules = Rules::haartraining) {
    const bool newer = rules == Rules::traincascade;
    switch (kind) {
        case BoostKind::discrete:
            if (newer) return DiscreteBoost<detail::OpposedVotes>{.tiesArePositive = false};
            return DiscreteBoost{};
        case BoostKind::real:
            return RealBoost{};
        case BoostKind::logit:
            return newer ? LogitBoost{.minWeight = 0x1p-23, .maxTarget = 10} : LogitBoost{};
        case BoostKind::gentle:
            return GentleBoost{};
    }
    detail::fail<std::invalid_argument>("there is no kind of boosting numbered ", static_cast<int>(kind));
}

}  // namespace haarvest
