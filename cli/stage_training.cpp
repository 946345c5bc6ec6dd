#include "stage_training.hpp"

#include <fmt/format.h>

#include <haarvest/io/opencv_trainers.hpp>
#include <optional>
#include <variant>

#include "console.hpp"
#include "inputs.hpp"
#include "models.hpp"
#include "stage_display.hpp"

namespace cli {
namespace {

namespace io = haarvest::io;

template <class Job, class Train>
void run(const Job& job, Train train, bool isOldFormat) {
    // Its clock starts with the training, after the input is read.
    std::optional<StageDisplay> display;
    const auto show = [&](const haarvest::TrainProgress& progress) {
        (display ? *display : display.emplace()).show(progress);
    };
    const io::TrainedStages trained = train(job, io::StageListeners{withNotes({}), show});
    display.reset();
    if (trained.reason)
        print(fmt::format("Training stopped because {}.\n", haarvest::describe(*trained.reason)));
    if (isOldFormat) remarkOnOpenCvFile(trained.file.string(), trained.model, io::CascadeFormat::openCvOld);
    const int stages = std::visit([](const auto& model) { return model.cascade.size(); }, trained.model);
    print(fmt::format("Wrote {}: {} stage{}.\n", printable(trained.file.string()), stages,
                      stages == 1 ? "" : "s"));
}

}  // namespace

void runTraincascade(const io::TraincascadeJob& job) {
    run(job, io::traincascade, job.oldFormat);
}

void runHaartraining(const io::HaartrainingJob& job) {
    run(job, io::haartraining, true);
}

}  // namespace cli
