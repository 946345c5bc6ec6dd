#pragma once

#include <algorithm>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/folders.hpp>
#include <haarvest/io/datasets/yolo_config.hpp>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// What is known about a path before it is read.
struct SetContext {
    /// The folder or file that the user gave, which the path is or belongs to.
    fs::path root{};
    /// The file that led to the path, if any.
    std::optional<YoloConfig> config{};
};

/// Finds the class names for each folder of YOLO labels. A data.yaml or *.data that leads to the folder
/// counts first, and otherwise the nearest file that belongs to the same set.
class YoloNames {
public:
    /// `input` is the list or folder that is being read.
    YoloNames(fs::path input, const SetContext& context, Dataset& dataset)
        : input_(std::move(input)), context_(context), dataset_(dataset) {}

    const YoloConfig& of(const fs::path& folder) {
        const auto [known, isNew] = chosen_.try_emplace(folder);
        YoloConfig& config = known->second;
        if (!isNew) return config;
        dataset_.attempt([&] { config = choose(folder); });
        for (const auto& [number, name] : config.names)
            dataset_.classNames.emplace(std::to_string(number), name);
        if (!config.names.empty() && dataset_.nameFiles.insert(textOf(config.namesFile)).second) {
            dataset_.remark({}, "class names are taken from ", textOf(config.namesFile),
                            config.file == config.namesFile ? "" : ", as " + textOf(config.file) + " says");
        }
        return config;
    }

private:
    using Configs = std::vector<YoloConfig>;
    struct Sources {
        Configs configs;
        Configs plain;
    };

    const Sources& sourcesIn(const fs::path& folder) {
        const auto [known, isNew] = sources_.try_emplace(spelledOut(folder));
        if (!isNew) return known->second;
        known->second.configs = yoloConfigsIn(folder);
        for (const fs::path& file :
             childrenOf(folder, [](const fs::path& one) { return holdsClassNames(one) && isFile(one); }))
            known->second.plain.push_back(readNamesFile(file));
        for (Configs* some : {&known->second.configs, &known->second.plain})
            std::erase_if(*some,
                          [](const YoloConfig& one) { return one.names.empty() && !one.hasKeyPoints; });
        return known->second;
    }

    [[nodiscard]] bool leadsTo(const YoloConfig& config, const fs::path& folder) const {
        const fs::path labels = spelledOut(folder);
        const fs::path pictures = twinFolder(labels, "labels", "images");
        const auto holds = [&](const fs::path& path) {
            if (isFile(path)) {
                return isSameFile(path, input_) ||
                       withSlashes('/' + readStart(path, 4096)).find('/' + textOf(labels.filename()) + '/') !=
                           std::string::npos;
            }
            return isWithin(labels, spelledOut(path)) ||
                   (!pictures.empty() && isWithin(spelledOut(pictures), spelledOut(path)));
        };
        return std::ranges::any_of(config.splits,
                                   [&](const auto& paths) { return std::ranges::any_of(paths, holds); });
    }

    /// The names that all of these give. If they differ, there are none, and classes keep their numbers.
    YoloConfig agreedBy(const Configs& configs) {
        const auto other = std::ranges::find_if(
            configs, [&](const YoloConfig& one) { return one.names != configs[0].names; });
        if (other == configs.end()) return configs[0];
        dataset_.warn({}, textOf(configs[0].file), " and ", textOf(other->file),
                      " name the classes differently, so they keep their numbers; remove the file that does "
                      "not belong");
        return {};
    }

    /// A nearer list of names may be stale, but if it has the same names in another order, either may be
    /// right.
    static YoloConfig unlessContradicted(YoloConfig config, const std::optional<YoloConfig>& nearer) {
        if (!nearer) return config;
        if (config.names.empty()) {
            config.names = nearer->names;
            config.file = config.namesFile = nearer->namesFile;
        }
        std::map<std::string, std::size_t> numbers;
        for (const auto& [number, name] : config.names) numbers.emplace(name, number);
        for (const auto& [number, name] : nearer->names) {
            const auto declared = numbers.find(name);
            if (declared == numbers.end() || (config.names.contains(number) && config.names[number] == name))
                continue;
            fail(textOf(nearer->file), ": makes ", inQuotes(name), " class ", number, ", but ",
                 textOf(config.file), " makes it class ", declared->second,
                 "; remove the file that is wrong");
        }
        return config;
    }

    static bool isUsualSubfolder(const fs::path& folder) {
        const std::string name = lowerCase(textOf(spelledOut(folder).filename()));
        return isOneOf(name, {"labels", "images", "annotations"}) || splitNamedIn(name).has_value();
    }

    YoloConfig choose(const fs::path& labels) {
        const fs::path root =
            spelledOut(isFolder(context_.root) ? context_.root : context_.root.parent_path());
        std::optional<YoloConfig> nearest;
        bool isUsual = true;
        fs::path folder = labels;
        for (int level = 0; level < 5; ++level, folder = above(folder)) {
            const bool isGiven = isWithin(spelledOut(folder), root);
            const bool isNamed = context_.config && !context_.config->names.empty();
            if (isNamed && isWithin(spelledOut(context_.config->file), spelledOut(folder))) break;
            const bool belongs = level <= 1 || isUsual || isGiven;
            // A file that is none of this set's business must not stop it.
            std::vector<std::string> faults;
            Dataset::attempt([&] { sourcesIn(folder); }, faults);
            if (!faults.empty() && (isUsual || isGiven)) fail(faults[0]);
            Dataset::attempt([&] { sourcesIn(folder / "cfg"); }, faults);
            Sources here = sourcesIn(folder);
            Configs leading = here.configs;
            std::ranges::copy(sourcesIn(folder / "cfg").configs, std::back_inserter(leading));
            std::erase_if(leading, [&](const YoloConfig& one) { return !leadsTo(one, labels); });
            if (!leading.empty() && !context_.config) return unlessContradicted(agreedBy(leading), nearest);
            if (!isUsual && !isGiven)
                std::erase_if(here.configs, [](const YoloConfig& one) { return one.hasSplits(); });
            const Configs& offered = here.configs.empty() ? here.plain : here.configs;
            if (!nearest && belongs && !offered.empty()) nearest = agreedBy(offered);
            isUsual = isUsual && isUsualSubfolder(folder);
        }
        return context_.config ? unlessContradicted(*context_.config, nearest)
                               : nearest.value_or(YoloConfig{});
    }

    fs::path input_;
    const SetContext& context_;
    Dataset& dataset_;
    std::map<fs::path, YoloConfig> chosen_;
    std::map<fs::path, Sources> sources_;
};

}  // namespace haarvest::io::detail
