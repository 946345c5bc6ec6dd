#include <haarvest/detect.hpp>
#include <haarvest/io.hpp>
#include <iostream>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const haarvest::Detector detector(haarvest::io::loadModel(argv[1]));
    for (const auto& found : detector.detectLabeled(haarvest::io::readColorImage(argv[2])))
        std::cout << detector.labels()[std::size_t(found.label)] << ' ' << found.box << ' ' << found.score
                  << '\n';
}
