#pragma once

#include <haarvest/detection/detail/search.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/detection/look/look_search.hpp>
#include <memory>
#include <vector>

namespace haarvest {
namespace detail {

/// The search in `slot`, which is made at its first use.
template <class Kind>
Kind& heldIn(std::unique_ptr<AnySearch>& slot, bool forReuse) {
    struct Held final : AnySearch {
        explicit Held(bool reused) : search(reused) {}
        Kind search;
    };
    if (!slot) slot = std::make_unique<Held>(forReuse);
    return static_cast<Held&>(*slot).search;
}

}  // namespace detail

HAARVEST_DECL Detector::Detector(const ChannelModel& model) : Detector(model.proposals) {
    look_ = std::make_shared<const detail::LookProgram>(model);
    searchLooks_ = [](const Detector& self, Workspace& work, ImageView image, const DetectOptions& options,
                      ScanStatistics* statistics) -> std::vector<LabeledDetection>& {
        return detail::heldIn<detail::LookSearch>(work.looks_, work.forReuse_)
            .run({detail::Scanner(self.program_), self.objectBox_, *self.look_}, image, options, statistics);
    };
    minScore_ = model.minScore;
    labels_.clear();
    for (const ObjectClass& kind : model.classes) labels_.push_back(kind.name);
}

HAARVEST_DECL std::vector<Detection>& Detector::search(Workspace& work, ImageView image,
                                                       const DetectOptions& options,
                                                       detail::SearchGoal goal) const {
    if (look_) {
        const std::vector<LabeledDetection>& found = searchLabeled(work, image, options, goal);
        work.plain_.assign(found.begin(), found.end());
        return work.plain_;
    }
    if (options.openCv && options.levelWeights) goal.measure = detail::Measure::lastScore;
    if (!options.openCv) goal.usualSide = usualSide_;
    std::vector<Detection>& found = detail::heldIn<detail::Search>(work.search_, work.forReuse_)
                                        .run(detail::Scanner(program_), objectBox_, image, options, goal);
    std::erase_if(found, [&](const Detection& one) { return !keeps(one, options); });
    return found;
}

HAARVEST_DECL std::vector<LabeledDetection>& Detector::searchLabeled(Workspace& work, ImageView image,
                                                                     const DetectOptions& options,
                                                                     detail::SearchGoal goal) const {
    if (!look_) {
        work.labeled_.clear();
        for (const Detection& one : search(work, image, options, goal)) work.labeled_.push_back({one});
        return work.labeled_;
    }
    std::vector<LabeledDetection>& found = searchLooks_(*this, work, image, options, goal.statistics);
    std::erase_if(found, [&](const Detection& one) { return !keeps(one, options); });
    return found;
}

}  // namespace haarvest
