#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/core/error.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace haarvest {

/// Which of a model's classes are scored, and which marked boxes are their objects. Classes are paired by
/// name. Boxes of a class that the model lacks are background, as they were in its training.
class ClassMatch {
public:
    /// How many marked boxes have each name. That of a box without a class is empty.
    using Counts = std::map<std::string, std::size_t>;

    /// `wanted` picks some of the `model`'s classes, and "*" scores all boxes as one class. So does truth
    /// that names no class, or one class for a model of one. Throws `std::invalid_argument` if a wanted class
    /// is not the model's, or if no name of the truth is.
    ClassMatch(std::span<const std::string> model, const Counts& truth,
               std::span<const std::string> wanted = {})
        : ofDetection_(model.size(), -1) {
        detail::require(!model.empty(), "a model has at least one class");
        const bool isBlind = std::ranges::count(wanted, "*") > 0;
        std::vector<bool> chosen(model.size(), isBlind || wanted.empty());
        for (const std::string& name : isBlind ? wanted.first(0) : wanted) {
            const std::size_t index = indexOf(name, model);
            detail::require(index < model.size(), "the model has no class '", name, "', but only ",
                            listOf(model));
            chosen[index] = true;
        }
        const bool isUnnamed = truth.size() == 1 && truth.contains("");
        takesAll_ = isBlind || isUnnamed || (model.size() == 1 && truth.size() == 1);
        for (std::size_t index = 0; index < model.size(); ++index) {
            if (!chosen[index]) continue;
            ofDetection_[index] = takesAll_ ? 0 : static_cast<int>(names_.size());
            names_.push_back(model[index]);
        }
        if (takesAll_ && names_.size() > 1) names_ = {""};
        if (!takesAll_) pair(model, truth);
    }

    /// Of the classes that are scored. Several that are scored as one have an empty name.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// The marked classes that the model lacks.
    [[nodiscard]] const Counts& unknown() const { return unknown_; }

    /// The index in `names` for a detection's label, or -1.
    [[nodiscard]] int ofDetection(int label) const {
        detail::require(label >= 0 && label < std::ssize(ofDetection_), "the model has no class ", label);
        return ofDetection_[static_cast<std::size_t>(label)];
    }

    /// The same for a marked box.
    [[nodiscard]] int ofTruth(const std::string& name) const {
        if (takesAll_) return 0;
        const auto known = ofTruth_.find(name);
        return known == ofTruth_.end() ? -1 : known->second;
    }

private:
    /// The case of ASCII letters counts only where it tells two names apart.
    static std::size_t indexOf(const std::string& name, std::span<const std::string> names) {
        const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : +letter; };
        const auto isAlike = [&](const std::string& other) {
            return std::ranges::equal(name, other, {}, lower, lower);
        };
        const auto found = std::ranges::count_if(names, isAlike) == 1 ? std::ranges::find_if(names, isAlike)
                                                                      : std::ranges::find(names, name);
        return static_cast<std::size_t>(found - names.begin());
    }

    static std::string listOf(std::span<const std::string> names) {
        std::string list;
        for (const std::string& name : names) list += (list.empty() ? "'" : ", '") + name + "'";
        return list;
    }

    void pair(std::span<const std::string> model, const Counts& truth) {
        std::vector<std::string> marked;
        for (const auto& [name, count] : truth) marked.push_back(name);
        for (const auto& [name, count] : truth) {
            const std::size_t index = indexOf(name, model);
            if (index < model.size() && (model[index] == name || !truth.contains(model[index]))) {
                ofTruth_[name] = ofDetection_[index];
            } else {
                unknown_[name] = count;
            }
        }
        detail::require(truth.empty() || !ofTruth_.empty(), "the model finds ", listOf(model),
                        ", but the boxes are of ", listOf(marked),
                        "; rename them, or give the label '*' to score all as one class");
    }

    std::vector<std::string> names_;
    std::vector<int> ofDetection_;
    std::map<std::string, int> ofTruth_;
    Counts unknown_;
    bool takesAll_ = false;
};

}  // namespace haarvest
