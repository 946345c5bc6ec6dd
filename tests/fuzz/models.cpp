// Fuzzes model files, checkpoints and stage directories. Whatever loads is run, saved and loaded again.

#include <algorithm>
#include <fuzz/target.hpp>
#include <haarvest/detection/detector.hpp>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/checkpoint.hpp>
#include <haarvest/io/model_summary.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <string>
#include <support/noise.hpp>
#include <variant>
#include <vector>

using namespace haarvest;
using fuzz::expect;

namespace {

/// A window's accepted places in `image`, found one at a time. Those at the border are left out, since the
/// detector may report windows that cross it with the same box.
template <class F>
std::vector<Rect> slowScan(const ImageCascade<F>& model, GrayView image) {
    PreparationOf<F> prepared;
    prepared.assign(image);
    std::vector<Rect> boxes;
    for (Rect box{1, 1, model.window.width, model.window.height}; box.bottom() < image.height; ++box.y) {
        for (box.x = 1; box.right() < image.width; ++box.x) {
            const auto window = prepared.window(box);
            if constexpr (ContrastGated<WindowOf<F>>) {
                if (!window.hasContrast(model.minContrast)) continue;
            }
            if (model.cascade.accepts(window)) boxes.push_back(box);
        }
    }
    return boxes;
}

template <class F>
void run(ImageCascade<F> model) {
    const GrayImage image = support::noiseImage({model.window.width + 18, model.window.height + 3}, 1);
    if (model.cascade.empty()) return;
    static_cast<void>(Detector(model).detect(image, {.minNeighbors = 1, .threads = 1, .scales = {1}}));
    model.objectBox = {};
    const Detector detector(model);
    static_cast<void>(detector.detect(image, {.scaleFactor = 4, .threads = 1, .openCv = true}));
    const std::vector<Rect> expected = slowScan(model, image);
    for (const Isa isa : detail::allIsas) {
        if (!detail::isSupported(isa)) continue;
        detail::chosenIsa() = isa;
        std::vector<Rect> boxes;
        for (const Detection& found :
             detector.detect(image, {.minNeighbors = 0, .threads = 1, .step = 1, .scales = {1}})) {
            const Rect box = found.box;
            if (intersection(box, {1, 1, image.width() - 2, image.height() - 2}) == box) boxes.push_back(box);
        }
        expect(boxes == expected, "the detector accepts the windows that the model accepts");
    }
    detail::chosenIsa() = detail::chooseIsa("");
}

template <class F>
void saveAndLoad(const ImageCascade<F>& model) {
    using enum io::CascadeFormat;
    for (const io::CascadeFormat format : {openCv, openCvOld, io::CascadeFormat::haarvest}) {
        if (!io::detail::obstacleTo(format, model).empty()) continue;
        const io::AnyCascade loaded = io::parseCascade(io::detail::modelText(model, format));
        expect(format == openCvOld || loaded == io::AnyCascade(model), "a saved model loads as it was");
    }
}

/// Loading may throw only `Error`, and using what it gives may throw nothing.
template <class Load>
bool loads(Load load) {
    io::AnyCascade any;
    try {
        any = load();
    } catch (const Error&) {
        return false;
    }
    std::visit([](const auto& model) { saveAndLoad(model), run(model); }, any);
    return true;
}

}  // namespace

bool fuzz::accepts(const std::string& bytes) {
    if (!bytes.starts_with(Unpacked::mark)) return loads([&] { return io::parseCascade(bytes); });
    static const support::TempDir folder;
    const Unpacked input(bytes, folder, "",
                         {"checkpoint", "params.xml", "stage0.xml", "stage1.xml", "stage3.xml", "cascade.xml",
                          "haarvest.xml", "0/AdaBoostCARTHaarClassifier.txt",
                          "1/AdaBoostCARTHaarClassifier.txt", "2/AdaBoostCARTHaarClassifier.txt"});
    return loads([&] {
        if (std::filesystem::exists(folder / "checkpoint")) {
            static_cast<void>(io::describeModel(folder / "checkpoint"));
            expect(io::loadCheckpoint(folder / "checkpoint", "feed").has_value(), "a checkpoint is found");
            return io::loadCascade(folder / "checkpoint");
        }
        const auto summary = io::describeModel(folder.path());
        const Size window = summary && summary->window.empty() ? Size{16, 16} : Size{};
        return io::loadCascade(folder.path(), {.window = window, .note = [](const std::string&) {}});
    });
}
