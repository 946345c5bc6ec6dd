#pragma once

// Makes the tables of a Haar or an LBP cascade. This runs on the desktop.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/detect_options.hpp>
#include <haarvest/detection/scan/scan_program.hpp>
#include <haarvest/embedded/detail/sum_stream.hpp>
#include <haarvest/embedded/detail/table_store.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/lbp.hpp>
#include <limits>
#include <utility>
#include <vector>

namespace haarvest::embedded::detail {

inline constexpr float largestFloat = (std::numeric_limits<float>::max)();

[[nodiscard]] inline bool keepsOwnThreshold(const DetectOptions& options) {
    return !options.all && options.minScore <= std::numeric_limits<double>::lowest();
}

/// The least float that is not below `value`, which divides all floats as `value` does.
[[nodiscard]] inline float floatFrom(double value) {
    const auto nearest = static_cast<float>(std::clamp<double>(value, -largestFloat, largestFloat));
    return nearest < value ? std::nextafter(nearest, largestFloat) : nearest;
}

/// The least gain at which a window lacks the contrast.
[[nodiscard]] inline float maxGainOf(Size size, double minContrast) {
    const Size inner{size.width - 2, size.height - 2};
    if (minContrast <= 0 || inner.empty()) return largestFloat;
    HaarWindow window{{nullptr, 0, size}};
    window.gain =
        std::nextafter(detail::floatFrom(1 / minContrast / static_cast<double>(inner.area())), 0.0F);
    while (window.gain < largestFloat && window.hasContrast(minContrast))
        window.gain = std::nextafter(window.gain, largestFloat);
    return window.gain;
}

[[nodiscard]] inline HaarNode nodeOf(const Node<HaarFeature>& node, Size window, int planes) {
    HaarNode made{{}, {}, {}, detail::floatFrom(node.threshold)};
    const SumStream::Plane plane = node.feature.tilted ? SumStream::tilted : SumStream::upright;
    for (std::size_t i = 0; i < made.rects.size(); ++i) {
        const HaarFeature::Term& term = node.feature.terms[i];
        if (term.weight != 0) made.rects[i] = SumStream::cornersOf(term.rect, plane, window, planes);
        made.weights[i] = term.weight;
    }
    return made;
}

[[nodiscard]] inline LbpNode nodeOf(const Node<LbpFeature>& node, Size window, int planes) {
    return {
        {}, SumStream::cornersOf(node.feature.cell, SumStream::upright, window, planes), node.subset.words};
}

template <class F>
using TableNode = decltype(detail::nodeOf(Node<F>{}, {}, 0));

template <class F>
[[nodiscard]] int planesOf(const Cascade<F>& cascade) {
    if constexpr (std::same_as<F, HaarFeature>) {
        for (const Stage<F>& stage : cascade.stages()) {
            for (const Tree<F>& tree : stage.trees) {
                if (std::ranges::any_of(tree.nodes, &F::tilted, &Node<F>::feature))
                    return SumStream::tilted + 1;
            }
        }
        return SumStream::squares + 1;
    }
    return 1;
}

template <class F>
[[nodiscard]] HardStage<TableNode<F>> stageOf(const Stage<F>& stage, const shared::ScanProgram::Step& step,
                                              int seedDepth, Size window, int planes, TableStore& store) {
    constexpr double restsPerUnit = HardStage<TableNode<F>>::restsPerUnit;
    constexpr std::size_t most = 0x7FFF;
    const shared::StageJudge& judge = step.judge;
    std::vector<TableNode<F>> nodes;
    std::vector<std::int32_t> leaves;
    std::vector<std::int16_t> rests;
    for (Tree<F> tree : stage.trees) {
        shared::require(tree.nodes.size() <= most && stage.trees.size() <= most,
                        "a stage is too large for the embedded detector");
        if (tree.nodes.empty()) tree = {{Node<F>{}}, {tree.leaves[0], tree.leaves[0]}};
        for (const Node<F>& node : tree.nodes) {
            nodes.push_back(detail::nodeOf(node, window, planes));
            nodes.back().branches = {static_cast<std::int16_t>(node.left),
                                     static_cast<std::int16_t>(node.right),
                                     static_cast<std::int16_t>(tree.nodes.size())};
        }
        for (const double leaf : tree.leaves) {
            const double scaled = shared::rounded(leaf * judge.scale);
            leaves.push_back(static_cast<std::int32_t>(std::round(scaled)));
            rests.push_back(static_cast<std::int16_t>(
                (std::min)(std::round((scaled - leaves.back()) * restsPerUnit), double{most})));
        }
    }
    // The judge's sums lack its `start`, and these do not.
    const double mark = shared::rounded(stage.passMark() * judge.scale);
    return {store.keep(std::move(nodes)),
            store.keep(std::move(leaves)),
            store.keep(std::move(rests)),
            std::llround(std::clamp(mark, -2e9, 2e9) * restsPerUnit),
            {mark, judge.margin.spread},
            {step.parent, step.onPass, step.onFail},
            step.depth,
            step.depth == seedDepth || (step.depth < seedDepth && step.onPass == noStage)};
}

template <class F>
[[nodiscard]] CascadeTables<TableNode<F>> cascadeTables(const ImageCascade<F>& model,
                                                        const shared::ScanProgram& program, const Plan& plan,
                                                        const DetectOptions& options, TableStore& store) {
    const Size window = model.window;
    const int planes = detail::planesOf(model.cascade);
    shared::require(!model.cascade.carriesScore,
                    "the embedded detector runs no Haar or LBP cascade that carries its score");
    shared::require((window.width + 1) * SumStream::columnStride(window, planes) <= 0x8000, "a window of ",
                    window, " is too large for the embedded detector");
    std::vector<HardStage<TableNode<F>>> stages;
    stages.reserve(program.steps.size());
    for (int index = 0; index < model.cascade.size(); ++index)
        stages.push_back(detail::stageOf(model.cascade[index], program[index],
                                         shared::seedDepthOf(program.depth), window, planes, store));
    return {plan,
            store.keep(std::move(stages)),
            planes,
            detail::maxGainOf(window, model.minContrast),
            options.step == 0,
            options.all ? 0 : options.minNeighbors,
            detail::keepsOwnThreshold(options) && model.minScore <= 0,
            model.usualSide};
}

}  // namespace haarvest::embedded::detail
