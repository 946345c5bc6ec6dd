#include "search.hpp"

#include <haarvest/core/detail/workers.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/io/image_file.hpp>
#include <new>
#include <stdexcept>
#include <utility>

#include "console.hpp"

namespace cli {

haarvest::DetectOptions detectOptionsOf(const SearchChoice& choice) {
    haarvest::DetectOptions options = choice.options;
    options.threads = choice.threads;
    if (!choice.minSize.empty()) options.minSize = parseSize(choice.minSize, "--min-size");
    if (!choice.maxSize.empty()) options.maxSize = parseSize(choice.maxSize, "--max-size");
    if (const std::vector<int>& r = choice.region; !r.empty()) {
        haarvest::detail::require(r.size() == 4 && r[2] > 0 && r[3] > 0,
                                  "--region takes X,Y,WIDTH,HEIGHT, such as 100,0,320,240");
        options.region = {r[0], r[1], r[2], r[3]};
    }
    haarvest::detail::checkOptions(options);
    return options;
}

void searchFiles(const haarvest::io::AnyCascade& model, std::span<const std::string> files,
                 haarvest::DetectOptions options,
                 const std::function<void(std::size_t, SearchResult)>& done) {
    const haarvest::Detector detector(model);
    haarvest::detail::Workers workers(options.threads);
    // A thread for each picture also runs the decoder in parallel, but only pays with enough pictures.
    const bool perPicture = files.size() >= 4 * workers.concurrency();
    options.threads = perPicture ? haarvest::Threads(1) : haarvest::Threads(workers);
    std::vector<haarvest::Detector::Workspace> workspaces(workers.concurrency());
    const auto search = [&](std::size_t index, std::size_t worker) {
        SearchResult result;
        try {
            result.found =
                detector.detect(haarvest::io::readImage(files[index]), options, workspaces[worker]);
        } catch (const haarvest::Error& error) {
            result.error = error.what();
        } catch (const std::invalid_argument& tooManyScales) {
            result.error = files[index] + ": " + tooManyScales.what();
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

haarvest::ScanStatistics surveyFiles(const haarvest::io::AnyCascade& model,
                                     std::span<const std::string> files,
                                     const haarvest::DetectOptions& options) {
    const haarvest::Detector detector(model);
    std::vector<haarvest::ScanStatistics> parts(files.size());
    haarvest::detail::Workers(options.threads).forEach(files.size(), [&](std::size_t index, std::size_t) {
        parts[index] = detector.statistics(haarvest::io::readImage(files[index]), options);
    });
    haarvest::ScanStatistics total;
    for (const haarvest::ScanStatistics& part : parts) total += part;
    return total;
}

}  // namespace cli
