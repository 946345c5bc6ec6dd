#include "search.hpp"

#include <haarvest/core/worker_pool.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/io/frame_reader.hpp>
#include <haarvest/io/image_file.hpp>
#include <new>
#include <stdexcept>
#include <utility>

namespace cli {
namespace {

/// A picture in grey or in colour.
struct Picture {
    haarvest::GrayImage gray{};
    haarvest::Image color{};

    operator haarvest::ImageView() const {
        return color.size().empty() ? haarvest::ImageView(gray) : color.view();
    }
};

Picture pictureFor(const haarvest::Detector& detector, const std::string& file,
                   const haarvest::DetectOptions& options) {
    if (detector.seesOnlyGray()) return {.gray = haarvest::io::readImage(file, {options.openCv})};
    return {.color = haarvest::io::readColorImage(file)};
}

}  // namespace

void searchFiles(const haarvest::AnyModel& model, std::span<const std::string> files,
                 haarvest::DetectOptions options,
                 const std::function<void(std::size_t, SearchResult)>& done) {
    const haarvest::Detector detector(model);
    // Bad options are refused once, and not for each picture.
    static_cast<void>(detector.detect({}, options));
    haarvest::WorkerPool workers(options.threads);
    // A thread for each picture also runs the decoder in parallel, but only pays with enough pictures.
    const bool perPicture = files.size() >= 4 * workers.concurrency();
    options.threads = perPicture ? haarvest::Threads(1) : haarvest::Threads(workers);
    std::vector<haarvest::Detector::Workspace> workspaces(workers.concurrency());
    const auto search = [&](std::size_t index, std::size_t worker) {
        SearchResult result;
        try {
            const Picture picture = pictureFor(detector, files[index], options);
            result.size = haarvest::ImageView(picture).size();
            result.found = detector.detectLabeled(picture, options, workspaces[worker]);
        } catch (const haarvest::Error& error) {
            result.error = error.what();
        } catch (const std::invalid_argument& pastLimit) {
            result.error = files[index] + ": " + pastLimit.what();
        } catch (const std::bad_alloc&) {
            result.error = files[index] + ": there is not enough memory for this picture";
        }
        done(index, std::move(result));
    };
    if (perPicture) {
        workers.forEach(files.size(), search);
    } else {
        for (std::size_t index = 0; index < files.size(); ++index) search(index, 0);
    }
}

std::function<bool(const haarvest::Detection&)> defaultChoice(const haarvest::AnyModel& model,
                                                              const haarvest::DetectOptions& options) {
    return [detector = haarvest::Detector(model), options](const haarvest::Detection& found) {
        return detector.keeps(found, options);
    };
}

haarvest::ScanStatistics surveyFiles(const haarvest::AnyModel& model, std::span<const std::string> files,
                                     const haarvest::DetectOptions& options) {
    const haarvest::Detector detector(model);
    std::vector<haarvest::ScanStatistics> parts(files.size());
    haarvest::WorkerPool(options.threads).forEach(files.size(), [&](std::size_t index, std::size_t) {
        parts[index] = detector.statistics(pictureFor(detector, files[index], options), options);
    });
    haarvest::ScanStatistics total;
    for (const haarvest::ScanStatistics& part : parts) total += part;
    return total;
}

void searchFrames(const haarvest::AnyModel& model, haarvest::io::FrameReader& frames,
                  const haarvest::DetectOptions& options,
                  const std::function<void(std::size_t, std::span<const haarvest::LabeledDetection>)>& done) {
    const haarvest::Detector detector(model);
    haarvest::Detector::Workspace workspace;
    for (std::size_t index = 0; frames.next(); ++index)
        done(index, detector.detectLabeled(detector.seesOnlyGray() ? haarvest::ImageView(frames.gray())
                                                                   : haarvest::ImageView(frames.color()),
                                           options, workspace));
}

}  // namespace cli
