#pragma once

#include <cmath>
#include <haarvest/core/detail/rounded.hpp>
#include <haarvest/grouping/pair_predicate.hpp>
#include <haarvest/grouping/rect_traits.hpp>

namespace haarvest::detail {

/// One group of boxes, whatever their type.
struct GroupSummary {
    double x;
    double y;
    double width;
    double height;
    int size;
    int best;  ///< The index of the first member with the highest score; of the first member without scores
};

/// OpenCV's rule for dropping a group that lies inside a stronger one.
class NestedFilter {
public:
    /// Sets `dropped[i]` for each group. Margins are rounded to whole numbers if `integral`.
    void run(const GroupSummary* groups, int count, double margin, bool integral, int* dropped) {
        const auto widening = [&](double side) {
            return integral ? std::rint(side * margin) : detail::rounded(side * margin);
        };
        for (int i = 0; i < count; ++i) {
            const GroupSummary& a = groups[i];
            dropped[i] = 0;
            for (int j = 0; j < count && dropped[i] == 0; ++j) {
                const GroupSummary& b = groups[j];
                const double dx = widening(b.width);
                const double dy = widening(b.height);
                dropped[i] = i != j && (a.size < 3 || b.size > a.size) && a.x >= b.x - dx &&
                             a.y >= b.y - dy && a.x + a.width <= b.x + b.width + dx &&
                             a.y + a.height <= b.y + b.height + dy;
            }
        }
    }
};

}  // namespace haarvest::detail
