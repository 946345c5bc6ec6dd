#include "everything.hpp"

int groupsInOtherFile() {
    std::vector<haarvest::Rect> boxes(3, {1, 2, 30, 40});
    haarvest::groupRectangles(boxes, 2);
    return static_cast<int>(boxes.size());
}
