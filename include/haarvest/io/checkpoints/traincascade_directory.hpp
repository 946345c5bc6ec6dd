#pragma once

// The directory of opencv_traincascade: params.xml, and stageN.xml whose nodes point into the whole pool.

#include <algorithm>
#include <cstddef>
#include <haarvest/features/haar/pool.hpp>
#include <haarvest/features/hog/pool.hpp>
#include <haarvest/features/lbp/pool.hpp>
#include <haarvest/io/checkpoints/stage_directory.hpp>
#include <haarvest/io/models/model_bytes.hpp>
#include <haarvest/io/models/new_xml.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace haarvest::io::detail {

inline fs::path traincascadeParamsFile(const fs::path& folder) {
    return folder / "params.xml";
}

inline fs::path traincascadeStageFile(const fs::path& folder, int stage) {
    return folder / concat("stage", stage, ".xml");
}

inline fs::path traincascadeResultFile(const fs::path& folder) {
    return folder / "cascade.xml";
}

/// Throws `std::invalid_argument` for an unknown name.
inline HaarSet haarSetNamed(const std::string& mode) {
    haarvest::detail::require(mode == "BASIC" || mode == "CORE" || mode == "ALL", "the mode is ",
                              quotedWord(mode), ", not BASIC, CORE or ALL");
    return mode == "BASIC" ? HaarSet::basic : mode == "CORE" ? HaarSet::core : HaarSet::all;
}

inline HaarPoolOptions haarOptionsOf(const StageDirectory& directory) {
    return {.set = haarSetNamed(directory.boosting.mode), .unbalancedLines = directory.lineWeight == 2};
}

inline HaarPool poolOf(const ImageCascade<HaarFeature>& model, const StageDirectory& directory) {
    return HaarPool(model.window, haarOptionsOf(directory));
}

inline LbpPool poolOf(const ImageCascade<LbpFeature>& model, const StageDirectory& /*directory*/) {
    return LbpPool(model.window);
}

inline HogPool poolOf(const ImageCascade<HogFeature>& model, const StageDirectory& /*directory*/) {
    return HogPool(model.window);
}

inline StageDirectory readTraincascadeParams(const fs::path& folder) {
    const StorageReader file(traincascadeParamsFile(folder));
    const Element content = file.content();
    const Element boosting = content["stageParams"];
    StageDirectory directory{.model = readHeader(content)};
    directory.boosting = {.boostType = boosting["boostType"].word(),
                          .minHitRate = static_cast<float>(boosting["minHitRate"].real()),
                          .maxFalseAlarm = static_cast<float>(boosting["maxFalseAlarm"].real()),
                          .weightTrimRate = boosting["weightTrimRate"].real(),
                          .maxDepth = boosting["maxDepth"].integer(),
                          .maxWeakCount = boosting["maxWeakCount"].integer()};
    if (std::holds_alternative<ImageCascade<HaarFeature>>(directory.model)) {
        directory.boosting.mode = content["featureParams"]["mode"].word();
    }
    readOurRecord(content, directory);
    return directory;
}

/// Replaces the stages of `directory.model` by those in `folder`.
inline void readTraincascadeStages(const fs::path& folder, StageDirectory& directory) {
    const auto read = [&](auto& model) {
        const auto pool = poolOf(model, directory);
        ModelBudget budget(textOf(folder));
        model.cascade = {};
        for (int index = 0; isPresent(traincascadeStageFile(folder, index)); ++index) {
            const StorageReader file(traincascadeStageFile(folder, index));
            model.cascade.add(detail::readStage(file.content(), pool, Precision(), budget));
        }
        refuseIf(textOf(folder), haarvest::detail::faultOf(model));
        directory.strayStage = firstStageFrom(folder, traincascadeStageFile, model.cascade.size());
    };
    try {
        std::visit(read, directory.model);
    } catch (const std::invalid_argument& noSuchPool) {
        fail(textOf(traincascadeParamsFile(folder)), ": ", noSuchPool.what());
    }
}

/// The stages of the directory's cascade.xml, which may be left from another run; none if it is unusable.
inline Cascade<HaarFeature> finishedStages(const fs::path& folder) {
    try {
        const AnyCascade any = readModel(ModelText(traincascadeResultFile(folder)), {}).model;
        const auto* haar = std::get_if<ImageCascade<HaarFeature>>(&any);
        return haar == nullptr ? Cascade<HaarFeature>() : haar->cascade;
    } catch (const Error&) {
        return {};
    }
}

/// Which weight the trainer gave to the middle of upright lines, given the stages read with 2 and with 3.
/// A cascade.xml of the same run settles it. Otherwise the thresholds do: with 3 the feature is zero on a
/// flat patch and half of them are positive, while with 2 it is far below zero and hardly any are.
inline int inferLineWeight(const fs::path& folder, const Cascade<HaarFeature>& withTwo,
                           const Cascade<HaarFeature>& withThree, const LoadOptions& options) {
    const Cascade<HaarFeature> finished = finishedStages(folder);
    int lines = 0;
    int positive = 0;
    for (int stage = 0; stage < withTwo.size(); ++stage) {
        if (withTwo[stage] == withThree[stage]) continue;
        if (stage < finished.size() && finished[stage] == withTwo[stage]) return 2;
        if (stage < finished.size() && finished[stage] == withThree[stage]) return 3;
        for (const Tree<HaarFeature>& tree : withThree[stage].trees) {
            for (const Node<HaarFeature>& node : tree.nodes) {
                if (node.feature.tilted || node.feature.terms[1].weight != 3) continue;
                ++lines;
                if (node.threshold > 0) ++positive;
            }
        }
    }
    const int weight = 5 * positive > lines ? 3 : 2;
    constexpr int enoughLines = 8;
    if (lines > 0 && lines < enoughLines && options.note) {
        options.note(concat(textOf(folder), ": too few stages to be sure which OpenCV trained them; taking ",
                            weight == 2 ? "3.4" : "2.4", " (line weight ", weight, ")"));
    }
    return weight;
}

inline StageDirectory readTraincascadeDirectory(const fs::path& folder, const LoadOptions& options) {
    StageDirectory directory = readTraincascadeParams(folder);
    const auto* haar = std::get_if<ImageCascade<HaarFeature>>(&directory.model);
    const auto readWith = [&](int lineWeight) {
        directory.lineWeight = lineWeight;
        readTraincascadeStages(folder, directory);
    };
    if (haar == nullptr || !directory.fingerprint.empty()) {
        readWith(directory.lineWeight);
    } else if (options.lineWeight != 0) {
        readWith(options.lineWeight);
    } else {
        readWith(2);
        const Cascade<HaarFeature> withTwo = haar->cascade;
        readWith(3);
        if (inferLineWeight(folder, withTwo, haar->cascade, options) == 2) readWith(2);
    }
    return directory;
}

/// Writes params.xml and the stages from number `first` on, each atomically.
inline void writeTraincascadeDirectory(const fs::path& folder, const StageDirectory& directory, int first) {
    const auto write = [&](const auto& model) {
        const StorageWriter params("params");
        detail::writeHeader(params.content(), model, directory.boosting);
        writeOurRecord(params.content(), directory);
        writeFileAtomically(traincascadeParamsFile(folder), params.text());
        const auto pool = poolOf(model, directory);
        for (int index = first; index < model.cascade.size(); ++index) {
            const StorageWriter file(concat("stage", index));
            detail::writeStage(file.content(), model.cascade[index],
                               [&](const auto& feature) { return pool.indexOf(feature).value(); });
            writeFileAtomically(traincascadeStageFile(folder, index), file.text());
        }
    };
    std::visit(write, directory.model);
}

inline void writeTraincascadeResult(const fs::path& folder, const AnyCascade& any,
                                    const BoostRecord& boosting) {
    writeFileAtomically(
        traincascadeResultFile(folder),
        std::visit([&](const auto& model) { return detail::newXmlText(model, boosting); }, any));
}

}  // namespace haarvest::io::detail
