#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/detection/evaluation.hpp>
#include <span>
#include <string>
#include <vector>

namespace haarvest {

/// For each of `boxes` true boxes the index of its label among a detector's `names`, or -1. A single name
/// stands for every label.
[[nodiscard]] inline std::vector<int> classesAmong(std::span<const std::string> names,
                                                   std::span<const std::string> labels, std::size_t boxes) {
    std::vector<int> classes(boxes, names.size() == 1 ? 0 : -1);
    for (std::size_t box = 0; names.size() > 1 && box < (std::min)(boxes, labels.size()); ++box) {
        const auto found = std::ranges::find(names, labels[box]);
        if (found != names.end()) classes[box] = static_cast<int>(found - names.begin());
    }
    return classes;
}

/// An `Evaluation` for each class of a detector.
class ClassEvaluation {
public:
    explicit ClassEvaluation(std::size_t classes, double minOverlap = 0.5)
        : classes_(classes, Evaluation(minOverlap)) {
        detail::require(classes > 0, "an evaluation needs at least one class");
    }

    /// `labels` has the class of each true box. A box of a class that is not counted here is left out.
    void add(std::span<const LabeledDetection> found, std::span<const Rect> truth,
             std::span<const int> labels, std::span<const Rect> ignored = {}) {
        detail::require(truth.size() == labels.size(), "there are ", truth.size(), " boxes but ",
                        labels.size(), " labels");
        for (int label = 0; Evaluation & evaluation : classes_) {
            std::vector<Detection> own;
            std::vector<Rect> boxes;
            for (const LabeledDetection& one : found) {
                if (one.label == label) own.push_back(one);
            }
            for (std::size_t i = 0; i < truth.size(); ++i) {
                if (labels[i] == label) boxes.push_back(truth[i]);
            }
            evaluation.add(std::move(own), boxes, ignored);
            ++label;
        }
    }

    [[nodiscard]] const std::vector<Evaluation>& classes() const { return classes_; }

    /// All classes on one curve, as one threshold treats them.
    [[nodiscard]] Evaluation pooled() const {
        Evaluation all = classes_.front();
        for (const Evaluation& other : std::span(classes_).subspan(1)) all.addClass(other);
        return all;
    }

    /// The mean over the classes that have objects, or 0.
    [[nodiscard]] double averagePrecision() const {
        double sum = 0;
        double count = 0;
        for (const Evaluation& evaluation : classes_) {
            sum += evaluation.averagePrecision();
            count += evaluation.objects() > 0 ? 1 : 0;
        }
        return sum / (std::max)(count, 1.0);
    }

private:
    std::vector<Evaluation> classes_;
};

}  // namespace haarvest
