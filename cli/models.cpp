#include "models.hpp"

#include <fmt/format.h>

#include <haarvest/io/model_file.hpp>
#include <variant>

#include "console.hpp"
#include "outputs.hpp"

namespace cli {

namespace io = haarvest::io;

namespace {

/// Of a stage directory, the files that its model is read from.
void addModelInput(const std::filesystem::path& path) {
    addInput(path);
    std::error_code unknown;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(path, unknown)) {
        const std::string name = file.filename().string();
        if (name == "params.xml" || name == "haarvest.xml" || name.starts_with("stage")) addInput(file);
    }
}

io::LoadOptions prepareToLoad(const ModelChoice& choice) {
    addModelInput(choice.path);
    return {.window = choice.window, .lineWeight = choice.lineWeight, .note = warn};
}

}  // namespace

haarvest::AnyModel loadModel(const ModelChoice& choice) {
    return io::loadModel(choice.path, prepareToLoad(choice));
}

io::AnyCascade loadCascade(const ModelChoice& choice) {
    return io::loadCascade(choice.path, prepareToLoad(choice));
}

void remarkOnOpenCvFile(const std::string& path, const io::AnyCascade& model, io::CascadeFormat format) {
    const auto branches = std::visit([](const auto& typed) { return typed.cascade.leaves().size(); }, model);
    if (format == io::CascadeFormat::openCvOld && branches > 1) {
        warn(
            fmt::format("{}: OpenCV 4 will run this tree of {} branches as one chain, and miss objects; "
                        "'haarvest convert --format branches' writes files that it runs correctly",
                        path, branches));
    }
    for (const std::string& difference :
         std::visit([](const auto& typed) { return haarvest::openCvDifferences(typed); }, model))
        note(fmt::format("{}: {}", path, difference));
}

void saveCascade(const std::string& path, const io::AnyCascade& model,
                 std::optional<io::CascadeFormat> format) {
    const io::CascadeFormat written = io::saveCascade(path, model, format);
    if (written != io::CascadeFormat::haarvest) return remarkOnOpenCvFile(path, model, written);
    if (format) return;
    note(fmt::format("{}: is in haarvest's own format, because {}", path,
                     io::formatObstacle(io::CascadeFormat::openCv, model)));
}

void saveModel(const std::string& path, const haarvest::AnyModel& model) {
    const auto save = [&]<class Model>(const Model& typed) {
        if constexpr (std::constructible_from<io::AnyCascade, Model>) {
            if (extensionOf(path) != ".haarvest") return saveCascade(path, typed);
        }
        io::saveModel(path, model, io::CascadeFormat::haarvest);
    };
    std::visit(save, model);
}

}  // namespace cli
