#include "stage_display.hpp"

#include <fmt/format.h>

#include <sstream>
#include <string>

namespace cli {

void StageDisplay::show(const haarvest::TrainProgress& progress) {
    if (progress.event == haarvest::TrainEvent::working)
        return progress_.update(progress.done, progress.text);
    if (progress.event == haarvest::TrainEvent::note) return progress_.line(progress.text);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    std::istringstream lines(progress.text);
    for (std::string line; std::getline(lines, line);)
        progress_.line(fmt::format("{}, {}", line, formatDuration(elapsed.count())));
}

}  // namespace cli
