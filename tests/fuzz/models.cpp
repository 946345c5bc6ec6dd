// The libFuzzer entry for model files and stage directories. Whatever loads is run, saved and loaded again.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <haarvest/detection/detector.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <string>
#include <support/noise.hpp>
#include <support/temp_dir.hpp>
#include <variant>

using namespace haarvest;

namespace {

template <class F>
void exercise(const ImageCascade<F>& model) {
    const GrayImage image = support::noiseImage({model.window.width + 5, model.window.height + 2}, 1);
    static_cast<void>(Detector(model).detect(image, {.minNeighbors = 1, .threads = 1, .scales = {1}}));
    const std::string text = io::detail::modelText(model, io::detail::bestFormatFor(model));
    if (io::parseCascade(text) != io::AnyCascade(model)) std::abort();
}

/// Loading may throw only `Error`, and running what it gives may throw nothing.
template <class Load>
void attempt(Load load) {
    io::AnyCascade any;
    try {
        any = load();
    } catch (const Error&) {
        return;
    }
    std::visit([](const auto& model) { exercise(model); }, any);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(data, data + size);
    attempt([&] { return io::parseCascade(bytes); });
    // A second XML declaration divides a params.xml from its stage.
    if (const std::size_t seam = bytes.find("<?xml", 1); seam != std::string::npos) {
        static const support::TempDir folder;
        folder.write("params.xml", bytes.substr(0, seam));
        folder.write("stage0.xml", bytes.substr(seam));
        attempt([&] { return io::loadCascade(folder.path()); });
    } else if (bytes.find('<') == std::string::npos) {
        static const support::TempDir folder;
        folder.write("0/AdaBoostCARTHaarClassifier.txt", bytes);
        attempt([&] { return io::loadCascade(folder.path(), {.window = {16, 16}}); });
    }
    return 0;
}
