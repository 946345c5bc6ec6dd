#pragma once

// Makes the tables of the embedded detector. This runs on the desktop.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/detection/any_model.hpp>
#include <haarvest/detection/look/look_search.hpp>
#include <haarvest/embedded.hpp>
#include <haarvest/embedded/detail/cascade_tables.hpp>
#include <haarvest/embedded/detail/table_store.hpp>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace haarvest::embedded {

struct EmbeddedOptions {
    static constexpr int leastSide = 8;
    static constexpr int mostSide = 2048;

    Size frame{96, 96};
    /// As for a `Detector`, but `region`, `mirror`, `stageLimit`, `openCv` and no `minNeighbors` are refused.
    /// For a `ChannelModel`, a `step` of 0 means 4 here, which is quicker than 2.
    DetectOptions search{};
    /// The accepted windows for which the scratch memory has room. 0 means 256, or 64 at a step of 4 or more.
    std::size_t maxWindows = 0;
    /// The boxes of a `ChannelModel` that get a second look, which bounds the time of a crowded frame.
    std::size_t maxBoxes = 32;
};

/// Owns the tables of a model for one size of frame. Copies share them.
class EmbeddedModel {
public:
    using AnyTables = std::variant<ChannelTables, HaarTables, LbpTables>;

    /// Throws `std::invalid_argument` for a model or options that the embedded detector cannot run.
    explicit EmbeddedModel(const AnyModel& model, EmbeddedOptions options = {}) {
        if (options.search.step == 0 && std::holds_alternative<ChannelModel>(model))
            options.search.step = 2 * Channels::cell;
        if (options.maxWindows == 0) options.maxWindows = options.search.step >= 4 ? 64 : 256;
        check(options);
        search_ = options.search;
        std::visit([&](const auto& typed) { compile(typed, planFor(model, options), options); }, model);
    }

    /// The options with which a `Detector` finds the same objects.
    [[nodiscard]] const DetectOptions& search() const { return search_; }

    /// They last as long as this does.
    [[nodiscard]] const AnyTables& tables() const { return tables_; }

    [[nodiscard]] std::size_t scratchBytes() const {
        return std::visit([](const auto& typed) { return embedded::scratchBytes(typed); }, tables_);
    }

    /// Of the tables alone, with pointers as wide as this computer's.
    [[nodiscard]] std::size_t flashBytes() const { return store_.bytes() + sizeof tables_; }

private:
    static void check(const EmbeddedOptions& options) {
        using haarvest::detail::require;
        const DetectOptions& search = options.search;
        haarvest::detail::checkOptions(search);
        const auto [least, most] = std::minmax(options.frame.width, options.frame.height);
        require(least >= EmbeddedOptions::leastSide && most <= EmbeddedOptions::mostSide, "the frame is ",
                options.frame, ", but its sides must be ", EmbeddedOptions::leastSide, " to ",
                EmbeddedOptions::mostSide);
        require(search.region == Rect{} && !search.mirror && search.stageLimit == 0 && !search.openCv &&
                    search.minNeighbors > 0,
                "the embedded detector merges the boxes of whole frames with all stages: it has no region, "
                "mirror, "
                "stage limit, OpenCV mode or unmerged windows");
        for (const std::size_t limit : {options.maxWindows, options.maxBoxes})
            require(limit >= 1 && limit <= DetectOptions::maxWindows,
                    "a limit on windows or boxes must be 1 to ", DetectOptions::maxWindows, ", not ", limit);
    }

    /// All but the layers.
    [[nodiscard]] detail::Plan planFor(const AnyModel& model, const EmbeddedOptions& options) {
        std::vector<const char*> labels;
        for (const std::string& label : haarvest::labelsOf(model))
            labels.push_back(
                store_.keep(std::vector(label.c_str(), label.c_str() + label.size() + 1)).data());
        const auto planOf = [&](const auto& typed) -> detail::Plan {
            const auto& scanned = haarvest::cascadeOf(typed);
            haarvest::detail::require(!scanned.cascade.empty(),
                                      "the model has no stage, so it would accept every window");
            const DetectOptions& search = options.search;
            const Rect whole{0, 0, scanned.window.width, scanned.window.height};
            return {
                options.frame,
                store_.keep(std::move(labels)),
                scanned.window,
                scanned.objectBox.empty() ? whole : scanned.objectBox,
                {},
                options.maxWindows,
                detail::keepsOwnThreshold(search) ? typed.minScore : std::clamp(search.minScore, 0.0, 1e300)};
        };
        return std::visit(planOf, model);
    }

    void setLayers(detail::Plan& plan, std::span<const haarvest::detail::Layer> layers) {
        std::int64_t corners = 0;
        for (const haarvest::detail::Layer& layer : layers) corners += layer.corners.area();
        haarvest::detail::require(corners > 0, "no size of object that is searched for fits a frame of ",
                                  plan.frame);
        haarvest::detail::require(corners <= (std::numeric_limits<int>::max)(),
                                  "a frame has too many windows; search fewer sizes");
        plan.layers = store_.keep(std::vector(layers.begin(), layers.end()));
    }

    static void compile(const ImageCascade<HogFeature>& /*model*/, const detail::Plan& /*plan*/,
                        const EmbeddedOptions& /*options*/) {
        haarvest::detail::require(false,
                                  "the embedded detector runs channel, Haar and LBP models, but not HOG");
    }

    template <class F>
    void compile(const ImageCascade<F>& model, detail::Plan plan, const EmbeddedOptions& options) {
        const haarvest::detail::ScanProgram program(model);
        std::vector<haarvest::detail::Layer> layers;
        haarvest::detail::Pyramid(plan.frame, plan.window, plan.objectBox, options.search).plan(layers);
        setLayers(plan, layers);
        tables_ = detail::cascadeTables(model, program, plan, options.search, store_);
    }

    void compile(const ChannelModel& model, detail::Plan plan, const EmbeddedOptions& options) {
        namespace shared = haarvest::detail;
        const shared::LookProgram look(model);
        const shared::Scanner scanner(model.proposals);
        const shared::LookSearch::Model whole{scanner, plan.objectBox, look};
        setLayers(plan, shared::LookSearch(false).planLayers(whole, plan.frame, options.search));
        std::vector<detail::SoftStage> stages;
        for (const auto& step : scanner.program().steps) {
            const ChannelTrees& trees = model.proposals.cascade.stages()[stages.size()].trees;
            shared::require(sumsExactly(trees, plan.window) && step.judge.scale >= shared::Forest::unit,
                            "the embedded detector needs proposals of at most 8 levels, with leaves from -7 "
                            "to 7 in 4096ths");
            stages.push_back({forestOf(trees, plan.window, 1), {step.parent, step.onPass, step.onFail}});
        }
        std::vector<std::int32_t> marks;
        for (const shared::Layer& layer : plan.layers) {
            for (const auto& step : scanner.program().steps) {
                const double mark =
                    step.judge.carriedMark(shared::LookSearch::handicapOf(whole, layer)) + step.judge.start;
                marks.push_back(static_cast<std::int32_t>(
                    std::clamp(std::ceil(mark / step.judge.scale * shared::Forest::unit), -2e9, 2e9)));
            }
        }
        tables_ = ChannelTables{plan,
                                store_.keep(std::move(stages)),
                                store_.keep(std::move(marks)),
                                lookOf(model),
                                options.maxBoxes,
                                options.search.minSize,
                                options.search.maxSize};
    }

    [[nodiscard]] static bool sumsExactly(const ChannelTrees& trees, Size window) {
        const auto isWhole = [](double leaf) {
            return std::fmod(leaf * haarvest::detail::Forest::unit, 1) == 0;
        };
        return haarvest::detail::faultOfLookTrees(trees, window).empty() &&
               std::ranges::all_of(
                   trees, [&](const auto& tree) { return std::ranges::all_of(tree.leaves, isWhole); });
    }

    [[nodiscard]] decltype(ChannelTables::look) lookOf(const ChannelModel& model) {
        const SecondLook& look = model.look;
        const auto laidOut = [&](const ChannelTrees& trees) {
            return forestOf(trees, look.window, haarvest::detail::ForestView::together);
        };
        std::vector<haarvest::detail::ForestView> classes;
        std::vector<detail::List<float>> odds;
        for (const ObjectClass& kind : model.classes) {
            classes.push_back(laidOut(kind.trees));
            odds.push_back(store_.keep(kind.sizeOdds));
        }
        return {
            look.window,
            look.objectBox,
            model.leastSize,
            model.mostSize,
            model.slope,
            model.offset,
            {laidOut(look.edges[0]), laidOut(look.edges[1]), laidOut(look.edges[2]), laidOut(look.edges[3])},
            laidOut(look.object),
            store_.keep(std::move(classes)),
            store_.keep(std::move(odds))};
    }

    [[nodiscard]] haarvest::detail::ForestView forestOf(const ChannelTrees& trees, Size window,
                                                        std::size_t multiple) {
        const ChannelWindow layout = detail::CellStream::layoutFor(window);
        haarvest::detail::require(layout.cells.width * layout.cellStride <= 0x10000 && !layout.cells.empty(),
                                  "a window of ", window,
                                  " is too large or too small for the embedded detector");
        const haarvest::detail::Forest forest(trees, layout, multiple);
        haarvest::detail::ForestView view = forest.view();
        const std::size_t entries = view.count << view.depth;
        view.tests = store_.keep(std::vector(view.tests, view.tests + entries)).data();
        view.leaves = store_.keep(std::vector(view.leaves, view.leaves + entries)).data();
        return view;
    }

    detail::TableStore store_;
    AnyTables tables_;
    DetectOptions search_;
};

}  // namespace haarvest::embedded
