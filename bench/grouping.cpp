// Grouping beside OpenCV, on one thread and in CPU time. The ratios follow the table.
// With --full, OpenCV also groups 100,000 boxes, once, which takes about 15 seconds.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <haarvest/grouping/group_boxes.hpp>
#include <haarvest/grouping/group_rectangles.hpp>
#include <haarvest/grouping/partition.hpp>
#include <haarvest/grouping/suppression.hpp>
#include <map>
#include <opencv2/dnn.hpp>
#include <opencv2/objdetect.hpp>
#include <string>
#include <string_view>
#include <support/box_shapes.hpp>
#include <vector>

namespace {

using support::NamedShape;

struct Input {
    std::vector<cv::Rect> boxes;
    std::vector<float> scores;
};

using Job = std::function<std::size_t(const Input&)>;

/// Two benchmarks whose times are to be divided.
struct Ratio {
    std::string slower;
    std::string faster;
};

std::vector<Ratio> ratios;

std::string add(const std::string& title, NamedShape shape, int count, const Job& job) {
    std::string name = title + "/" + shape.name + "/" + std::to_string(count);
    benchmark::RegisterBenchmark(
        name.c_str(),
        [=](benchmark::State& state) {
            // Small inputs take turns, or the processor would learn the branches of one by heart.
            std::vector<Input> inputs;
            for (int seed = 1; seed <= std::clamp(50'000 / count, 1, 500); ++seed) {
                const auto unsignedSeed = static_cast<std::uint64_t>(seed);
                inputs.push_back({support::makeBoxes<cv::Rect>(shape.shape, count, unsignedSeed),
                                  support::makeScores(count, ~unsignedSeed)});
            }
            auto input = inputs.begin();
            for ([[maybe_unused]] const auto iteration : state) {
                benchmark::DoNotOptimize(job(*input));
                if (++input == inputs.end()) input = inputs.begin();
            }
        })
        ->Unit(benchmark::kMicrosecond)
        ->MinTime(count < 100'000 ? 0.05 : 0.25);
    return name;
}

void compare(const std::string& title, NamedShape shape, int count, const Job& theirs, const Job& ours) {
    ratios.push_back({add("peer/" + title + "/opencv", shape, count, theirs),
                      add("peer/" + title + "/haarvest", shape, count, ours)});
}

void scale(const std::string& title, NamedShape shape, const Job& job) {
    const std::string smaller = add("scaling/" + title, shape, 100'000, job);
    ratios.push_back({add("scaling/" + title, shape, 1'000'000, job), smaller});
}

/// The time includes copying the input, which the call overwrites.
template <class Group>
Job onCopy(Group group) {
    return [group, boxes = std::vector<cv::Rect>()](const Input& input) mutable {
        boxes = input.boxes;
        group(boxes);
        return boxes.size();
    };
}

template <class Group>
Job onDetections(Group group) {
    return [group](const Input& input) {
        std::vector<cv::Rect> boxes = input.boxes;
        std::vector<double> weights(input.scores.begin(), input.scores.end());
        std::vector<double> scales(boxes.size());
        std::ranges::transform(boxes, scales.begin(), [](const cv::Rect& box) { return box.width / 64.0; });
        group(boxes, weights, scales);
        return boxes.size();
    };
}

void addGrouping(bool full) {
    const Job theirs = onCopy([](auto& boxes) { cv::groupRectangles(boxes, 3, 0.2); });
    const Job ours = onCopy([](auto& boxes) { haarvest::groupRectangles(boxes, 3, 0.2); });
    for (const NamedShape shape : support::shapes) {
        for (const int count : {2, 5, 10, 20, 35, 100})
            compare("groupRectangles", shape, count, theirs, ours);
    }
    const NamedShape clusters = support::shapes[0];
    for (const int count : {1000, 10'000}) compare("groupRectangles", clusters, count, theirs, ours);
    if (full) compare("groupRectangles", clusters, 100'000, theirs, ours);
    for (const NamedShape shape : support::shapes) {
        scale("groupRectangles", shape,
              onCopy([](auto& boxes) { haarvest::groupRectangles(boxes, 1, 0.2); }));
    }
    scale("groupBoxes", clusters, [](const Input& input) {
        return haarvest::groupBoxes(input.boxes, input.scores, haarvest::OverlappingRects(0.5),
                                    {.merge = haarvest::Merge::weightedMean})
            .groups.size();
    });
}

void addMeanShift() {
    const Job theirs = onDetections([](auto&... lists) { cv::groupRectangles_meanshift(lists...); });
    const Job ours = onDetections([](auto&... lists) { haarvest::groupRectangles_meanshift(lists...); });
    for (const NamedShape shape : {support::shapes[0], support::shapes[2]}) {
        for (const int count : {10, 100, 500}) compare("meanshift", shape, count, theirs, ours);
    }
}

template <class Predicate>
void addPartition(const std::string& title, Predicate predicate) {
    const auto jobOf = [](auto partition) {
        return [partition](const Input& input) {
            std::vector<int> labels;
            return static_cast<std::size_t>(partition(input.boxes, labels));
        };
    };
    const Job theirs =
        jobOf([=](auto& boxes, auto& labels) { return cv::partition(boxes, labels, predicate); });
    const Job opaque =
        jobOf([=](auto& boxes, auto& labels) { return haarvest::partition(boxes, labels, predicate); });
    const Job symmetric = jobOf([=](auto& boxes, auto& labels) {
        return haarvest::partition(boxes, labels, haarvest::Symmetric{predicate});
    });
    for (const NamedShape shape : {support::shapes[0], support::shapes[3]}) {
        for (const int count : {100, 2000}) {
            compare("partition/" + title + "/opaque", shape, count, theirs, opaque);
            compare("partition/" + title + "/symmetric", shape, count, theirs, symmetric);
        }
    }
}

void addSuppression() {
    const Job theirs = [](const Input& input) {
        std::vector<int> kept;
        cv::dnn::NMSBoxes(input.boxes, input.scores, 0, 0.5F, kept);
        return kept.size();
    };
    const Job ours = [](const Input& input) {
        return haarvest::suppressNonMaxima(input.boxes, input.scores, haarvest::OverlappingRects(0.5)).size();
    };
    for (const int count : {10, 100, 10'000}) compare("suppression", support::shapes[0], count, theirs, ours);
    for (const NamedShape shape : support::shapes) compare("suppression", shape, 1000, theirs, ours);
    for (const NamedShape shape : support::shapes) scale("suppression", shape, ours);
}

/// Prints the usual table, then the ratios of the least times.
class RatioReporter : public benchmark::ConsoleReporter {
public:
    RatioReporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            double& least =
                times_.try_emplace(run.run_name.function_name, run.GetAdjustedCPUTime()).first->second;
            least = std::min(least, run.GetAdjustedCPUTime());
        }
    }

    void Finalize() override {
        std::puts("\nRatios: OpenCV's time over ours (peer), and a million boxes over 100,000 (scaling)");
        for (const auto& [slower, faster] : ratios) {
            if (!times_.contains(slower) || !times_.contains(faster)) continue;
            std::printf("%-60s %8.1f\n", slower.c_str(), times_[slower] / times_[faster]);
        }
    }

private:
    std::map<std::string, double> times_;
};

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    const bool full = argc == 2 && std::string_view(argv[1]) == "--full";
    if (!full && benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    addGrouping(full);
    addPartition("similar", cv::SimilarRects(0.2));
    addPartition("distance", [](const cv::Rect& a, const cv::Rect& b) {
        const double dx = a.x - b.x;
        const double dy = a.y - b.y;
        return dx * dx + dy * dy < 400;
    });
    addSuppression();
    addMeanShift();
    RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
}
