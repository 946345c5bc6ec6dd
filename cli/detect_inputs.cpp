#include "detect_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <haarvest/io/frame_reader.hpp>
#include <haarvest/io/output_files.hpp>
#include <map>
#include <system_error>
#include <utility>

#include "console.hpp"
#include "inputs.hpp"
#include "outputs.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
namespace io = haarvest::io;

fs::path resolved(const fs::path& path) {
    std::error_code unknown;
    return fs::weakly_canonical(fs::absolute(path), unknown);
}

void addFolder(const fs::path& folder, const std::string& drawFolder, std::vector<DetectInput>& inputs) {
    // What an earlier run drew into a folder inside this one is not input.
    const fs::path drawn =
        drawFolder.empty() ? "" : resolved(drawFolder).lexically_relative(resolved(folder));
    const std::size_t before = inputs.size();
    for (const fs::path& file : io::listImages(folder)) {
        fs::path name = file.lexically_relative(folder);
        if (!drawn.empty() && std::ranges::mismatch(drawn, name).in1 == drawn.end()) continue;
        inputs.push_back({file.string(), false, std::move(name)});
    }
    if (inputs.size() == before) throw haarvest::Error(folder.string() + ": the folder holds no pictures");
}

/// Each `drawing` is as yet just the name within a folder that was given, or without any folder.
void addPath(const fs::path& path, const std::string& drawFolder, std::vector<DetectInput>& inputs) {
    std::error_code unknown;
    if (path != "-" && fs::is_directory(path, unknown)) return addFolder(path, drawFolder, inputs);
    if (io::FrameReader::isStream(path))
        return inputs.push_back({path.string(), true, path == "-" ? "frame" : path.filename()});
    for (const fs::path& file : picturesNamedBy(path))
        inputs.push_back({file.string(), false, file.filename()});
}

bool keepsFormat(const fs::path& name) {
    const std::string extension = extensionOf(name);
    return extension == ".jpg" || extension == ".jpeg" || extension == ".png";
}

/// A name that is taken gets a number, and no input is ever replaced.
void planDrawings(std::vector<DetectInput>& inputs, const fs::path& folder) {
    for (const DetectInput& input : inputs) addInput(input.file);
    std::map<fs::path, int> uses;
    for (DetectInput& input : inputs) {
        fs::path name = input.drawing;
        if (!keepsFormat(name)) name.replace_extension(".png");
        input.drawing = folder / name;
        for (int& count = ++uses[input.drawing]; count > 1; ++count) {
            input.drawing.replace_filename(
                fmt::format("{}-{}{}", name.stem().string(), count, name.extension().string()));
            if (uses.emplace(input.drawing, 1).second) break;
        }
        if (!input.isStream) addOutput(input.drawing);
    }
    io::makeFolder(folder);
}

}  // namespace

DetectInputs inputsOf(const DetectCommand& command) {
    DetectInputs inputs;
    for (const std::string& path : command.images) {
        try {
            addPath(path, command.drawFolder, inputs.all);
        } catch (const haarvest::Error& error) {
            reportError(error.what());
            inputs.complete = false;
        }
    }
    if (command.drawFolder.empty()) {
        for (DetectInput& input : inputs.all) input.drawing.clear();
    } else {
        planDrawings(inputs.all, command.drawFolder);
    }
    return inputs;
}

}  // namespace cli
