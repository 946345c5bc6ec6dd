// Links the compiled library, and runs the model that models.cpp saved.

#include <haarvest/detect.hpp>
#include <haarvest/io.hpp>

int main() {
    const haarvest::Detector detector(haarvest::io::loadModel("model.xml"));
    haarvest::io::writeImage("flat.png", haarvest::GrayImage({64, 48}, 7));
    return detector.detect(haarvest::io::readImage("flat.png"), {.minNeighbors = 0}).empty() ? 1 : 0;
}
