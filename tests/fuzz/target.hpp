#pragma once

// A fuzz target is one file that defines `accepts`. libfuzzer.cpp or replay.cpp drives it.

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <support/temp_dir.hpp>
#include <vector>

namespace fuzz {

/// Whether `bytes` were read without a complaint. It throws or crashes only on finding a fault.
bool accepts(const std::string& bytes);

inline void expect(bool holds, const char* property) {
    if (!holds) throw std::logic_error(std::string("it is not true that ") + property);
}

/// The files of one input, which last as long as this object. A line "=== NAME" begins each.
class Unpacked {
public:
    static constexpr std::string_view mark = "=== ";

    /// Writes into `folder`, within `scratch`, those files whose names are allowed.
    Unpacked(std::string_view bytes, const support::TempDir& scratch, const std::filesystem::path& folder,
             std::initializer_list<std::string_view> allowed) {
        while (bytes.starts_with(mark) && bytes.find('\n') != bytes.npos) {
            const std::string_view name = bytes.substr(mark.size(), bytes.find('\n') - mark.size());
            bytes.remove_prefix(mark.size() + name.size() + 1);
            const std::string_view content = bytes.substr(0, bytes.find(mark));
            bytes.remove_prefix(content.size());
            if (std::ranges::count(allowed, name) > 0) files.push_back(scratch.write(folder / name, content));
        }
    }
    Unpacked(const Unpacked&) = delete;
    Unpacked& operator=(const Unpacked&) = delete;
    ~Unpacked() {
        std::error_code ignored;
        for (const std::filesystem::path& file : files) std::filesystem::remove(file, ignored);
    }

    std::vector<std::filesystem::path> files;
};

}  // namespace fuzz
