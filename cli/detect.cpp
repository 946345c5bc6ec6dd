#include "detect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <haarvest/io/image_file.hpp>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "console.hpp"
#include "detection_output.hpp"
#include "models.hpp"
#include "search.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
namespace io = haarvest::io;

struct Pictures {
    std::vector<std::string> files;
    std::vector<fs::path> shortNames;  ///< within the folder that was given, or without any folder
    bool complete = true;              ///< false if a folder gave an error
};

fs::path resolved(const fs::path& path) {
    std::error_code unknown;
    return fs::weakly_canonical(fs::absolute(path), unknown);
}

void addFolder(const fs::path& folder, const std::string& drawFolder, Pictures& pictures) {
    // What an earlier run drew into a folder inside this one is not input.
    const fs::path drawn =
        drawFolder.empty() ? "" : resolved(drawFolder).lexically_relative(resolved(folder));
    const std::size_t before = pictures.files.size();
    for (const fs::path& file : io::listImages(folder)) {
        fs::path name = file.lexically_relative(folder);
        if (!drawn.empty() && std::ranges::mismatch(drawn, name).in1 == drawn.end()) continue;
        pictures.files.push_back(file.string());
        pictures.shortNames.push_back(std::move(name));
    }
    if (pictures.files.size() == before)
        haarvest::detail::fail(folder.string(), ": the folder holds no pictures");
}

Pictures listPictures(const DetectCommand& command) {
    Pictures pictures;
    for (const std::string& path : command.images) {
        std::error_code unknown;
        if (!fs::is_directory(path, unknown)) {
            pictures.files.push_back(path);
            pictures.shortNames.push_back(fs::path(path).filename());
            continue;
        }
        try {
            addFolder(path, command.drawFolder, pictures);
        } catch (const haarvest::Error& error) {
            reportError(error.what());
            pictures.complete = false;
        }
    }
    return pictures;
}

/// Where each picture is drawn. A name that is taken gets a number, and no input is ever replaced.
std::vector<fs::path> planDrawings(const Pictures& pictures, const fs::path& folder) {
    std::set<fs::path> inputs;
    for (const std::string& file : pictures.files) inputs.insert(resolved(file));
    std::map<fs::path, int> uses;
    std::vector<fs::path> targets;
    for (fs::path name : pictures.shortNames) {
        const std::string extension = io::detail::extensionOf(name);
        if (extension != ".jpg" && extension != ".jpeg" && extension != ".png")
            name.replace_extension(".png");
        fs::path target = folder / name;
        for (int& count = ++uses[target]; count > 1; ++count) {
            target.replace_filename(
                fmt::format("{}-{}{}", name.stem().string(), count, name.extension().string()));
            if (uses.emplace(target, 1).second) break;
        }
        haarvest::detail::require(!inputs.contains(resolved(target)), target.string(),
                                  ": --draw would replace this picture; give another folder");
        targets.push_back(std::move(target));
    }
    io::detail::makeFolder(folder);
    return targets;
}

void draw(const std::string& file, std::span<const haarvest::Detection> found, const fs::path& target) {
    io::detail::makeFolder(target.parent_path());
    io::writeImage(target, io::readColorImage(file), found);
}

/// Shows the pictures' outcomes in their order, each as soon as those before it are shown.
class OrderedReport {
public:
    explicit OrderedReport(std::string heading) : heading_(std::move(heading)) {}

    void add(std::size_t index, std::string lines, std::string error) {
        const std::lock_guard lock(mutex_);
        waiting_[index] = {std::move(lines), std::move(error)};
        while (const auto due = waiting_.extract(next_)) {
            const auto& [dueLines, dueError] = due.mapped();
            ++next_;
            if (!dueLines.empty() || dueError.empty()) print(std::exchange(heading_, {}) + dueLines);
            if (!dueError.empty()) reportError(dueError);
            failed_ = failed_ || !dueError.empty();
        }
    }

    [[nodiscard]] bool failed() const { return failed_; }

private:
    std::mutex mutex_;
    std::string heading_;
    std::map<std::size_t, std::pair<std::string, std::string>> waiting_;
    std::size_t next_ = 0;
    bool failed_ = false;
};

}  // namespace

void runDetect(const DetectCommand& command) {
    const io::AnyCascade model = loadModel(command.model);
    const Pictures pictures = listPictures(command);
    const std::vector<fs::path> drawings =
        command.drawFolder.empty() ? std::vector<fs::path>() : planDrawings(pictures, command.drawFolder);
    const DetectionOutput output(command.format, pictures.files,
                                 std::visit([](const auto& typed) { return typed.label; }, model));
    OrderedReport report(output.heading());
    searchFiles(model, pictures.files, command.search, [&](std::size_t index, SearchResult result) {
        std::string lines;
        try {
            if (result.error.empty()) lines = output.linesFor(pictures.files[index], result.found);
            if (result.error.empty() && !drawings.empty())
                draw(pictures.files[index], result.found, drawings[index]);
        } catch (const haarvest::Error& error) {
            result.error = error.what();
        }
        report.add(index, std::move(lines), std::move(result.error));
    });
    if (report.failed() || !pictures.complete) throw AlreadyReported{};
}

}  // namespace cli
