// Grouping boxes: three ways to turn a detector's raw hits into one box for each object.

#include <haarvest/core/geometry.hpp>
#include <haarvest/grouping/group_boxes.hpp>
#include <haarvest/grouping/group_rectangles.hpp>
#include <haarvest/grouping/suppression.hpp>
#include <iostream>
#include <vector>

struct Corners {
    float left, top, right, bottom;
};

template <>
struct haarvest::RectTraits<Corners> {
    static BasicRect<float> get(const Corners& c) {
        return {c.left, c.top, c.right - c.left, c.bottom - c.top};
    }
    static void set(Corners& c, const BasicRect<float>& r) { c = {r.x, r.y, r.x + r.width, r.y + r.height}; }
};

int main() {
    const std::vector<haarvest::Rect> hits{{10, 10, 40, 40}, {200, 50, 60, 60}, {14, 12, 40, 40}};
    const std::vector<double> scores{0.9, 0.5, 0.3};

    std::vector<haarvest::Rect> rects = hits;
    haarvest::groupRectangles(rects, 1, 0.2);  // {12, 11, 40, 40}; the lone box is dropped

    const auto grouping = haarvest::groupBoxes(hits, scores, haarvest::OverlappingRects(0.5),
                                               {.minMembers = 1, .merge = haarvest::Merge::weightedMean});
    for (const auto& [box, size, best] : grouping.groups) {
        std::cout << size << " at " << box.x << ", " << box.y << ", the best being hit " << best << '\n';
    }
    const auto members = grouping.members();  // {{0, 2}, {1}}

    const std::vector<int> kept = haarvest::suppressNonMaxima(hits, scores, haarvest::OverlappingRects(0.5));
    // kept is {0, 1}

    std::vector<Corners> corners{{0, 0, 10, 10}, {1, 0, 11, 10}};
    haarvest::groupRectangles(corners, 1);

    const bool right = rects == std::vector<haarvest::Rect>{{12, 11, 40, 40}} &&
                       grouping.groups[0].box.x == 11 &&
                       members == std::vector<std::vector<int>>{{0, 2}, {1}} && kept == std::vector{0, 1} &&
                       corners.size() == 1 && corners[0].left == 0.5F;
    return right ? 0 : 1;
}
