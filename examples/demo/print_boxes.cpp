#include <haarvest/detect.hpp>
#include <haarvest/io.hpp>
#include <iostream>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const haarvest::Detector detector(haarvest::io::loadCascade(argv[1]));
    for (const auto& [box, neighbors, score] : detector.detect(haarvest::io::readImage(argv[2])))
        std::cout << box << ' ' << score << '\n';
}
