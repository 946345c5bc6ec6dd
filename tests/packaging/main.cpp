// A user's program of two files, both of which include everything, beside the macros of <windows.h>.

#ifdef WITH_OPENCV
#define OPENCV_LAST
#endif
#include "everything.hpp"

int groupsInOtherFile();

int main() {
    const haarvest::GrayImage image({64, 48}, 7);
    haarvest::ImageCascade<haarvest::LbpFeature> model{.cascade = {}, .window = {24, 24}};
    model.cascade.add({.trees = {{.nodes = {{.feature = {{0, 0, 8, 8}}}}, .leaves = {-1, 1}}}});
    const bool found = !haarvest::Detector(model).detect(image).empty();
    return found && groupsInOtherFile() == 1 ? 0 : 1;
}
