#include "info.hpp"

#include <fmt/format.h>

#include <cmath>
#include <haarvest/io/model_summary.hpp>
#include <optional>

#include "facts.hpp"
#include "inputs.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;

Facts factsOf(const io::ModelSummary& model) {
    Facts facts = {{"kind", model.kind}};
    if (!model.format.empty()) facts["format"] = model.format;
    facts["features"] = model.featureType;
    if (!model.window.empty())
        facts["window"] = fmt::format("{}x{}", model.window.width, model.window.height);
    if (model.counts) {
        facts["stages"] = model.counts->stages;
        facts["branches"] = model.counts->branches;
        facts["trees"] = model.counts->trees;
        facts["nodes"] = model.counts->nodes;
    }
    if (!model.classes.empty()) facts["classes"] = model.classes;
    if (model.minScore > 0) facts["threshold"] = std::round(model.minScore * 1e4) / 1e4;
    if (model.sizes) facts["sizes"] = fmt::format("{:.0f} to {:.0f}", (*model.sizes)[0], (*model.sizes)[1]);
    return facts;
}

}  // namespace

void runInfo(const InfoOptions& options) {
    const std::optional<io::ModelSummary> model = io::describeModel(options.path);
    printFacts(model ? factsOf(*model) : datasetFacts(options.path, options.check), options.format);
}

}  // namespace cli
