#pragma once

// Which pictures are learnt, and which are kept to measure the model on. It knows nothing of the kind of
// model.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/core/detail/workers.hpp>
#include <haarvest/grouping/disjoint_sets.hpp>
#include <haarvest/training/holdout/near_copies.hpp>
#include <haarvest/training/holdout/one_original.hpp>
#include <haarvest/training/recipe.hpp>
#include <haarvest/training/training_set.hpp>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::detail {

/// A source is a picture with its copies, and with the pictures that show near copies of its objects. It lies
/// wholly on one side of the split.
struct DataSplit {
    PictureList learnt;
    /// The validation set, or else a share of the sources. It has no object if none can be spared.
    PictureList heldOut;
    std::vector<int> sourceOf;  ///< a number for each learnt picture
    std::size_t objects = 0;    ///< in the training set, on both sides
    std::size_t sources = 0;    ///< of those objects
    std::size_t distinct = 0;   ///< those objects, less their copies
    std::size_t copies = 0;     ///< pictures with the very pixels of an earlier one
    /// The pictures that were left out of one role, since they also have another.
    std::vector<std::string> twoRoles;
    /// As the end of a sentence, for when nothing can be measured.
    std::string whyUnmeasured = "there are too few backgrounds to spare one";
};

/// Each picture's pixels as a hash, and its objects as thumbnails.
struct Glimpse {
    std::uint64_t hash = 0;
    std::vector<GrayImage> objects;
};

[[nodiscard]] inline std::vector<Glimpse> glimpsesOf(const PictureList& pictures, Workers& workers) {
    std::vector<Glimpse> glimpses(pictures.all().size());
    workers.forEach(glimpses.size(), [&](std::size_t index, std::size_t /*worker*/) {
        GrayImage loaded;
        const GrayView image = pictures.view(pictures.all()[index], loaded);
        for (int y = 0; y < image.height; ++y) {
            const std::string_view row(reinterpret_cast<const char*>(image.row(y)),
                                       static_cast<std::size_t>(image.width));
            glimpses[index].hash = detail::mix(glimpses[index].hash, std::hash<std::string_view>()(row));
        }
        for (const Rect box : pictures.all()[index].labels.boxes)
            glimpses[index].objects.push_back(haarvest::resample(image, box, thumbnailSize));
    });
    return glimpses;
}

class DataSplitter {
public:
    DataSplitter(const HoldOutRecipe& recipe, std::uint64_t seed, Workers& workers)
        : recipe_(recipe), seed_(seed), workers_(workers) {}

    /// Every picture is read once. A class keeps most of its objects on the learnt side.
    [[nodiscard]] DataSplit split(const PictureList& training, const PictureList& validation) && {
        takeOnce(training, validation);
        findSources();
        std::set<int> held;
        // Crops alone cannot validate, unless there are backgrounds to paste them on.
        const bool validates =
            split_.heldOut.objects() > 0 &&
            (std::ranges::any_of(split_.heldOut.all(), &Picture::isWhole) || !backgroundsToSpare().empty());
        if (!validates && split_.sources > 1) held = sourcesToSpare();
        const bool measures = validates || !held.empty();
        // A validation set with whole pictures has its own share of backgrounds.
        if (measures && std::ranges::none_of(split_.heldOut.all(), &Picture::isWhole))
            held.merge(backgroundsToSpare());
        const auto showsBackground = [&](int source) {
            return std::ranges::any_of(sources_[source], &Picture::isWhole);
        };
        if (!measures) {
            split_.whyUnmeasured = split_.sources == 1
                                       ? "all objects come from one picture, or look like variants of one"
                                       : "too few pictures are distinct to spare any";
        }
        if (!measures || (std::ranges::none_of(held, showsBackground) &&
                          std::ranges::none_of(split_.heldOut.all(), &Picture::isWhole))) {
            held.clear();
            split_.heldOut = {};
        }
        for (std::size_t i = 0; i < pictures_.size(); ++i) {
            (held.contains(sourceOf_[i]) ? split_.heldOut : split_.learnt).add(*pictures_[i]);
            if (!held.contains(sourceOf_[i])) split_.sourceOf.push_back(sourceOf_[i]);
        }
        return std::move(split_);
    }

private:
    /// A marked picture is no background, and a learnt one cannot validate.
    void takeOnce(const PictureList& training, const PictureList& validation) {
        std::vector<Glimpse> seen = detail::glimpsesOf(training, workers_);
        std::set<std::uint64_t> marked;
        std::set<std::uint64_t> taken;
        for (const Glimpse& glimpse : seen) {
            if (!glimpse.objects.empty()) marked.insert(glimpse.hash);
        }
        for (std::size_t i = 0; i < seen.size(); ++i) {
            if (seen[i].objects.empty() && marked.contains(seen[i].hash)) {
                split_.twoRoles.push_back(training.all()[i].name());
                continue;
            }
            if (!taken.insert(seen[i].hash).second) ++split_.copies;
            pictures_.push_back(&training.all()[i]);
            glimpses_.push_back(std::move(seen[i]));
        }
        seen = detail::glimpsesOf(validation, workers_);
        for (std::size_t i = 0; i < seen.size(); ++i) {
            if (taken.contains(seen[i].hash)) {
                split_.twoRoles.push_back(validation.all()[i].name());
            } else {
                split_.heldOut.add(validation.all()[i]);
            }
        }
    }

    void findSources() {
        // The first elements are the objects, and one for each picture without any comes after them.
        std::vector<GrayImage> thumbnails;
        std::vector<int> elementOf;
        for (Glimpse& glimpse : glimpses_) {
            elementOf.push_back(static_cast<int>(thumbnails.size()));
            std::ranges::move(glimpse.objects, std::back_inserter(thumbnails));
        }
        split_.objects = thumbnails.size();
        DisjointSets sets(thumbnails.size());
        std::map<std::uint64_t, int> firstWith;
        std::size_t marked = 0;
        const Picture* firstMarked = nullptr;
        bool allCrops = true;  // and of one size, as a program makes them
        for (std::size_t i = 0; i < pictures_.size(); ++i) {
            const auto count = static_cast<int>(pictures_[i]->labels.boxes.size());
            if (count == 0) continue;
            if (marked++ == 0) firstMarked = pictures_[i];
            allCrops = allCrops && !pictures_[i]->isWhole() && pictures_[i]->size == firstMarked->size;
            const int first = firstWith.try_emplace(glimpses_[i].hash, elementOf[i]).first->second;
            for (int object = 0; object < count; ++object) sets.unite(first, elementOf[i] + object);
        }
        detail::joinNearCopies(thumbnails, sets, workers_);
        split_.sources = static_cast<std::size_t>(sets.count());
        split_.distinct = split_.objects - (marked - split_.sources);
        if (allCrops && detail::haveOneOriginal(thumbnails)) split_.sources = 1;

        const std::vector<int> labels = sets.labels();
        int next = sets.count();
        for (std::size_t i = 0; i < pictures_.size(); ++i) {
            sourceOf_.push_back(pictures_[i]->labels.boxes.empty()
                                    ? firstWith.try_emplace(glimpses_[i].hash, next++).first->second
                                    : labels[static_cast<std::size_t>(elementOf[i])]);
            sources_[sourceOf_.back()].push_back(pictures_[i]);
        }
    }

    template <class Test>
    [[nodiscard]] std::vector<int> shuffledSources(Test test) const {
        std::vector<int> chosen;
        for (const auto& [source, pictures] : sources_) {
            if (std::ranges::any_of(pictures, test)) chosen.push_back(source);
        }
        Random(seed_).shuffle(chosen);
        return chosen;
    }

    /// Scenes if there are enough, since they measure a model better than crops.
    [[nodiscard]] std::set<int> sourcesToSpare() {
        const auto isMarked = [](const Picture* picture) { return !picture->labels.boxes.empty(); };
        std::vector<int> candidates =
            shuffledSources([&](const Picture* picture) { return isMarked(picture) && picture->isWhole(); });
        if (candidates.size() < recipe_.leastSources) candidates = shuffledSources(isMarked);
        if (candidates.size() < recipe_.leastSources) return {};

        using Counts = std::map<std::string, double>;
        const auto add = [&](int source, Counts& counts) {
            for (const Picture* picture : sources_[source]) {
                const Annotation& marks = picture->labels;
                for (std::size_t box = 0; box < marks.boxes.size(); ++box)
                    ++counts[marks.labels.empty() ? "" : marks.labels[box]];
            }
        };
        Counts all;
        for (const int source : candidates) add(source, all);
        std::set<int> held;
        Counts taken;
        for (const int source : candidates) {
            Counts own;
            add(source, own);
            bool needed = false;
            bool affordable = true;
            for (const auto& [name, count] : own) {
                const double wanted = recipe_.share * all[name];
                needed =
                    needed || taken[name] < (std::min)(wanted, static_cast<double>(recipe_.enoughObjects));
                affordable = affordable && taken[name] + count <= 2 * wanted;
            }
            if (!needed || !affordable) continue;
            held.insert(source);
            add(source, taken);
        }
        return held;
    }

    [[nodiscard]] std::set<int> backgroundsToSpare() const {
        std::vector<int> empty =
            shuffledSources([](const Picture* one) { return one->labels.boxes.empty(); });
        const auto share =
            static_cast<std::size_t>(std::lround(recipe_.share * static_cast<double>(empty.size())));
        empty.resize((std::min)(share, recipe_.enoughBackgrounds));
        return {empty.begin(), empty.end()};
    }

    const HoldOutRecipe& recipe_;
    std::uint64_t seed_;
    Workers& workers_;
    std::vector<const Picture*> pictures_;
    std::vector<Glimpse> glimpses_;
    std::vector<int> sourceOf_;
    std::map<int, std::vector<const Picture*>> sources_;
    DataSplit split_;
};

}  // namespace haarvest::detail
