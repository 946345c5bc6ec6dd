// The C++ side of python.py: the same search in the same process, timed from inside.

#include <chrono>
#include <cstdint>
#include <haarvest/detection/detector.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <optional>

namespace {

std::optional<haarvest::Detector> detector;
haarvest::Detector::Workspace workspace;

}  // namespace

extern "C" [[gnu::visibility("default")]] void loadModel(const char* path) {
    detector.emplace(haarvest::io::loadCascade(path));
}

extern "C" [[gnu::visibility("default")]] double secondsToDetect(const std::uint8_t* gray, int width,
                                                                 int height, bool openCv, const int* region) {
    const auto start = std::chrono::steady_clock::now();
    const haarvest::DetectOptions options{
        .threads = 1, .region = {region[0], region[1], region[2], region[3]}, .openCv = openCv};
    static_cast<void>(detector->detect(haarvest::GrayView{gray, width, height}, options, workspace));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}
