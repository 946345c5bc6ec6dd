#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/detection/channel_model.hpp>
#include <haarvest/detection/look/size_series.hpp>
#include <haarvest/training/detail/statistics.hpp>
#include <haarvest/training/scenes/scene_store.hpp>
#include <haarvest/training/training_options.hpp>
#include <set>
#include <string>
#include <vector>

namespace haarvest::detail {

/// The most memory that training takes beside the pictures. Samples are held twice, and the rest is for their
/// codes and each thread's scene.
[[nodiscard]] inline std::size_t bytesForLooks(Size window, std::size_t classes, const LookRecipe& recipe) {
    const std::size_t judged = recipe.objects.samples + (classes > 1 ? recipe.classes.samples : 0);
    return 2 * static_cast<std::size_t>(window.area()) * Channels::bytesPerPixel *
               (std::max)(recipe.edges.samples, judged) +
           (std::size_t{64} << 20U);
}

/// The windows, sizes and classes of a channel model, chosen by looking at the boxes.
class ChannelPlan {
public:
    ChannelPlan(const PictureList& pictures, const SceneRecipe& recipe, const TrainingOptions& options)
        : recipe_(recipe) {
        nameClasses(pictures, options.label);
        std::vector<double> shapes;
        for (const Picture& picture : pictures.all()) {
            for (const Marked& object : detail::marksOf(picture, names_)) {
                objects_.push_back(object);
                sizes_.push_back(detail::sizeOf(object.box));
                shapes.push_back(1.0 * object.box.width / object.box.height);
            }
        }
        aspect_ = std::clamp(detail::quantile(shapes, 0.5), 1 / mostAspect, mostAspect);
        small_ = detail::quantile(sizes_, 0.05);
    }

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    /// Pictures are shrunk while even their small objects have more detail than the second look takes in.
    [[nodiscard]] double zoom() const { return (std::min)(1.0, 2 * recipe_.look.object / small_); }

    [[nodiscard]] std::size_t tooSmall() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(sizes_, [&](double size) { return size < recipe_.variation.leastSize; }));
    }

    /// A model that has no trees. Objects that may be turned get square windows.
    [[nodiscard]] ChannelModel untrained(bool turns, const TrainingOptions& options) const {
        const ProposalRecipe& proposals = recipe_.proposals;
        const double aspect = turns ? 1 : aspect_;
        ChannelModel model;
        const auto [least, most] = std::ranges::minmax(sizes_);
        model.leastSize = options.leastSize > 0 ? options.leastSize
                                                : (std::max)(least / recipe_.sizeMargin, recipe_.leastSize);
        model.mostSize =
            options.mostSize > 0 ? options.mostSize : (std::max)(most * recipe_.sizeMargin, model.leastSize);
        detail::require(model.leastSize >= proposals.leastObject * DetectOptions::minScale &&
                            model.mostSize >= model.leastSize && model.mostSize <= 1e6,
                        "the sizes to search must be from ", proposals.leastObject * DetectOptions::minScale,
                        " up, the least first, not ", model.leastSize, " to ", model.mostSize);
        if (options.window.empty()) {
            const double size = std::clamp((std::min)(small_ / 3, 2 * model.leastSize), proposals.leastObject,
                                           proposals.mostObject);
            layOut(size, aspect, proposals.context, model.proposals.window, model.proposals.objectBox);
        } else {
            detail::requireWindow(options.window, 8);
            model.proposals.window = options.window;
            model.proposals.objectBox = {0, 0, options.window.width, options.window.height};
        }
        model.proposals.cascade.carriesScore = true;
        layOut(recipe_.look.object, aspect, recipe_.look.context, model.look.window, model.look.objectBox);
        for (const std::string& name : names_)
            model.classes.push_back({name, {}, sizeOddsOf(static_cast<int>(model.classes.size()), model)});
        return model;
    }

private:
    static constexpr double mostAspect = 4;

    void nameClasses(const PictureList& pictures, const std::string& label) {
        std::set<std::string> names;
        bool unnamed = false;
        for (const Picture& picture : pictures.all()) {
            names.insert(picture.labels.labels.begin(), picture.labels.labels.end());
            unnamed = unnamed || picture.labels.labels.size() < picture.labels.boxes.size();
        }
        detail::require(names.size() < 2 || !unnamed, "some objects have no class, beside ", names.size(),
                        " classes that others have; name them all, or train one class");
        detail::require(names.size() <= ChannelModel::maxClasses, names.size(),
                        " classes are over the limit of ", ChannelModel::maxClasses);
        names_.assign(names.begin(), names.end());
        if (names_.empty() || (names_.size() == 1 && !label.empty())) names_ = {label};
    }

    static void layOut(double size, double aspect, double context, Size& window, Rect& object) {
        const auto inCells = [](double pixels) {
            return Channels::cell * static_cast<int>(std::lround(pixels / Channels::cell));
        };
        const int margin = inCells(size * context);
        object = {margin, margin, inCells(size * std::sqrt(aspect)), inCells(size / std::sqrt(aspect))};
        window = {object.width + 2 * margin, object.height + 2 * margin};
    }

    /// The smoothed share of the class's objects at each size. Any size that is half as common as the
    /// commonest has full odds.
    [[nodiscard]] std::vector<float> sizeOddsOf(int label, const ChannelModel& model) const {
        const SizeSeries series{.window = {}, .object = {}, .least = model.leastSize};
        std::vector<double> shares;
        for (double index = 0; series.sizeAt(index) <= model.mostSize; ++index) {
            double& share = shares.emplace_back(1e-9);
            for (const Marked& object : objects_) {
                const double away =
                    std::log(detail::sizeOf(object.box) / series.sizeAt(index + 0.5)) / recipe_.sizeSpread;
                if (object.label == label) share += std::exp(-away * away / 2);
            }
        }
        const double most = (std::ranges::max)(shares);
        std::vector<float> odds;
        odds.reserve(shares.size());
        for (const double share : shares)
            odds.push_back(static_cast<float>(
                std::round(64 * recipe_.sizeWeight *
                           std::log((std::min)(2 * share / most + recipe_.rareSizes, 1.0))) /
                64));
        return odds;
    }

    const SceneRecipe& recipe_;
    std::vector<std::string> names_;
    std::vector<Marked> objects_;
    std::vector<double> sizes_;
    double aspect_ = 1;
    double small_ = 0;
};

}  // namespace haarvest::detail
