#include "haartraining.hpp"

#include <filesystem>
#include <haarvest/io/cascade_file.hpp>
#include <utility>
#include <variant>

#include "models.hpp"
#include "stage_training.hpp"

namespace cli {
namespace {

using namespace haarvest;
namespace fs = std::filesystem;

io::detail::StageDirectory openDirectory(const StageFlags& flags) {
    if (io::detail::isTraincascadeDirectory(flags.data)) {
        detail::fail(flags.data, ": is a directory of traincascade; give another -data directory");
    }
    io::detail::StageDirectory directory = io::detail::readHaartrainingDirectory(flags.data);
    auto& model = std::get<ImageCascade<HaarFeature>>(directory.model);
    if (model.cascade.empty()) model = {{}, flags.window};
    io::detail::settleWindow(flags.data, model, flags.window);
    io::detail::refuseIf(flags.data, detail::faultOf(model));
    return directory;
}

/// The directory's name with ".xml", beside it.
fs::path resultOf(const fs::path& data) {
    fs::path folder = data.lexically_normal();
    if (!folder.has_filename()) folder = folder.parent_path();
    if (folder.filename() == "." || folder.filename() == "..")
        folder = fs::weakly_canonical(fs::absolute(folder));
    return folder += ".xml";
}

AnyUpdater updaterOf(const HaartrainingCommand& command) {
    const BoostKind kind = boostKindOf(command.flags);
    const auto with = [&](auto criterion) -> AnyUpdater {
        if (kind == BoostKind::discrete) return DiscreteBoost{criterion};
        return RealBoost{criterion};
    };
    if (kind == BoostKind::logit || kind == BoostKind::gentle) return makeUpdater(kind);
    if (command.error == "gini") return with(Gini{});
    return command.error == "entropy" ? with(Entropy{}) : with(Misclassification{});
}

CascadeOptions optionsOf(const HaartrainingCommand& command) {
    CascadeOptions options = cascadeOptionsOf(command.flags, Rules::haartraining);
    options.stage.maxSplits = command.splits;
    if (command.equalWeights) options.stage.start = StartWeights::equal;
    options.maxTreeSplits = command.maxTreeSplits < 0 ? -1 : command.maxTreeSplits;
    options.minPos = static_cast<std::size_t>(command.minPos);
    options.symmetric = command.symmetric;
    return options;
}

}  // namespace

void runHaartraining(const HaartrainingCommand& command) {
    const StageFlags& flags = command.flags;
    const fs::path result = resultOf(flags.data);
    const io::AnyCascade model = trainInDirectory(
        flags,
        {.directory = openDirectory(flags),
         .writeStages = io::detail::writeHaartrainingDirectory,
         .record = io::detail::haartrainingRecordFile(flags.data),
         .result = result,
         .features = {.haar = {.set = io::detail::haarSetNamed(flags.boosting.mode),
                               .leftHalf = command.symmetric}},
         .updater = updaterOf(command),
         .options = optionsOf(command),
         .memoryMiB = static_cast<std::size_t>(command.memoryMiB),
         .fingerprint = io::detail::Fingerprint()(command.splits, command.symmetric, command.equalWeights,
                                                  command.error, command.maxTreeSplits, command.minPos),
         .backgroundsAreVec = command.backgroundsAreVec});
    saveCascade(result.string(), model, io::CascadeFormat::openCvOld);
    announceResult(result, model);
}

}  // namespace cli
