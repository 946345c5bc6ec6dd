#pragma once

#include <optional>

namespace haarvest {

/// Which box stands for a group. Integer boxes are rounded to the nearest, floating ones never.
enum class Merge {
    mean,          ///< The mean of x, y, width and height, as in `groupRectangles`
    weightedMean,  ///< Weighted by the scores, which must be finite and not negative; the mean if all are 0
    enclosing,     ///< The union: the smallest box around all members
    best           ///< The member with the highest score
};

struct GroupOptions {
    /// Groups with fewer members are dropped; 1 keeps lone boxes. OpenCV's threshold is one less than this.
    int minMembers = 1;

    Merge merge = Merge::mean;

    /// If set, applies OpenCV's nested-box filter, for which OpenCV uses eps. A group is dropped when its box
    /// lies in another group's, widened on each side by this share of its size, and it has either fewer than
    /// three members or fewer than that other group.
    std::optional<double> nestedMargin{};
};

}  // namespace haarvest
