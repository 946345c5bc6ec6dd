#pragma once

#include <cstddef>
#include <filesystem>
#include <haarvest/io/coco_file.hpp>
#include <haarvest/io/detail/text.hpp>
#include <haarvest/io/positives.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

namespace haarvest::io {
namespace detail {

/// The "name": [...] of a COCO file, with an item on each line.
class CocoList {
public:
    /// Numbers the items from 1.
    std::size_t add(const nlohmann::ordered_json& fields) {
        nlohmann::ordered_json item = {{"id", ++count_}};
        item.update(fields);
        text_ += (count_ == 1 ? "\n" : ",\n") + item.dump();
        return count_;
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    std::size_t count_ = 0;
};

inline std::string checkedUtf8(const std::string& name) {
    if (!utf8::is_valid(name.begin(), name.end()))
        fail(inQuotes(name), " is not UTF-8, so JSON cannot hold it; rename it");
    return name;
}

}  // namespace detail

HAARVEST_DECL std::string cocoText(std::span<const Scene> scenes, const CocoOptions& options) {
    namespace fs = std::filesystem;
    using Json = nlohmann::ordered_json;
    detail::CocoList images;
    detail::CocoList annotations;
    detail::CocoList categories;
    std::map<std::string, std::size_t> ids;
    const auto idOf = [&](const std::string& label) {
        const auto [known, isNew] = ids.try_emplace(label.empty() ? "object" : label);
        if (isNew)
            known->second =
                categories.add({{"name", detail::checkedUtf8(known->first)}, {"supercategory", ""}});
        return known->second;
    };
    for (const std::string& name : options.classes) idOf(name);
    for (const Scene& scene : scenes) {
        for (const std::size_t count : {scene.labels.size(), scene.scores.size()}) {
            haarvest::detail::require(count == 0 || count == scene.boxes.size(), detail::textOf(scene.file),
                                      " has ", scene.boxes.size(), " boxes but ", count, " labels or scores");
        }
        for (std::size_t at = 0; at < scene.boxes.size(); ++at)
            idOf(scene.labels.empty() ? "" : scene.labels[at]);
    }
    for (const Scene& scene : scenes) {
        // The picture itself may be a link, whose name is to stay.
        const fs::path name = options.folder.empty() ? scene.file
                                                     : fs::proximate(fs::absolute(scene.file).parent_path(),
                                                                     fs::absolute(options.folder)) /
                                                           scene.file.filename();
        const std::size_t image =
            images.add({{"file_name", detail::checkedUtf8(detail::textOf(name.lexically_normal()))},
                        {"width", scene.size.width},
                        {"height", scene.size.height}});
        const auto fieldsOf = [&](Rect box, std::size_t category, int crowd) {
            return Json{{"image_id", image},
                        {"category_id", category},
                        {"bbox", {box.x, box.y, box.width, box.height}},
                        {"area", box.area()},
                        {"segmentation", Json::array()},
                        {"iscrowd", crowd}};
        };
        for (std::size_t at = 0; at < scene.boxes.size(); ++at) {
            Json fields = fieldsOf(scene.boxes[at], idOf(scene.labels.empty() ? "" : scene.labels[at]), 0);
            if (!scene.scores.empty()) fields["score"] = scene.scores[at];
            annotations.add(fields);
        }
        for (const Rect box : scene.ignored) annotations.add(fieldsOf(box, ids.empty() ? idOf("") : 1, 1));
    }
    return detail::concat("{\"info\":{},\"licenses\":[],\n\"categories\":[", categories.text(),
                          "],\n\"images\":[", images.text(), "],\n\"annotations\":[", annotations.text(),
                          "]}\n");
}

HAARVEST_DECL void writeCoco(const std::filesystem::path& path, std::span<const Scene> scenes,
                             CocoOptions options) {
    if (options.folder.empty()) options.folder = path.parent_path() / ".";
    detail::writeFileAtomically(path, io::cocoText(scenes, options));
}

}  // namespace haarvest::io
