// draw_scenes FOLDER: writes pictures of road signs, and their boxes in train.json, valid.json and test.json.

#include <filesystem>
#include <haarvest/io/coco_file.hpp>
#include <haarvest/io/image_file.hpp>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "sign_scenes.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: draw_scenes FOLDER\n";
        return 2;
    }
    const std::filesystem::path folder = argv[1];
    unsigned seed = 11;  // the first test picture then has all four classes
    for (const auto& [part, count] :
         {std::pair<std::string, int>{"train", 30}, {"valid", 10}, {"test", 20}}) {
        std::filesystem::create_directories(folder / part);
        std::vector<haarvest::io::Scene> marked;
        for (int i = 0; i < count; ++i) {
            const signs::Scene scene = signs::scene({480, 320}, 6, ++seed);
            const std::filesystem::path file = folder / part / (std::to_string(i) + ".png");
            haarvest::io::writeImage(file, scene.image);
            marked.push_back({file, scene.image.size(), scene.boxes, {}, scene.labels});
        }
        haarvest::io::writeCoco(folder / (part + ".json"), marked);
    }
}
