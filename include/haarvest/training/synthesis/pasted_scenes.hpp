#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/imaging/color_image.hpp>
#include <haarvest/training/mining/image_store.hpp>
#include <haarvest/training/synthesis/sprite.hpp>
#include <haarvest/training/training_set.hpp>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

namespace haarvest {

struct PasteOptions {
    /// How many objects the scenes hold in all. Each sprite is pasted at least once.
    std::size_t pastes = 576;
    std::uint64_t seed = 0;
    Threads threads{};
};

/// An `ImageSource` of scenes for `TrainingSet::addScenes`: sprites pasted through their alpha, at about
/// their own size, onto random parts of backgrounds. A scene is drawn when it is asked for. The backgrounds
/// are kept or borrowed as by `TrainingSet`. Throws `std::invalid_argument` if either source is empty.
class PastedScenes {
public:
    template <ImageSource Sprites, ImageSource Backgrounds>
    PastedScenes(const Sprites& sprites, Backgrounds&& backgrounds, const PasteOptions& options = {})
        : backgrounds_(std::forward<Backgrounds>(backgrounds)) {
        detail::require(std::size(sprites) > 0 && backgrounds_.size() > 0,
                        "pasting needs a sprite and a background");
        prepare(sprites, options.threads);
        plan((std::max)(options.pastes, sprites_.size()), options.seed);
    }

    [[nodiscard]] std::size_t size() const { return scenes_.size(); }
    [[nodiscard]] Size imageSize(std::size_t index) const {
        return {across * scenes_[index].cell.width, across * scenes_[index].cell.height};
    }
    [[nodiscard]] GrayImage operator[](std::size_t index) const { return haarvest::toGray(color(index)); }

    [[nodiscard]] Image color(std::size_t index) const {
        const Scene& scene = scenes_[index];
        Image loaded;
        const ImageView background = backgrounds_.color(scene.background, loaded);
        detail::require(!background.size().empty(), "background ", scene.background, " is empty");
        Image picture(imageSize(index), PixelFormat::rgb);
        detail::Random random(scene.seed);
        for (int place = 0; place < across * across; ++place)
            fillCell(picture, cellOf(scene, place), background, random);
        for (const Paste& paste : scene.pastes) sprites_[paste.sprite].paste(picture, paste.box);
        return picture;
    }

    [[nodiscard]] std::vector<Annotation> annotations() const {
        std::vector<Annotation> all(scenes_.size());
        for (std::size_t index = 0; index < all.size(); ++index) {
            for (const Paste& paste : scenes_[index].pastes) all[index].boxes.push_back(paste.box);
        }
        return all;
    }

private:
    /// A scene is a square of cells, each with one object on its own part of the background. So one decoded
    /// picture gives many surroundings, however small or large it is.
    static constexpr int across = 3;

    struct Paste {
        std::size_t sprite = 0;
        Rect box;
    };

    struct Scene {
        std::size_t background = 0;
        std::uint64_t seed = 0;
        Size cell{};
        std::vector<Paste> pastes{};
    };

    void prepare(const detail::AnyImages& sprites, Threads threads) {
        // No window has a use for more pixels, and many sprites must share about 64 MiB.
        const double fitting = std::sqrt(16e6 / static_cast<double>(sprites.size()));
        const auto longestSide = static_cast<int>(std::clamp(fitting, 48.0, 96.0));
        sprites_.resize(sprites.size());
        detail::Workers(threads).forEach(sprites.size(), [&](std::size_t index, std::size_t /*worker*/) {
            Image loaded;
            sprites_[index] = detail::Sprite(sprites.color(index, loaded), longestSide);
        });
    }

    /// The sprites take turns, so that no part of the scenes that is held out takes one away.
    void plan(std::size_t pastes, std::uint64_t seed) {
        detail::Random random(seed);
        std::vector<std::size_t> order(backgrounds_.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        random.shuffle(order);
        for (std::size_t done = 0; done < pastes;) {
            Scene scene{order[scenes_.size() % order.size()], random.next()};
            for (; done < pastes && std::ssize(scene.pastes) < across * across; ++done) {
                const std::size_t sprite = done % sprites_.size();
                const Size size = sprites_[sprite].randomSize(random);
                scene.pastes.push_back({sprite, {0, 0, size.width, size.height}});
                scene.cell = {(std::max)(scene.cell.width, 2 * size.width),
                              (std::max)(scene.cell.height, 2 * size.height)};
            }
            int place = 0;
            for (Paste& paste : scene.pastes) {
                const Rect cell = cellOf(scene, place++);
                const Size room{cell.width - paste.box.width, cell.height - paste.box.height};
                paste.box.x = cell.x + random.between(room.width / 3, 2 * room.width / 3);
                paste.box.y = cell.y + random.between(room.height / 3, 2 * room.height / 3);
            }
            scenes_.push_back(std::move(scene));
        }
    }

    static Rect cellOf(const Scene& scene, int place) {
        const auto [width, height] = scene.cell;
        return {place % across * width, place / across * height, width, height};
    }

    /// A background that is smaller than the cell is mirrored at its edges.
    static void fillCell(Image& picture, Rect cell, ImageView background, detail::Random& random) {
        const auto [width, height] = background.size();
        const int left = random.between(0, (std::max)(width - cell.width, 0));
        const int top = random.between(0, (std::max)(height - cell.height, 0));
        const auto mirrored = [](int at, int length) {
            return (std::min)(at % (2 * length), 2 * length - 1 - at % (2 * length));
        };
        const int step = detail::bytesPerPixel(background.format());
        const std::array<int, 3> offsets = detail::rgbOffsets(background.format());
        for (int y = 0; y < cell.height; ++y) {
            const std::uint8_t* row = background.row(mirrored(top + y, height));
            std::uint8_t* to = picture.row(cell.y + y) + 3 * cell.x;
            for (int x = left; x < left + cell.width; ++x) {
                const std::uint8_t* from = row + step * (x < width ? x : mirrored(x, width));
                for (const int offset : offsets) *to++ = from[offset];
            }
        }
    }

    detail::AnyImages backgrounds_;
    std::vector<detail::Sprite> sprites_;
    std::vector<Scene> scenes_;
};

}  // namespace haarvest
