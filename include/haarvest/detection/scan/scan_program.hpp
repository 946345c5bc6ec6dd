#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/detection/scan/any_scan.hpp>
#include <haarvest/detection/scan/stage_judge.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#ifdef HAARVEST_COMPILED
#include <haarvest/features/channels.hpp>
#include <haarvest/features/haar.hpp>
#include <haarvest/features/hog.hpp>
#include <haarvest/features/lbp.hpp>
#endif

namespace haarvest::detail {

/// What `Hit::measure` is to hold.
enum class Measure {
    nothing,
    meanMargin,  ///< of `StageJudge::margin` over the stages passed, weighted by their depths
    lastScore    ///< `Stage::score` of the last stage
};

/// A window that passes four fifths of the stages is likely to be near an object. Fewer would find little
/// more, at a fast-growing cost.
[[nodiscard]] inline int seedDepthOf(int depth) {
    return detail::ceilDiv(4 * depth, 5);
}

/// A model, checked and compiled for scanning.
struct ScanProgram {
    struct Step {
        StageJudge judge;
        int parent = noStage;
        int onPass = noStage;  ///< the stage to try next; `noStage` accepts
        int onFail = noStage;  ///< the stage to try next; `noStage` rejects
        int depth = 1;         ///< stages from the root to this one
    };

    /// Throws `std::invalid_argument` if the model is unsound.
    template <ImageFeature F>
    explicit ScanProgram(const ImageCascade<F>& model);

    [[nodiscard]] const Step& operator[](int stage) const { return steps[static_cast<std::size_t>(stage)]; }

    /// Sets of windows are numbered by the stage that they wait for. This further one holds the seeds of
    /// refinement.
    [[nodiscard]] int seedSet() const { return static_cast<int>(steps.size()); }

    Size window;
    double minContrast;
    PixelNeeds needs;
    bool carriesScore;
    std::unique_ptr<const AnyScan> scan;
    std::optional<double> packCost;
    std::vector<Step> steps;
    std::vector<int> order;  ///< each stage comes before those that it can lead to
    std::size_t mostNodes = 0;
    int depth = 0;  ///< of the longest path

private:
    void link(const Cascade<DecidedNode>& cascade) {
        const double scale = carriesScore ? StageJudge::sharedScale(cascade.stages()) : 0;
        for (int stage = 0; stage < cascade.size(); ++stage) {
            const int parent = cascade.parent(stage);
            const double carried = carriesScore && parent != noStage ? (*this)[parent].judge.start : 0;
            Step step{StageJudge(cascade[stage], scale, carried), parent, cascade.firstChild(stage),
                      cascade.fallback(stage)};
            if (step.parent != noStage) step.depth = (*this)[step.parent].depth + 1;
            mostNodes = (std::max)(mostNodes, step.judge.gains.size());
            depth = (std::max)(depth, step.depth);
            steps.push_back(std::move(step));
        }
        for (int stage = cascade.firstChild(noStage); stage != noStage;) {
            order.push_back(stage);
            const Step& step = (*this)[stage];
            stage = step.onPass != noStage ? step.onPass : step.onFail;
        }
    }
};

template <ImageFeature F>
ScanProgram::ScanProgram(const ImageCascade<F>& model)
    : window(model.window),
      minContrast(model.minContrast),
      needs(pixelNeeds<F>),
      carriesScore(model.cascade.carriesScore) {
    const std::string fault = detail::faultOf(model);
    detail::require(fault.empty(), "the model cannot be run: ", fault);
    scan = detail::makeScan(model);
    // A carried score is kept where its window lies.
    if (!carriesScore) packCost = scan->packCost();
    link(detail::outlineOf(model.cascade));
}

#ifdef HAARVEST_COMPILED
extern template ScanProgram::ScanProgram(const ImageCascade<HaarFeature>&);
extern template ScanProgram::ScanProgram(const ImageCascade<LbpFeature>&);
extern template ScanProgram::ScanProgram(const ImageCascade<HogFeature>&);
extern template ScanProgram::ScanProgram(const ImageCascade<ChannelFeature>&);
#endif

}  // namespace haarvest::detail
