#pragma once

#include <haarvest/detection/training_set.hpp>
#include <haarvest/io/image_files.hpp>
#include <haarvest/io/positives.hpp>
#include <utility>
#include <vector>

namespace haarvest::io {

/// What `readPositives` and `readBackgrounds` found, as a `TrainingSet`.
class TrainingPictures {
public:
    explicit TrainingPictures(Positives positives, ImageFiles backgrounds = {})
        : positives_(std::move(positives)), backgrounds_(std::move(backgrounds)) {
        std::vector<Labels> labels;
        for (const Scene& scene : positives_.scenes) {
            scenes_.add(scene.file, scene.size);
            labels.push_back({scene.boxes, scene.ignored});
        }
        set_.addCrops(positives_.patches);
        set_.addCrops(positives_.crops);
        set_.addScenes(scenes_, std::move(labels));
        set_.addBackgrounds(backgrounds_);
    }

    // The set points into this object.
    TrainingPictures(const TrainingPictures&) = delete;
    TrainingPictures& operator=(const TrainingPictures&) = delete;

    [[nodiscard]] const TrainingSet& set() const { return set_; }
    [[nodiscard]] const Positives& positives() const { return positives_; }
    [[nodiscard]] const ImageFiles& backgrounds() const { return backgrounds_; }

private:
    Positives positives_;
    ImageFiles scenes_;
    ImageFiles backgrounds_;
    TrainingSet set_;
};

}  // namespace haarvest::io
