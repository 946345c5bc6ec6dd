#pragma once

#include <haarvest/io/image_files.hpp>
#include <haarvest/io/images/sprite_files.hpp>
#include <haarvest/io/positives.hpp>
#include <haarvest/io/training_set.hpp>
#include <haarvest/training/training_set.hpp>
#include <utility>
#include <vector>

namespace haarvest::io {

HAARVEST_DECL TrainingSet trainingSetOf(Positives positives, ImageFiles backgrounds, Threads threads) {
    ImageFiles scenes;
    std::vector<Annotation> annotations;
    annotations.reserve(positives.scenes.size());
    for (Scene& scene : positives.scenes) {
        scenes.add(std::move(scene.file), scene.size);
        annotations.push_back({std::move(scene.boxes), std::move(scene.ignored), std::move(scene.labels)});
    }
    TrainingSet set;
    set.addCrops(std::move(positives.patches));
    detail::addCropsAndSprites(std::move(positives.crops), backgrounds, set, threads);
    set.addScenes(std::move(scenes), std::move(annotations));
    set.addBackgrounds(std::move(backgrounds));
    return set;
}

}  // namespace haarvest::io
