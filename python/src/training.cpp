#include <algorithm>
#include <chrono>
#include <haarvest/training/train.hpp>
#include <limits>
#include <sstream>

#include "binding.hpp"
#include "examples.hpp"
#include "model.hpp"
#include "settings.hpp"

namespace binding {
namespace {

using namespace haarvest;

TrainJob jobOf(const Settings& settings) {
    TrainJob job;
    TrainingOptions& options = job.options;
    settings.choose("features", job.features,
                    {{"channels", FeatureKind::channels},
                     {"haar", FeatureKind::haar},
                     {"lbp", FeatureKind::lbp},
                     {"hog", FeatureKind::hog}});
    settings.read("upright", job.upright);
    settings.read("window", options.window);
    settings.read("stages", options.stages);
    settings.read("mirror", options.mirror);
    settings.read("turns", options.turns);
    settings.read("least_size", options.leastSize);
    settings.read("most_size", options.mostSize);
    settings.read("stumps", options.stumps);
    settings.read("threads", options.threads);
    settings.read("seed", options.seed);
    std::size_t mebibytes = options.memory >> 20U;
    settings.read("memory_mib", mebibytes);
    options.memory = std::min(mebibytes, std::numeric_limits<std::size_t>::max() >> 20U) << 20U;
    return job;
}

/// Under the names of the program's JSON.
nb::dict fieldsOf(const DetectorReport& report) {
    std::ostringstream text;
    text << report;
    nb::list suspects;
    for (const auto& [picture, box] : report.suspects)
        suspects.append(
            nb::make_tuple(binding::toText(picture), nb::make_tuple(box.x, box.y, box.width, box.height)));
    nb::dict classes;
    for (const ClassReport& kind : report.classes) {
        const auto ifSeen = [&](double value) {
            return kind.unseenObjects > 0 ? nb::cast(value) : nb::none();
        };
        classes[binding::toText(kind.name)] = nb::make_tuple(
            kind.unseenObjects, ifSeen(kind.averagePrecision), ifSeen(kind.precision), ifSeen(kind.recall));
    }
    nb::dict fields;
    fields["classes"] = classes;
    fields["quality"] = binding::toText(haarvest::describe(report.quality));
    fields["average_precision"] = report.averagePrecision;
    fields["precision"] = report.precision;
    fields["recall"] = report.recall;
    fields["false_alarms_per_picture"] = report.falseAlarmsPerPicture;
    fields["threshold"] = report.threshold;
    fields["measured_on"] = binding::toText(report.measuredOn);
    fields["stopped_because"] = binding::toText(haarvest::describe(report.reason));
    fields["advice"] = binding::toText(report.advice);
    fields["too_small"] = report.tooSmall;
    fields["copies"] = report.copies;
    fields["two_roles"] = binding::toTexts(report.twoRoles);
    fields["suspect_boxes"] = suspects;
    fields["text"] = binding::toText(text.view());
    return fields;
}

/// Passes progress on to Python, and lets Ctrl-C through. What Python raises stops the training, and is kept.
class Listener {
public:
    explicit Listener(nb::handle tell) : tell_(tell) {}

    bool operator()(const TrainProgress& progress) {
        // Taking the lock from a busy thread takes milliseconds, so it is done rarely.
        const bool working = progress.event == TrainEvent::working;
        if (raised_ || (working && Clock::now() < next_)) return !raised_;
        const Unlocked::Pause lock;
        try {
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
            tell_(binding::toText(progress.text), progress.done, !working);
        } catch (const nb::python_error&) {
            raised_ = std::current_exception();
        }
        next_ = Clock::now() + std::chrono::milliseconds(100);
        return !raised_;
    }

    void rethrow() const {
        if (raised_) std::rethrow_exception(raised_);
    }

private:
    using Clock = std::chrono::steady_clock;

    nb::handle tell_;
    Clock::time_point next_;
    std::exception_ptr raised_;
};

nb::tuple trainModel(const Examples& examples, const Examples& validation, const nb::dict& settings,
                     const nb::callable& tell) {
    TrainJob job = jobOf(Settings(settings));
    job.options.validation = validation.set;
    if (job.options.window.empty()) job.options.window = examples.patchSize;
    Listener listener(tell);
    TrainedModel trained =
        binding::unlocked([&] { return haarvest::train(examples.set, job, std::ref(listener)); });
    listener.rethrow();
    return nb::make_tuple(Model(std::move(trained.model)), fieldsOf(trained.report));
}

}  // namespace

void bindTraining(nb::module_& module) {
    module.def("train", trainModel);
}

}  // namespace binding
