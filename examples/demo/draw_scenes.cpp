// draw_scenes FOLDER: writes pictures with boxed faces, and the info lists train.txt and test.txt.

#include <filesystem>
#include <fstream>
#include <haarvest/io/image_file.hpp>
#include <iostream>
#include <string>

#include "toy_scenes.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: draw_scenes FOLDER\n";
        return 2;
    }
    const std::filesystem::path folder = argv[1];
    unsigned seed = 0;
    for (const auto& [part, count] : {std::pair<std::string, int>{"train", 40}, {"test", 20}}) {
        std::filesystem::create_directories(folder / part);
        std::ofstream list(folder / (part + ".txt"));
        for (int i = 0; i < count; ++i) {
            const toy::Scene scene = toy::scene({480, 320}, 5, ++seed);
            const std::string name = part + "/" + std::to_string(i) + ".png";
            haarvest::io::writeImage(folder / name, scene.image);
            list << name << ' ' << scene.faces.size();
            for (const haarvest::Rect box : scene.faces) {
                list << ' ' << box.x << ' ' << box.y << ' ' << box.width << ' ' << box.height;
            }
            list << '\n';
        }
    }
}
