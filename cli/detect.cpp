#include "detect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <haarvest/io/frame_reader.hpp>
#include <haarvest/io/output_files.hpp>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "console.hpp"
#include "detect_coco.hpp"
#include "detect_inputs.hpp"
#include "detection_output.hpp"
#include "models.hpp"
#include "outputs.hpp"
#include "search.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
namespace io = haarvest::io;
using Found = std::span<const haarvest::LabeledDetection>;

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

    /// The index that is due.
    [[nodiscard]] std::size_t next() const { return next_; }
    [[nodiscard]] bool failed() const { return failed_; }

private:
    std::mutex mutex_;
    std::string heading_;
    std::map<std::size_t, std::pair<std::string, std::string>> waiting_;
    std::size_t next_ = 0;
    bool failed_ = false;
};

std::vector<std::string> filesOf(std::span<const DetectInput> inputs) {
    std::vector<std::string> files;
    files.reserve(inputs.size());
    for (const DetectInput& input : inputs) files.push_back(input.file);
    return files;
}

/// The names that a table must have room for.
std::vector<std::string> namesOf(std::span<const DetectInput> inputs) {
    std::vector<std::string> names = filesOf(inputs);
    for (const DetectInput& input : inputs) {
        if (input.isStream) names.push_back(frameName(input.file, 99'999));
    }
    return names;
}

struct DetectJob {
    const DetectCommand& command;
    const haarvest::AnyModel& model;
    DetectionOutput output;
    std::optional<CocoOutput> coco{};
    OrderedReport report{output.heading()};

    void draw(const fs::path& target, haarvest::ImageView picture, Found found) const {
        io::makeFolder(target.parent_path());
        io::writeImage(target, picture, output.captionsOf(found));
    }

    void searchPictures(std::span<const DetectInput> pictures) {
        const std::size_t first = report.next();
        searchFiles(model, filesOf(pictures), command.search, [&](std::size_t index, SearchResult result) {
            const DetectInput& picture = pictures[index];
            std::string lines;
            try {
                if (result.error.empty() && coco) coco->add(first + index, picture.file, result);
                if (result.error.empty() && !coco) lines = output.linesFor(picture.file, result.found);
                if (result.error.empty() && !picture.drawing.empty())
                    draw(picture.drawing, io::readColorImage(picture.file), result.found);
            } catch (const haarvest::Error& error) {
                result.error = error.what();
            }
            report.add(first + index, std::move(lines), std::move(result.error));
        });
    }

    void searchStream(const DetectInput& stream) {
        try {
            io::FrameReader frames(stream.file, {.openCv = command.search.openCv});
            searchFrames(model, frames, command.search, [&](std::size_t index, Found found) {
                const auto frame = frames.isVideo() ? std::optional(index) : std::nullopt;
                report.add(report.next(), output.linesFor(stream.file, found, frame), {});
                if (stream.drawing.empty()) return;
                fs::path target = stream.drawing;
                if (frame)
                    target.replace_filename(fmt::format("{}-{:06}.png", target.stem().string(), index));
                addOutput(target);
                draw(target, frames.color(), found);
            });
        } catch (const haarvest::Error& error) {
            report.add(report.next(), {}, error.what());
        }
    }
};

}  // namespace

void runDetect(const DetectCommand& command) {
    const haarvest::AnyModel model = loadModel(command.model);
    const DetectInputs inputs = inputsOf(command);
    DetectJob job{command, model,
                  DetectionOutput(command.format, namesOf(inputs.all), haarvest::labelsOf(model))};
    if (command.format == "coco") job.coco.emplace(command, inputs.all, haarvest::labelsOf(model));
    for (auto next = inputs.all.begin(); next != inputs.all.end();) {
        const auto stream = std::ranges::find_if(next, inputs.all.end(), &DetectInput::isStream);
        if (stream == next) {
            job.searchStream(*next++);
        } else {
            job.searchPictures({std::exchange(next, stream), stream});
        }
    }
    if (job.coco) job.coco->finish();
    if (job.report.failed() || !inputs.complete) throw AlreadyReported{};
}

}  // namespace cli
