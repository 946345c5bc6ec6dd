#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <haarvest/detection/any_model.hpp>
#include <haarvest/detection/class_evaluation.hpp>
#include <haarvest/detection/class_match.hpp>
#include <haarvest/detection/detail/box_index.hpp>
#include <haarvest/detection/look/size_series.hpp>
#include <limits>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

namespace haarvest {

/// Why an object was not found. A box fits an object if it overlaps it enough for a hit.
enum class MissCause {
    tooSmall,        ///< it is smaller than any size that was searched
    tooLarge,        ///< or larger
    rejected,        ///< no other cause holds
    belowThreshold,  ///< a box of its class fits it, but is too weak to be kept
    looseBox,        ///< a false alarm of its class overlaps it by a tenth or more
    wrongClass       ///< a box of another class fits it
};

inline constexpr std::array<MissCause, 6> missCauses = {MissCause::tooSmall, MissCause::tooLarge,
                                                        MissCause::rejected, MissCause::belowThreshold,
                                                        MissCause::looseBox, MissCause::wrongClass};

[[nodiscard]] constexpr std::string_view describe(MissCause cause) {
    constexpr std::array<std::string_view, missCauses.size()> words = {
        "too small", "too large", "rejected", "below threshold", "loose box", "wrong class"};
    return words.at(static_cast<std::size_t>(cause));
}

struct Miss {
    std::size_t image = 0;
    Rect box;
    int label = 0;  ///< an index into `ClassMatch::names`
    MissCause cause = MissCause::rejected;
    std::optional<LabeledDetection> found{};  ///< the weak, loose or misnamed box, as the detector gave it
};

/// Sizes of objects, as the roots of their boxes' areas.
struct SizeRange {
    double least = 0;
    double most = std::numeric_limits<double>::infinity();
};

/// The sizes that a detector looks for with these options.
[[nodiscard]] inline SizeRange searchedSizes(const AnyModel& model, const DetectOptions& options = {}) {
    const Size object = std::visit(
        [](const auto& typed) {
            const auto& cascade = haarvest::cascadeOf(typed);
            return cascade.objectBox.empty() ? cascade.window : cascade.objectBox.size();
        },
        model);
    const double side = std::sqrt(static_cast<double>(object.area()));
    if (!options.scales.empty()) {
        const auto [least, most] = std::ranges::minmax(options.scales);
        return {least * side, most * side};
    }
    if (const auto* channels = std::get_if<ChannelModel>(&model)) {
        detail::SizeSeries series{.window = {},
                                  .object = {0, 0, object.width, object.height},
                                  .least = channels->leastSize,
                                  .most = channels->mostSize};
        series.limitBy(options);
        return {series.least, series.most};
    }
    // A limit only narrows a cascade's range.
    SizeRange sizes{(std::max)(detail::sizeOfLimit(options.minSize, object), side)};
    if (options.maxSize != Size{}) sizes.most = detail::sizeOfLimit(options.maxSize, object);
    return {(std::min)(sizes.least, sizes.most), sizes.most};
}

/// Scores a detector class by class, and finds the cause of each miss.
class ErrorAnalysis {
public:
    explicit ErrorAnalysis(ClassMatch classes, SizeRange sizes = {}, double minOverlap = 0.5)
        : classes_(std::move(classes)),
          sizes_(sizes),
          minOverlap_(minOverlap),
          all_(classes_.names().size(), minOverlap),
          kept_(all_) {}

    /// Takes one picture. `kept` is what the detector gives, and `weak` what it gives besides with
    /// `DetectOptions::all`. `names` has the class of each true box, or is empty if none has one.
    void add(std::span<const LabeledDetection> kept, std::span<const LabeledDetection> weak,
             std::span<const Rect> truth, std::span<const std::string> names = {},
             std::span<const Rect> ignored = {}) {
        detail::require(names.empty() || names.size() == truth.size(), "there are ", truth.size(),
                        " boxes but ", names.size(), " names");
        std::vector<int> labels(truth.size(), classes_.ofTruth(""));
        for (std::size_t box = 0; box < names.size(); ++box) labels[box] = classes_.ofTruth(names[box]);
        Picture picture{{kept.begin(), kept.end()}, kept.size()};
        picture.found.insert(picture.found.end(), weak.begin(), weak.end());
        std::vector<LabeledDetection> scored = picture.found;
        for (LabeledDetection& one : scored) one.label = classes_.ofDetection(one.label);
        all_.add(scored, truth, labels, ignored);
        kept_.add(std::span(scored).first(kept.size()), truth, labels, ignored);
        explainLatest(picture);
    }

    [[nodiscard]] const ClassMatch& classes() const { return classes_; }
    [[nodiscard]] SizeRange sizes() const { return sizes_; }
    /// Of the weak boxes too, for curves and average precision.
    [[nodiscard]] const ClassEvaluation& all() const { return all_; }
    [[nodiscard]] const ClassEvaluation& kept() const { return kept_; }
    /// The objects that no kept box hits, by picture and class.
    [[nodiscard]] const std::vector<Miss>& misses() const { return misses_; }

    /// How many misses have this cause, in one class or in all.
    [[nodiscard]] std::size_t count(MissCause cause, std::optional<int> label = {}) const {
        return static_cast<std::size_t>(std::ranges::count_if(misses_, [&](const Miss& miss) {
            return miss.cause == cause && miss.label == label.value_or(miss.label);
        }));
    }

private:
    using Outcomes = std::span<const Evaluation::Outcome>;
    using ClassBox = std::tuple<int, int, int, int, int>;

    /// What a detection says of an object that was missed, the most telling first.
    enum class Clue { misnamed, weak, loose, weakAndMisnamed, none };

    struct Picture {
        std::vector<LabeledDetection> found;
        std::size_t kept = 0;  ///< so many at the front
        std::set<ClassBox> falseAlarms{};
    };

    static ClassBox keyOf(int label, Rect box) { return {label, box.x, box.y, box.width, box.height}; }

    static Outcomes ofImage(Outcomes outcomes, std::size_t image) {
        return {std::ranges::lower_bound(outcomes, image, {}, &Evaluation::Outcome::image), outcomes.end()};
    }

    void explainLatest(Picture& picture) {
        const std::size_t image = kept_.classes().front().images() - 1;
        const std::size_t known = misses_.size();
        for (int label = 0; const Evaluation& evaluation : kept_.classes()) {
            for (const auto& alarm : ofImage(evaluation.falseAlarms(), image))
                picture.falseAlarms.insert(keyOf(label, alarm.box));
            for (const auto& miss : ofImage(evaluation.misses(), image))
                misses_.push_back({image, miss.box, label});
            ++label;
        }
        if (misses_.size() == known) return;
        const std::vector<Rect> boxes = detail::toRects(picture.found);
        const detail::BoxIndex index(boxes);
        for (Miss& miss : std::span(misses_).subspan(known)) explain(miss, picture, index);
    }

    [[nodiscard]] Clue clueOf(const Miss& miss, const Picture& picture, std::size_t index) const {
        constexpr double looseOverlap = 0.1;
        const LabeledDetection& one = picture.found[index];
        const double overlap = haarvest::intersectionOverUnion(miss.box, one.box);
        const bool fits = overlap >= minOverlap_;
        const bool isKept = index < picture.kept;
        if (classes_.ofDetection(one.label) != miss.label)
            return !fits ? Clue::none : isKept ? Clue::misnamed : Clue::weakAndMisnamed;
        if (!isKept) return fits ? Clue::weak : Clue::none;
        // The hit of a neighbour says nothing of this object.
        return overlap >= looseOverlap && picture.falseAlarms.contains(keyOf(miss.label, one.box))
                   ? Clue::loose
                   : Clue::none;
    }

    void explain(Miss& miss, const Picture& picture, const detail::BoxIndex& index) const {
        std::tuple best(Clue::none, 0.0, std::size_t{0});
        index.forEachNear(miss.box, [&](std::size_t nearby) {
            best = (std::min)(
                best, std::tuple(clueOf(miss, picture, nearby), -picture.found[nearby].score, nearby));
        });
        const auto [clue, score, place] = best;
        const double size = std::sqrt(static_cast<double>(miss.box.area()));
        if (clue > Clue::weak && (size < sizes_.least || size > sizes_.most)) {
            miss.cause = size < sizes_.least ? MissCause::tooSmall : MissCause::tooLarge;
        } else if (clue != Clue::none) {
            miss.cause = clue == Clue::weak    ? MissCause::belowThreshold
                         : clue == Clue::loose ? MissCause::looseBox
                                               : MissCause::wrongClass;
            miss.found = picture.found[place];
        }
    }

    ClassMatch classes_;
    SizeRange sizes_;
    double minOverlap_;
    ClassEvaluation all_;
    ClassEvaluation kept_;
    std::vector<Miss> misses_;
};

}  // namespace haarvest
