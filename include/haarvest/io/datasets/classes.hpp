#pragma once

// Which of a set's classes are wanted.

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/folders.hpp>
#include <haarvest/io/positives.hpp>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest::io::detail {

inline constexpr std::string_view everyClass = "*";

using ClassCounts = std::map<std::string, std::size_t>;

/// One accented letter can be stored in two ways, which look alike.
inline std::string adviceOnAccents(std::string_view name) {
    if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) return {};
    return "; if it looks right, its accents are encoded unlike the file's (macOS splits them off)";
}

/// The number of boxes of each class, ignored ones included.
inline ClassCounts countClasses(const Dataset& dataset) {
    ClassCounts counts;
    for (const Entry& entry : dataset.entries) {
        for (const MarkedBox& box : entry.boxes) {
            if (!box.isEmpty() && (!box.label.empty() || !box.ignored)) ++counts[box.label];
        }
    }
    return counts;
}

inline bool namesClasses(const ClassCounts& counts) {
    return counts.size() > counts.count("");
}

inline std::string listOf(const ClassCounts& counts) {
    std::string listed;
    for (const auto& [name, count] : counts)
        listed += concat(listed.empty() ? "" : ", ", name, " (", count, ")");
    return listed;
}

/// The class that a name or a number means in this set, if any.
inline std::optional<std::string> classMeant(Dataset& dataset, const ClassCounts& counts,
                                             const std::string& wanted) {
    std::vector<std::string> alike;
    for (const auto& [name, count] : counts) {
        if (lowerCase(name) == lowerCase(wanted)) alike.push_back(name);
    }
    if (alike.size() == 1) return alike[0];
    if (counts.contains(wanted)) {
        dataset.remark({}, inQuotes(alike[0]), " and ", inQuotes(alike[1]),
                       " are different classes, and only ", inQuotes(wanted), " is taken");
        return wanted;
    }
    std::vector<std::string> numbered;
    for (const auto& [number, name] : dataset.classNames) {
        if (name == wanted) return name;
        if (number == wanted) numbered.push_back(name);
    }
    if (numbered.size() == 1) return numbered[0];
    return {};
}

/// A box without a class among boxes that have one may be of any class, so it is neither object nor
/// background.
inline void ignoreUnnamedBoxes(Dataset& dataset) {
    const ClassCounts counts = countClasses(dataset);
    if (!namesClasses(counts) || !counts.contains("")) return;
    dataset.warn({}, "no class is given for ", counted(counts.at(""), "box"),
                 ", which will count as neither object nor background");
    for (Entry& entry : dataset.entries) {
        for (MarkedBox& box : entry.boxes) box.ignored = box.ignored || box.label.empty();
    }
}

inline std::vector<std::string> wantedClasses(const InputOptions& options) {
    std::vector<std::string> wanted = options.labels;
    wanted.insert(wanted.begin(), options.label);
    std::erase(wanted, "");
    return wanted;
}

/// Removes the boxes of the classes that `options` does not ask for. Each input must know one of those asked
/// for, and some input each of them; but not so a validation set, which may lack what is rare.
inline void keepWantedClasses(std::span<Dataset> datasets, const InputOptions& options) {
    const std::vector<std::string> wanted = wantedClasses(options);
    if (std::ranges::count(wanted, everyClass) > 0) return;
    if (!wanted.empty() || options.allClasses) std::ranges::for_each(datasets, ignoreUnnamedBoxes);
    if (wanted.empty() && options.allClasses) return;
    const bool isStrict = options.split != Split::validation;
    constexpr std::string_view remedy = "; give --label with one of these, or '*' for all: ";
    std::set<std::string> unknown(wanted.begin(), wanted.end());
    std::vector<Dataset*> unnamed;
    Dataset* named = nullptr;
    for (Dataset& dataset : datasets) {
        const ClassCounts counts = countClasses(dataset);
        if (wanted.empty() && counts.size() > 1)
            dataset.complain({}, "has boxes of several classes", remedy, listOf(counts));
        if (wanted.empty() || counts.empty()) continue;
        if (!namesClasses(counts)) {
            unnamed.push_back(&dataset);
            continue;
        }
        std::set<std::string> chosen;
        for (const std::string& name : wanted) {
            const std::optional<std::string> meant = classMeant(dataset, counts, name);
            if (meant) chosen.insert(*meant);
            if (meant) unknown.erase(name);
        }
        named = &dataset;
        // Bare numbers may well be the wanted class, and must not become background.
        const bool areNumbers =
            std::ranges::all_of(counts, [](const auto& one) { return numberOf(one.first).has_value(); });
        if (chosen.empty() && (isStrict || areNumbers)) {
            dataset.complain({}, "has no box of the class ", inQuotes(wanted[0]), remedy, listOf(counts),
                             adviceOnAccents(wanted[0]));
            unknown.erase(wanted[0]);
        }
        for (Entry& entry : dataset.entries) {
            std::erase_if(entry.boxes, [&](const MarkedBox& box) {
                return !chosen.contains(box.label) && !(box.ignored && box.label.empty());
            });
        }
    }
    for (const std::string& name : unknown) {
        if (named != nullptr && isStrict)
            named->complain({}, "has no box of the class ", inQuotes(name), adviceOnAccents(name));
    }
    for (Dataset* dataset : unnamed) {
        if (wanted.size() > 1 || (named == nullptr && isStrict)) {
            dataset->complain({}, "its boxes have no classes, so --label cannot pick ", inQuotes(wanted[0]),
                              "; leave it out to take them all");
            continue;
        }
        dataset->warn({}, "its boxes have no classes, and all are taken as ", inQuotes(wanted[0]));
        const std::string name =
            named == nullptr ? wanted[0]
                             : classMeant(*named, countClasses(*named), wanted[0]).value_or(wanted[0]);
        for (Entry& entry : dataset->entries) {
            for (MarkedBox& box : entry.boxes) box.label = name;
        }
    }
}

}  // namespace haarvest::io::detail
