#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/grouping/detail/items.hpp>
#include <haarvest/grouping/detail/reach_tree.hpp>
#include <vector>

namespace haarvest::detail {

/// The x and y of a centre, and the logarithm of a scale.
using ScalePoint = std::array<double, 3>;

struct Mode {
    ScalePoint point;
    double weight;
    int origin;  ///< The first detection that climbs to it
};

/// Mean shift with a bandwidth that grows with scale.
class MeanShift {
public:
    void add(const ScalePoint& point, double weight) {
        const ScalePoint width = bandwidthAt(point);
        const double norm = std::sqrt(width[0] + width[1] + width[2]);
        kernels_.push_back({{point, width}, divided(point, width), weight, norm});
        strongest_ = detail::greater(strongest_, std::abs(weight) / norm);
    }

    /// In the order of the first detections that reach them.
    std::vector<Mode> findModes() {
        const int count = detail::countOf(kernels_);
        if (count == 0) return {};
        std::vector<Blob> peaks;
        peaks.reserve(kernels_.size());
        for (const Kernel& kernel : kernels_) peaks.push_back(climb(kernel.blob.centre));

        ReachTree peakTree;
        const ReachSource source{peaks.data(), [](const Blob& peak) { return around(peak, 1); }};
        peakTree.fill(count);
        peakTree.build(ReachReader(&source));
        std::vector<char> absorbed(peaks.size());
        std::vector<Mode> modes;
        for (int i = 0; i < count; ++i) {
            if (absorbed.data()[i] != 0) continue;
            const Blob& mode = peaks.data()[i];
            modes.push_back({mode.centre, pullAt(mode.centre).total, i});
            forEachNear(peakTree, around(mode, 1), [&](int other) {
                if (distance(peaks.data()[other].centre, mode) < 1) absorbed.data()[other] = 1;
            });
        }
        return modes;
    }

private:
    /// Finds the kernels within a radius, counted in their own bandwidths.
    struct Tier {
        explicit Tier(double bandwidths) : radius(bandwidths) {}

        double radius;
        ReachTree tree;
        Reach covered = emptyReach;
        std::vector<int> kernels;  ///< Those within the radius of some point of `covered`, in ascending order
    };

    struct Blob {
        ScalePoint centre;
        ScalePoint width;
    };

    struct Kernel {
        Blob blob;
        ScalePoint scaledCentre;
        double weight;
        double norm;
    };

    struct Pull {
        ScalePoint towards{};
        ScalePoint stiffness{};
        double total = 0;
    };

    static ScalePoint bandwidthAt(const ScalePoint& point) {
        const double scale = std::exp(point[2]);
        return {8 * scale, 16 * scale, std::log(1.3)};
    }

    static ScalePoint divided(const ScalePoint& a, const ScalePoint& b) {
        return {a[0] / b[0], a[1] / b[1], a[2] / b[2]};
    }

    static double squaredDistance(const ScalePoint& a, const ScalePoint& b) {
        const auto square = [&](std::size_t axis) {
            return detail::rounded((a[axis] - b[axis]) * (a[axis] - b[axis]));
        };
        return square(0) + square(1) + square(2);
    }

    /// Squared, in the blob's bandwidths.
    static double distance(const ScalePoint& point, const Blob& blob) {
        return squaredDistance(divided(point, blob.width), divided(blob.centre, blob.width));
    }

    static Reach around(const Blob& blob, double radius) {
        Reach reach{};
        for (std::size_t axis = 0; axis < blob.centre.size(); ++axis) {
            reach.low[axis] = blob.centre[axis] - radius * blob.width[axis];
            reach.high[axis] = blob.centre[axis] + radius * blob.width[axis];
        }
        return reach;
    }

    template <class Visit>
    static void forEachNear(const ReachTree& tree, const Reach& reach, Visit visit) {
        tree.forEachLeaf([&](const Reach& hull) { return detail::meet(hull, reach); },
                         [&](const ReachTree::Node& leaf) {
                             for (int i = leaf.begin; i < leaf.end; ++i) visit(tree.items()[i].index);
                         });
    }

    /// Updates the tier's list, unless it covers the point already. Steps are short, so it usually does.
    void gather(Tier& tier, const ScalePoint& point) {
        if (detail::meet(tier.covered, around({point, {}}, 0))) return;
        if (tier.tree.nodeCount() == 0) {
            const ReachSource source{kernels_.data(),
                                     [&](const Kernel& kernel) { return around(kernel.blob, tier.radius); }};
            tier.tree.fill(detail::countOf(kernels_));
            tier.tree.build(ReachReader(&source));
        }
        tier.covered = around({point, bandwidthAt(point)}, 2);
        tier.kernels.clear();
        forEachNear(tier.tree, tier.covered, [&](int index) {
            if (detail::meet(around(kernels_.data()[index].blob, tier.radius), tier.covered)) {
                tier.kernels.push_back(index);
            }
        });
        std::sort(tier.kernels.begin(), tier.kernels.end());
    }

    /// Sums in the order of the input, because results are truncated to whole pixels and so the last bit
    /// shows.
    Pull pullWithin(Tier& tier, const ScalePoint& point) {
        gather(tier, point);
        Pull pull;
        for (const int index : tier.kernels) {
            const Kernel& kernel = kernels_.data()[index];
            const double squared = squaredDistance(kernel.scaledCentre, divided(point, kernel.blob.width));
            if (!(squared <= tier.radius * tier.radius)) continue;
            const double strength = kernel.weight * std::exp(-squared / 2) / kernel.norm;
            for (std::size_t axis = 0; axis < point.size(); ++axis) {
                pull.towards[axis] += detail::rounded(strength * kernel.scaledCentre[axis]);
                pull.stiffness[axis] += strength / kernel.blob.width[axis];
            }
            pull.total += strength;
        }
        return pull;
    }

    Pull pullAt(const ScalePoint& point) {
        const Pull pull = pullWithin(inner_, point);
        return std::abs(pull.total) > strongest_ * 1e-9 ? pull : pullWithin(outer_, point);
    }

    /// A point that nothing pulls stays where it is.
    Blob step(const ScalePoint& point) {
        const Pull pull = pullAt(point);
        ScalePoint next = divided(pull.towards, pull.stiffness);
        if (!detail::isFinite(next[0] + next[1] + next[2])) next = point;
        return {next, bandwidthAt(next)};
    }

    Blob climb(const ScalePoint& start) {
        constexpr int mostSteps = 100;
        Blob at = step(start);
        for (int i = 0; i < mostSteps; ++i) {
            const Blob previous = at;
            at = step(previous.centre);
            if (distance(at.centre, previous) <= 1e-5) break;
        }
        return at;
    }

    std::vector<Kernel> kernels_;
    Tier inner_{12};  ///< Further pulls are below 10^-31 of their peaks, and matter only if all are weak
    Tier outer_{39};  ///< Further pulls are 0 in a double
    double strongest_ = 0;
};

}  // namespace haarvest::detail
