// Built with -fno-exceptions and -fno-rtti. Exits with 0 if grouping gives the right answers.

#include <haarvest/grouping.hpp>
#include <vector>

int main() {
    std::vector<haarvest::Rect> boxes;
    boxes.reserve(100);
    for (int i = 0; i < 100; ++i) boxes.push_back({i % 2 * 500 + i % 3, 0, 64, 128});
    std::vector<double> scores(boxes.size(), 1);
    haarvest::DisjointSets sets(2);
    bool right = sets.unite(0, 1) && haarvest::rectAs<haarvest::BasicRect<float>>(boxes[1]).x == 501 &&
                 haarvest::partition(boxes, haarvest::ContainedRects(0.5)).count == 2 &&
                 haarvest::suppressNonMaxima(boxes, scores, haarvest::OverlappingRects(0.5)).size() == 2 &&
                 haarvest::groupBoxes(boxes, scores, haarvest::SimilarRects(0.2)).groups.size() == 2;
    std::vector<haarvest::Rect> modes = boxes;
    haarvest::groupRectangles_meanshift(modes, scores, std::vector<double>(boxes.size(), 1));
    haarvest::groupRectangles(boxes, 3);
    right = right && modes.size() == 2 && boxes.size() == 2;
    return right ? 0 : 1;
}
