#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/io/image_files.hpp>
#include <haarvest/training/synthesis/pasted_scenes.hpp>
#include <haarvest/training/training_set.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// An `ImageSource` of pictures with their alpha.
struct SpriteFiles {
    ImageFiles files;

    [[nodiscard]] std::size_t size() const { return files.size(); }
    [[nodiscard]] Image operator[](std::size_t index) const {
        std::optional<Image> sprite = io::readSprite(files.path(index));
        return sprite ? std::move(*sprite) : files.color(index);
    }
};

/// Adds crops to a set. Those with transparent parts are pasted onto the backgrounds instead. Where they are
/// a fifth or more, the opaque ones are taken for sprites too; a few among photographs are pasted just once,
/// so that they count no more than those.
inline void addCropsAndSprites(ImageFiles crops, const ImageFiles& backgrounds, TrainingSet& set,
                               Threads threads = {}) {
    std::vector<char> isSprite(backgrounds.empty() ? 0 : crops.size());
    haarvest::detail::Workers(threads).forEach(
        isSprite.size(), [&](std::size_t index, std::size_t /*worker*/) {
            isSprite[index] = io::readSprite(crops.path(index)) ? 1 : 0;
        });
    const auto count = static_cast<std::size_t>(std::ranges::count(isSprite, 1));
    if (count == 0) return set.addCrops(std::move(crops));
    const bool allAreSprites = 5 * count >= crops.size();
    SpriteFiles sprites;
    ImageFiles opaque;
    for (std::size_t index = 0; index < crops.size(); ++index)
        (allAreSprites || isSprite[index] != 0 ? sprites.files : opaque)
            .add(crops.path(index), crops.imageSize(index));
    set.addCrops(std::move(opaque));
    PastedScenes scenes(sprites, ImageFiles(backgrounds),
                        {.pastes = allAreSprites ? PasteOptions().pastes : count, .threads = threads});
    std::vector<Annotation> annotations = scenes.annotations();
    set.addScenes(std::move(scenes), std::move(annotations));
}

}  // namespace haarvest::io::detail
