// Reading lists, annotations and pictures. Time per item should not grow with the size of a file.

#include <benchmark/benchmark.h>

#include <haarvest/io/datasets/gather.hpp>
#include <haarvest/io/training_data.hpp>
#include <opencv2/imgcodecs.hpp>
#include <string>
#include <support/data.hpp>
#include <support/temp_dir.hpp>

namespace {

namespace io = haarvest::io;
using haarvest::detail::concat;

std::string nameOf(std::int64_t image) {
    return concat("img/photo (", image, ").pgm");
}

/// A folder in which the first 100,000 names exist.
const support::TempDir& pictures() {
    static const support::TempDir dir;
    if (!std::filesystem::exists(dir / "img")) {
        const std::filesystem::path first = dir.write(nameOf(0), "P5 8 8 255\n" + std::string(64, 'x'));
        for (int image = 1; image < 100'000; ++image)
            std::filesystem::create_symlink(first.filename(), dir / nameOf(image));
    }
    return dir;
}

std::string infoList(std::int64_t count) {
    std::string text;
    for (std::int64_t image = 0; image < count; ++image) text += nameOf(image) + " 2 0 0 4 4 2 2 5 5\r\n";
    return text;
}

std::string coco(std::int64_t count) {
    std::string images;
    std::string boxes;
    for (std::int64_t image = 0; image < count; ++image) {
        const char* comma = image == 0 ? "" : ",";
        images += concat(comma, R"({"id":)", image, R"(,"file_name":")", nameOf(image),
                         R"(","width":8,"height":8})");
        boxes += concat(comma, R"({"image_id":)", count - 1 - image,
                        R"(,"category_id":1,"segmentation":[[0,0,4.5,0,4.5,4]],"bbox":[0,0,4.5,4]})");
    }
    return R"({"annotations":[)" + boxes + R"(],"images":[)" + images +
           R"(],"categories":[{"id":1,"name":"cat"}]})";
}

/// Parsing and finding each picture, as `haarvest info` does.
void read(benchmark::State& state, std::string (*make)(std::int64_t)) {
    const std::filesystem::path path = pictures().write("input", make(state.range(0)));
    for ([[maybe_unused]] auto iteration : state) {
        if (std::ssize(io::detail::readDataset(path).entries) != state.range(0))
            state.SkipWithError("wrong count");
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

/// The same, and checking each picture and box, as `haarvest train` does.
void readAndCheck(benchmark::State& state, std::string (*make)(std::int64_t)) {
    const std::filesystem::path path = pictures().write("input", make(state.range(0)));
    for ([[maybe_unused]] auto iteration : state)
        benchmark::DoNotOptimize(io::readPositives({path}, {.threads = 1}));
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

void sizes(benchmark::internal::Benchmark* run) {
    run->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read, list, infoList)->Apply(sizes);
BENCHMARK_CAPTURE(read, coco, coco)->Apply(sizes);
BENCHMARK_CAPTURE(readAndCheck, list, infoList)->Apply(sizes);
BENCHMARK_CAPTURE(readAndCheck, coco, coco)->Apply(sizes);

enum class Job { check, decode, decodeInOpenCv };

void backgrounds(benchmark::State& state, Job job) {
    if (support::dataRoot().empty()) return state.SkipWithError("HAARVEST_DATA is not set");
    const auto check = [] {
        return io::readBackgrounds({support::dataRoot() / "data/backgrounds/bg.txt"}, {.threads = 1});
    };
    const io::ImageFiles files = check();
    for ([[maybe_unused]] auto iteration : state) {
        if (job == Job::check) benchmark::DoNotOptimize(check());
        for (std::size_t index = 0; index < files.size(); ++index) {
            if (job == Job::decode) benchmark::DoNotOptimize(files[index]);
            if (job == Job::decodeInOpenCv)
                benchmark::DoNotOptimize(cv::imread(files.path(index), cv::IMREAD_GRAYSCALE));
        }
    }
}

BENCHMARK_CAPTURE(backgrounds, check, Job::check)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(backgrounds, decode, Job::decode)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(backgrounds, opencv, Job::decodeInOpenCv)->Unit(benchmark::kMillisecond);

}  // namespace

BENCHMARK_MAIN();
