#pragma once

// The files that describe a YOLO set: Ultralytics' data.yaml, Darknet's *.data, and plain lists of names.

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <haarvest/io/datasets/folders.hpp>
#include <haarvest/io/detail/text.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

inline constexpr std::size_t maxConfigBytes = std::size_t{4} << 20U;

struct YoloConfig {
    fs::path file;
    /// By their numbers.
    std::map<std::size_t, std::string> names{};
    /// The file that holds the names, which may be another.
    fs::path namesFile{};
    /// The folders and lists of each split, and those that were named but not found.
    std::array<std::vector<fs::path>, 3> splits{};
    std::array<std::vector<std::string>, 3> missing{};
    bool hasKeyPoints = false;

    [[nodiscard]] bool hasSplits() const {
        return !std::ranges::all_of(splits, &std::vector<fs::path>::empty);
    }
};

inline bool holdsClassNames(const fs::path& file) {
    const std::string name = lowerCase(textOf(file.filename()));
    return name.ends_with(".names") || name.ends_with(".labels") || name == "classes.txt" ||
           name == "_classes.txt";
}

inline bool mayBeYoloConfig(const fs::path& file) {
    return isOneOf(extensionOf(file), {".yaml", ".yml", ".data"});
}

/// A name on each line. A blank line among them keeps its number, as in Darknet and labelImg.
inline YoloConfig readNamesFile(const fs::path& file) {
    YoloConfig config{.file = file, .namesFile = file};
    const std::string text = textIn(file, readFile(file, maxConfigBytes));
    const std::vector<Line> lines = linesOf(text);
    const auto areNeighbours = [](const Line& one, const Line& next) {
        return next.number == one.number + 1;
    };
    const bool isSpacedOut = std::ranges::adjacent_find(lines, areNeighbours) == lines.end();
    for (const Line& line : lines) {
        const std::size_t number = isSpacedOut ? config.names.size() : line.number - lines[0].number;
        config.names[number] = line.text;
    }
    return config;
}

/// What a path in the file `config` means here, or an empty path. `base` is the file's own `path`, if any.
inline fs::path locateFromConfig(const fs::path& config, const std::string& base,
                                 const std::string& written) {
    const fs::path home = config.parent_path();
    const std::string name = withSlashes(written);
    std::string_view end = name;
    if (name.empty() || name.size() > 1024 || base.size() > 1024) return {};
    const fs::path root = pathOf(withSlashes(base));
    std::vector<fs::path> tries;
    // Roboflow writes ../train/images for the folder beside the file.
    if (name.starts_with("../")) tries.push_back(home / root / pathOf(end.substr(3)));
    for (const fs::path& start : {home / root, home, above(home) / root})
        tries.push_back(start / pathOf(name));
    // The end of a path from another machine must still tell which split it is.
    const std::string told = textOf(pathOf(name).parent_path().filename());
    for (; !end.empty(); end.remove_prefix((std::min)(end.find('/'), end.size() - 1) + 1)) {
        const bool losesSplit = splitNamedIn(told) && end.find('/') >= end.size() - 1 && !splitNamedIn(end);
        if (!end.starts_with('/') && !end.starts_with("../") && !losesSplit)
            tries.push_back(home / pathOf(end));
    }
    tries.push_back(root / pathOf(name));
    const auto found =
        std::ranges::find_if(tries, [](const fs::path& path) { return isFolder(path) || isFile(path); });
    return found == tries.end() ? fs::path() : found->lexically_normal();
}

inline void addSplitPath(YoloConfig& config, const std::string& key, const std::string& base,
                         const std::string& written) {
    if (!isOneOf(key, {"train", "val", "valid", "validation", "test"}) || written.empty()) return;
    const SplitIndex split = splitNamedIn(key).value_or(trainSplit);
    if (fs::path path = locateFromConfig(config.file, base, written); path.empty()) {
        config.missing[split].push_back(written);
    } else {
        config.splits[split].push_back(std::move(path));
    }
}

inline void takeNamesFrom(YoloConfig& config, const std::string& written) {
    config.namesFile = locateFromConfig(config.file, "", written);
    if (isFile(config.namesFile)) config.names = readNamesFile(config.namesFile).names;
}

inline void readYamlNames(const YAML::Node& names, YoloConfig& config) {
    if (names.IsScalar()) return takeNamesFrom(config, names.Scalar());
    config.namesFile = config.file;
    std::size_t position = 0;
    for (const auto& item : names) {
        const YAML::Node name = names.IsMap() ? item.second : static_cast<const YAML::Node&>(item);
        const double number =
            names.IsMap() ? numberOf(item.first.Scalar()).value_or(-1) : static_cast<double>(position++);
        if (number < 0 || number > 1e9 || name.IsMap() || name.IsSequence()) {
            fail(textOf(config.file), ": line ", name.Mark().line + 1,
                 ": the names must be a list, or have the classes' numbers as keys; write 'names: [cat, "
                 "dog]'");
        }
        if (!trimmed(name.Scalar()).empty())
            config.names[static_cast<std::size_t>(number)] = trimmed(name.Scalar());
    }
}

inline void readYaml(const std::string& text, YoloConfig& config) {
    try {
        const YAML::Node root = YAML::Load(text);
        if (!root.IsMap()) return;
        // Of two equal keys the last counts, as it does in Python.
        std::map<std::string, YAML::Node> fields;
        for (const auto& field : root) fields[field.first.Scalar()].reset(field.second);
        const std::string base = fields["path"].Scalar();
        for (const auto& [key, value] : fields) {
            addSplitPath(config, key, base, value.Scalar());
            if (key == "names") readYamlNames(value, config);
            if (!value.IsSequence()) continue;
            for (const YAML::Node& path : value) addSplitPath(config, key, base, path.Scalar());
        }
        config.hasKeyPoints = fields.contains("kpt_shape");
    } catch (const YAML::Exception& error) {
        fail(textOf(config.file), ": line ", error.mark.line + 1, ": the YAML is malformed (", error.msg,
             "); repair it");
    }
}

/// None if the file is about something else.
inline std::optional<YoloConfig> readYoloConfig(const fs::path& file) {
    YoloConfig config{file};
    if (extensionOf(file) == ".data") {
        const std::string text = decodeText(readStart(file, 4096)).value_or("");
        for (const Line& line : linesOf(text)) {
            const std::size_t equals = line.text.find('=');
            if (equals == line.text.npos) continue;
            const std::string key(trimmed(line.text.substr(0, equals)));
            const std::string value(trimmed(line.text.substr(equals + 1)));
            if (key == "names") takeNamesFrom(config, value);
            addSplitPath(config, key, "", value);
        }
    } else {
        // The parser knows no lone CR, so each line is given a plain end.
        std::string text = textIn(file, readFile(file, maxConfigBytes));
        if (text.find('\n') == text.npos) std::ranges::replace(text, '\r', '\n');
        readYaml(text, config);
    }
    if (config.names.empty() && !config.hasSplits() && config.missing[trainSplit].empty()) return {};
    return config;
}

/// Those that lie in a folder. If one has the usual name, it alone counts, and so do its faults.
inline std::vector<YoloConfig> yoloConfigsIn(const fs::path& folder) {
    std::vector<YoloConfig> configs;
    for (const fs::path& file :
         childrenOf(folder, [](const fs::path& one) { return mayBeYoloConfig(one) && isFile(one); })) {
        const bool isUsual = isOneOf(lowerCase(textOf(file.filename())), {"data.yaml", "data.yml"});
        try {
            std::optional<YoloConfig> config = readYoloConfig(file);
            if (config && isUsual) return {std::move(*config)};
            if (config) configs.push_back(std::move(*config));
        } catch (const Error&) {
            if (isUsual) throw;
        }
    }
    return configs;
}

}  // namespace haarvest::io::detail
