#pragma once

#include <cstddef>
#include <string>
#include <support/program.hpp>
#include <support/temp_dir.hpp>
#include <vector>

namespace support {

/// Accepts only an 8 x 8 window that has a bright 4 x 4 square in its middle.
inline const std::string squareModel = R"(<?xml version="1.0"?>
<opencv_storage><cascade><stageType>BOOST</stageType><featureType>HAAR</featureType>
<height>8</height><width>8</width>
<stages><_><stageThreshold>0.</stageThreshold><weakClassifiers>
  <_><internalNodes>0 -1 0 2.5</internalNodes><leafValues>-1. 1.</leafValues></_></weakClassifiers></_></stages>
<features><_><rects><_>0 0 8 8 -1.</_><_>2 2 4 4 4.</_></rects></_></features></cascade></opencv_storage>)";

/// A black picture in which the model accepts the window at each (x, 10).
inline std::string squaresAt(const std::vector<std::size_t>& columns) {
    std::string pixels(std::size_t{60} * 30, '\0');
    for (const std::size_t x : columns) {
        for (std::size_t y = 12; y < 16; ++y) pixels.replace(y * 60 + x + 2, 4, 4, '\xFF');
    }
    return "P5 60 30 255\n" + pixels;
}

struct SquareScene : TempDir {
    SquareScene() {
        write("model.xml", squareModel);
        write("two.pgm", squaresAt({6, 40}));
        write("none.pgm", squaresAt({}));
    }

    /// Searches at the model's own size, without grouping.
    [[nodiscard]] Outcome detect(std::vector<std::string> arguments, const std::string& prefix = "") const {
        arguments.insert(arguments.begin(), {"detect", "model.xml", "--scales", "1", "--min-neighbors", "0"});
        return runProgram(arguments, path(), prefix);
    }

    [[nodiscard]] Outcome convert(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "convert");
        return runProgram(arguments, path());
    }
};

}  // namespace support
