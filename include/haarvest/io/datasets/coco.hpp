#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/core/detail/float_bits.hpp>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/image_finder.hpp>
#include <haarvest/io/detail/text.hpp>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

[[noreturn]] inline void failInJson(const fs::path& path, std::string_view text, std::size_t offset,
                                    const nlohmann::json::exception& error) {
    std::string_view cause = error.what();
    if (const std::size_t dash = cause.find(" - "); dash != cause.npos) cause.remove_prefix(dash + 3);
    fail(textOf(path), ": line ", LineCounter(text).lineAt(offset - 1), ": the JSON is ",
         offset > text.size() ? "cut short" : concat("malformed (", cause.substr(0, 120), ")"),
         "; repair it or export it again, in UTF-8");
}

/// One member of a COCO file's `images`, `annotations` or `categories`. Ids are kept as text.
struct CocoItem {
    std::size_t line = 0;
    std::string id{};
    std::string name{};
    std::string image{};
    std::string category{};
    Size size{};
    std::vector<double> box{};
    bool ignored = false;
};

/// Collects the items while the file is parsed, so that outlines, which are most of it, are never stored.
class CocoParser final : public nlohmann::json_sax<nlohmann::json> {
public:
    std::unordered_map<std::string, std::vector<CocoItem>> sections;

    CocoParser(const fs::path& path, std::string_view text) : path_(path), text_(text), lines_(text) {
        nlohmann::json::sax_parse(Cursor{text.begin(), &reached_}, Cursor{text.end(), &reached_}, this,
                                  nlohmann::json::input_format_t::json, true, true);
    }

    bool null() override { return true; }
    bool boolean(bool value) override { return take(value ? "1" : "0"); }
    bool number_integer(number_integer_t value) override {
        return !isWanted() || take(std::to_string(value));
    }
    bool number_unsigned(number_unsigned_t value) override {
        return !isWanted() || take(std::to_string(value));
    }
    bool number_float(number_float_t, const string_t& text) override {
        // The parser puts the C locale's decimal mark in `text`. 7.0 is the id 7.
        const bool whole = text.ends_with(".0") || text.ends_with(",0");
        return !isWanted() || take(whole ? text.substr(0, text.size() - 2) : text);
    }
    bool string(string_t& value) override { return take(value); }
    bool binary(binary_t&) override { return true; }

    bool key(string_t& name) override {
        if (depth_ == 1) {
            const bool known = name == "images" || name == "annotations" || name == "categories";
            section_ = known ? &sections[name] : nullptr;
        }
        if (depth_ == 3) field_ = name;
        return true;
    }

    bool start_object(std::size_t) override {
        if (++depth_ == 3 && section_ != nullptr)
            item_ = &section_->emplace_back(CocoItem{lines_.lineAt(reached_)});
        return true;
    }
    bool end_object() override {
        if (depth_-- == 3) item_ = nullptr;
        return true;
    }
    bool start_array(std::size_t) override { return ++depth_ > 0; }
    bool end_array() override { return depth_-- > 0; }

    bool parse_error(std::size_t offset, const std::string&,
                     const nlohmann::json::exception& error) override {
        failInJson(path_, text_, offset, error);
    }

private:
    /// An iterator that counts its steps, as the parser does not tell how far it has come.
    struct Cursor {
        using iterator_category = std::input_iterator_tag;
        using value_type = char;
        using difference_type = std::ptrdiff_t;
        using pointer = const char*;
        using reference = const char&;

        std::string_view::const_iterator at;
        std::size_t* steps;

        reference operator*() const { return *at; }
        Cursor& operator++() {
            ++at;
            ++*steps;
            return *this;
        }
        bool operator==(const Cursor&) const = default;
    };

    [[nodiscard]] bool isWanted() const {
        return item_ != nullptr && (depth_ == 3 || (depth_ == 4 && field_ == "bbox"));
    }

    bool take(const std::string& value) {
        if (!isWanted()) return true;
        const auto side = [&] { return static_cast<int>(std::clamp(numberOf(value).value_or(0), 0.0, 1e9)); };
        const std::string_view field = field_;
        if (field == "bbox") item_->box.push_back(numberOf(value).value_or(std::nan("")));
        if (field == "id") item_->id = value;
        if (field == "file_name" || field == "name") item_->name = value;
        if (field == "image_id") item_->image = value;
        if (field == "category_id") item_->category = value;
        if (field == "width") item_->size.width = side();
        if (field == "height") item_->size.height = side();
        if ((field == "iscrowd" || field == "ignore") && side() != 0) item_->ignored = true;
        return true;
    }

    fs::path path_;
    std::string_view text_;
    LineCounter lines_;
    std::size_t reached_ = 0;
    std::ptrdiff_t depth_ = 0;
    std::vector<CocoItem>* section_ = nullptr;
    CocoItem* item_ = nullptr;
    std::string field_;
};

inline void readCoco(const fs::path& path, std::string_view text, Dataset& dataset) {
    dataset.kind = InputKind::coco;
    CocoParser parser(path, text);
    if (!parser.sections.contains("images")) {
        fail(textOf(path),
             ": is JSON without a list of \"images\", so it is not a COCO file, nor is it LabelMe or "
             "CreateML; ",
             "export the labels as COCO, Pascal VOC or YOLO");
    }
    std::unordered_map<std::string, std::string> names;
    for (const CocoItem& category : parser.sections["categories"]) {
        if (!trimmed(category.name).empty()) names[category.id] = trimmed(category.name);
    }
    dataset.classNames.insert(names.begin(), names.end());

    std::vector<Entry> entries;
    std::unordered_map<std::string, std::size_t> indices;
    for (const CocoItem& image : parser.sections["images"]) {
        const Place place{0, image.line};
        if (image.name.empty() || image.id.empty()) {
            dataset.complain(place, "the image ", inQuotes(image.id + image.name),
                             " needs an id and a file_name");
            continue;
        }
        entries.push_back({withSlashes(image.name), {}, place, image.size});
        if (entries[indices.try_emplace(image.id, entries.size() - 1).first->second].name !=
            entries.back().name) {
            dataset.complain(place, "two images have the id ", inQuotes(image.id), "; give each its own");
        }
    }
    for (const CocoItem& item : parser.sections["annotations"]) {
        const Place place{0, item.line};
        const auto image = indices.find(item.image);
        const std::vector<double>& box = item.box;
        if (image == indices.end()) {
            dataset.complain(place, "annotation ", inQuotes(item.id), " has the image_id ",
                             inQuotes(item.image),
                             ", which is not among the images; add the image or remove the annotation");
        } else if (box.size() != 4 || haarvest::detail::isNaN(box[0] + box[1] + box[2] + box[3])) {
            dataset.complain(place, "annotation ", inQuotes(item.id),
                             " has no bbox of four numbers; write [x, y, width, height]");
        } else {
            const std::string& label = names.try_emplace(item.category, item.category).first->second;
            entries[image->second].boxes.push_back(
                {box[0], box[1], box[0] + box[2], box[1] + box[3], place, label, item.ignored});
        }
    }
    addNamed(std::move(entries), homesOfSet(path), dataset);
}

}  // namespace haarvest::io::detail
