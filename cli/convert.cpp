#include "convert.hpp"

#include <fmt/format.h>

#include <cctype>
#include <filesystem>
#include <haarvest/io/cascade_header.hpp>
#include <haarvest/io/embedded_header.hpp>
#include <stdexcept>
#include <variant>
#include <vector>

#include "console.hpp"
#include "models.hpp"
#include "outputs.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
namespace io = haarvest::io;

std::vector<io::AnyCascade> branchesOf(const io::AnyCascade& any) {
    std::vector<io::AnyCascade> chains;
    const auto split = [&](const auto& model) {
        for (const int leaf : model.cascade.leaves()) {
            auto chain = model;
            chain.cascade = model.cascade.branch(leaf);
            chains.emplace_back(std::move(chain));
        }
    };
    std::visit(split, any);
    return chains;
}

void saveBranches(const fs::path& out, const io::AnyCascade& model) {
    int number = 0;
    for (const io::AnyCascade& chain : branchesOf(model)) {
        const fs::path path = out.parent_path() /
                              fmt::format("{}-{}{}", out.stem().string(), ++number, out.extension().string());
        addOutput(path);
        saveCascade(path.string(), chain, io::CascadeFormat::openCv);
        print(printable(path.string()) + '\n');
    }
}

/// "stop-sign.hpp" gives "stopSign", or "loadStopSign" after "load".
std::string nameFor(const fs::path& out, std::string name) {
    bool startsWord = !name.empty();
    for (const char byte : out.stem().string()) {
        const auto letter = static_cast<unsigned char>(byte);
        if (std::isalnum(letter) != 0) name += static_cast<char>(startsWord ? std::toupper(letter) : letter);
        startsWord = std::isalnum(letter) == 0;
    }
    return name;
}

void saveEmbedded(const ConvertCommand& command) {
    haarvest::embedded::EmbeddedOptions options{.search = command.search, .maxWindows = command.maxWindows};
    if (command.frame != haarvest::Size{}) options.frame = command.frame;
    if (command.maxBoxes > 0) options.maxBoxes = command.maxBoxes;
    const haarvest::embedded::EmbeddedModel model(loadModel(command.model), options);
    const std::string name = command.name.empty() ? nameFor(command.out, "") : command.name;
    addOutput(command.out);
    io::saveEmbeddedHeader(command.out, model, name);
    const auto inKiB = [](std::size_t bytes) { return static_cast<double>(bytes) / 1024; };
    print(
        fmt::format("{}: the constant `{}` searches frames of {}x{}{}\n"
                    "flash: {:.1f} KiB of tables, beside the code\n"
                    "RAM: {:.1f} KiB of scratch, beside the frame and the stack\n",
                    printable(command.out), name, options.frame.width, options.frame.height,
                    model.search().step == 0 ? "" : fmt::format(", with --step {}", model.search().step),
                    inKiB(model.flashBytes()), inKiB(model.scratchBytes())));
}

}  // namespace

void runConvert(const ConvertCommand& command) {
    const std::string extension = extensionOf(command.out);
    const std::string format =
        command.format.empty() && (extension == ".hpp" || extension == ".h") ? "header" : command.format;
    if (format != "header" && !command.function.empty())
        throw std::invalid_argument("--function applies only to --format header");
    for (const char* other : {".yml", ".yaml", ".json", ".gz"}) {
        if (extension != other) continue;
        throw std::invalid_argument(
            fmt::format("{}: models are not written as {}; end the name in .xml", command.out, other));
    }
    if (format == "embedded") return saveEmbedded(command);
    const io::AnyCascade model = loadCascade(command.model);
    if (format != "branches") addOutput(command.out);
    if (format == "header") {
        const std::string function =
            command.function.empty() ? nameFor(command.out, "load") : command.function;
        io::saveCascadeHeader(command.out, model, function);
        note(fmt::format("{}: {}() returns the model", command.out, function));
    } else if (format == "branches") {
        saveBranches(command.out, model);
    } else if (format.empty()) {
        saveCascade(command.out, model);
    } else {
        const bool isChain = std::visit([](const auto& typed) { return typed.cascade.isChain(); }, model);
        if (!isChain && format == "new") {
            throw std::invalid_argument(command.model.path +
                                        ": is a tree of stages, which OpenCV's new format cannot hold; "
                                        "use --format branches, old or haarvest");
        }
        saveCascade(command.out, model,
                    format == "new"   ? io::CascadeFormat::openCv
                    : format == "old" ? io::CascadeFormat::openCvOld
                                      : io::CascadeFormat::haarvest);
    }
}

}  // namespace cli
