#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <haarvest/io/datasets/dataset.hpp>
#include <haarvest/io/datasets/image_finder.hpp>
#include <haarvest/io/detail/text.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace haarvest::io::detail {

/// A picture's name, and the count and boxes that follow it in an info list.
struct Record {
    std::string name;
    std::size_t line = 0;
    std::vector<std::string_view> fields{};

    [[nodiscard]] double fieldsExpected() const {
        return fields.empty() ? 1 : 1 + 4 * numberOf(fields[0]).value_or(0);
    }
};

/// Spreadsheets put commas or semicolons between the fields.
inline constexpr std::string_view fieldSeparators = " \t,;";

/// Whether `text` is empty, or separators and then a number.
inline bool isFields(std::string_view text) {
    if (!text.empty() && fieldSeparators.find(text[0]) == text.npos) return false;
    const std::string_view word = takeWord(text, fieldSeparators);
    return word.empty() || word[0] == '#' || numberOf(word).has_value();
}

/// The length of an unquoted name, which may hold spaces and digits, at the start of a line.
inline std::size_t nameLength(std::string_view line) {
    std::size_t afterExtension = 0;
    for (std::string_view rest = line; !rest.empty();) {
        if (!hasImageExtension(takeWord(rest, fieldSeparators))) continue;
        afterExtension = line.size() - rest.size();
        if (isFields(rest)) break;
    }
    // Fields that are malformed are reported later, but "a.jpg copy.txt" is one name.
    const std::string_view after = line.substr(afterExtension);
    if (afterExtension > 0 && (isFields(after) || after.find_first_of("0123456789") != line.npos)) {
        return afterExtension;
    }
    // Without an extension to go by, the name ends before a count that fits the numbers after it.
    std::size_t end = line.size();
    for (double numbers = 0;; ++numbers) {
        const std::size_t blank = line.substr(0, end).find_last_of(blanks);
        const auto value =
            blank == line.npos ? std::nullopt : numberOf(line.substr(blank + 1, end - blank - 1));
        if (!value) return numbers > 4 ? end : line.size();
        end = trimmed(line.substr(0, blank)).size();
        if (4 * *value == numbers &&
            (numbers > 0 || !numberOf(line.substr(line.find_last_of(blanks, end - 1) + 1, 1)))) {
            return end;
        }
    }
}

/// Takes a name, with or without quotes, off the start of `line`.
inline std::string takeName(std::string_view& line) {
    if (const char quote = line[0]; quote == '"' || quote == '\'') {
        const std::string_view start = line.substr(0, longestPath);
        for (std::size_t close = start.find(quote, 1); close != line.npos;
             close = start.find(quote, close + 1)) {
            if (!isFields(line.substr(close + 1))) continue;
            std::string name;
            for (std::size_t at = 1; at < close; ++at) {
                name += line[at];
                if (line[at] == quote && line[at + 1] == quote) ++at;
            }
            line.remove_prefix(close + 1);
            return name;
        }
    }
    const std::string_view name = line.substr(0, nameLength(line));
    line.remove_prefix(name.size());
    return std::string(name);
}

/// As in OpenCV, a record may continue on the next line, and a line may hold several.
inline std::vector<Record> recordsOf(const std::vector<Line>& lines) {
    std::vector<Record> records;
    const auto isOpen = [&] {
        return static_cast<double>(records.back().fields.size()) < records.back().fieldsExpected();
    };
    for (const Line& line : lines) {
        std::string_view rest = trimmed(line.text, fieldSeparators);
        std::string_view probe = rest;
        bool continues = !records.empty() && isOpen() && hasImageExtension(records.back().name);
        while (continues && !probe.empty()) continues = numberOf(takeWord(probe)).has_value();
        while (!rest.empty()) {
            if (!std::exchange(continues, false)) records.push_back({takeName(rest), line.number});
            const std::string_view separators = trimmed(rest).starts_with(',') ? fieldSeparators : " \t;";
            for (rest = trimmed(rest, separators); !rest.empty(); rest = trimmed(rest, separators)) {
                probe = rest;
                const std::string_view word = takeWord(probe, separators);
                if (word[0] == '#') {
                    probe = {};
                } else if (!isOpen() && !numberOf(word)) {
                    break;
                } else {
                    records.back().fields.push_back(word);
                }
                rest = probe;
            }
        }
    }
    return records;
}

/// Whether a line comes from `ls -l`, or from `dir` in PowerShell or the command prompt.
inline bool isDirectoryListing(std::string_view line) {
    const std::string_view first = takeWord(line);
    const auto madeOf = [&](std::string_view letters) {
        return first.find_first_not_of(letters) == first.npos;
    };
    const bool modes =
        (first.size() >= 10 && madeOf("-dlrwxsStT.+@")) || (first.size() == 6 && madeOf("-darhsl"));
    return (modes && first.find('-') != first.npos && !line.empty()) ||
           (first == "Directory" && line.starts_with(" of "));
}

/// "1.234" and "1,234" are each a thousand in one country and a fraction in another.
inline bool isAmbiguous(std::string_view number) {
    const std::size_t mark = number.find_first_of(".,");
    return mark >= 1 && mark <= 2 && number.size() == mark + 4 && number[0] != '0';
}

/// The boxes of a record, or none after a complaint.
inline std::vector<MarkedBox> boxesOf(const Record& record, Dataset& dataset) {
    const Place place{0, record.line};
    constexpr std::string_view form = "write 'name count' and then 'x y width height' for each box";
    std::vector<double> numbers;
    for (const std::string_view field : record.fields) {
        const std::optional<double> number = numberOf(field);
        if (!number) {
            dataset.complain(place, inQuotes(field), " is not a number; ", form);
            return {};
        }
        if (isAmbiguous(field)) {
            dataset.complain(place, inQuotes(field), " may be a fraction or thousands; write whole numbers");
            return {};
        }
        numbers.push_back(*number);
    }
    if (numbers.empty()) {
        dataset.complain(place, inQuotes(record.name), " has no count, unlike other lines; ", form);
        return {};
    }
    const std::size_t given = numbers.size() - 1;
    if (4 * numbers[0] != static_cast<double>(given) || given % 4 != 0) {
        dataset.complain(place, "the count is ", record.fields[0], ", but the line has ",
                         given % 4 == 0 ? counted(given / 4, "box") : counted(given, "more number"), "; ",
                         form);
        return {};
    }
    std::vector<MarkedBox> boxes;
    for (std::size_t at = 1; at < numbers.size(); at += 4) {
        const double* box = &numbers[at];
        boxes.push_back({box[0], box[1], box[0] + box[2], box[1] + box[3], place});
    }
    return boxes;
}

/// Reads a list of pictures, which is an info list if its names are followed by numbers.
inline void readList(const fs::path& path, std::string_view text, Dataset& dataset) {
    const std::vector<Line> lines = linesOf(text);
    dataset.kind = InputKind::imageList;
    for (const Line& line : lines) {
        if (!isDirectoryListing(line.text)) continue;
        dataset.complain({0, line.number},
                         "this is a directory listing, the output of 'ls -l' or 'dir', not a ",
                         "list of names; make it with plain 'ls' or 'dir /b', or give the folder itself");
        return;
    }
    const std::vector<Record> records = recordsOf(lines);
    if (std::ranges::any_of(records, [](const Record& record) { return !record.fields.empty(); })) {
        dataset.kind = InputKind::infoList;
    }
    std::vector<Entry> entries;
    for (const Record& record : records) {
        std::string name = withSlashes(record.name);
        if (isStray(pathOf(name))) continue;
        Entry& entry = entries.emplace_back(Entry{std::move(name), {}, {0, record.line}});
        if (dataset.hasBoxes()) entry.boxes = boxesOf(record, dataset);
    }
    addNamed(std::move(entries), {path.parent_path()}, dataset);
}

}  // namespace haarvest::io::detail
