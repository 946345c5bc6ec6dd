#ifdef WITH_OPENCV
#define OPENCV_FIRST
#endif
#include "everything.hpp"

#ifdef WITH_OPENCV
using Box = cv::Rect;
#else
using Box = haarvest::Rect;
#endif

int groupsInOtherFile() {
    std::vector<Box> boxes(3, {1, 2, 30, 40});
    haarvest::groupRectangles(boxes, 2);
    return static_cast<int>(boxes.size());
}
