// Images, files, detection, grouping and scoring through the library, on one thread. See survey.hpp.

#include <haarvest/haarvest.hpp>
#include <haarvest/io.hpp>
#include <haarvest/io/models/model_paths.hpp>
#include <memory>
#include <opencv2/dnn.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/objdetect.hpp>
#include <sstream>
#include <support/box_shapes.hpp>
#include <support/data.hpp>
#include <support/exif.hpp>

#include "../examples/pixel_pair.hpp"
#include "generated.hpp"
#include "survey.hpp"

namespace {

using namespace haarvest;
using survey::concat;
using survey::Job;
using survey::Table;
using Folder = std::shared_ptr<const support::TempDir>;

Folder newFolder() {
    return std::make_shared<const support::TempDir>();
}

cv::Mat matrix(int kilopixels, int channels = 1) {
    GrayImage image = generated::picture(kilopixels);
    const cv::Mat gray(image.height(), image.width(), CV_8U, image.row(0));
    std::vector<cv::Mat> planes = {gray, gray * 0.8 + 30, gray * 0.9, gray};
    planes.resize(static_cast<std::size_t>(channels));
    cv::Mat merged;
    cv::merge(planes, merged);
    return merged;
}

GrayView viewOf(const cv::Mat& gray) {
    return {gray.data, gray.cols, gray.rows};
}

/// Gives OpenCV a new matrix to fill, as our calls return a new image.
template <class Call>
survey::Work intoNew(const Call& call) {
    return [call] {
        cv::Mat result;
        call(result);
    };
}

/// A preparation is made once and reused, so in its rows OpenCV keeps its matrices too.
template <class Preparation>
survey::Work preparing(const cv::Mat& gray) {
    return [gray, prepared = Preparation()]() mutable {
        prepared.assign(viewOf(gray));
        return &prepared;
    };
}

void images(const Table& table) {
    const auto row = [&](const char* name, int channels, const std::function<Job(cv::Mat)>& make) {
        table.row(name, 300, "kilopixels", [&](int size) { return make(matrix(size, channels)); });
    };
    row("`toGray`", 3, [](const cv::Mat& in) -> Job {
        return {[=] { return toGray(in); },
                intoNew([=](cv::Mat& out) { cv::cvtColor(in, out, cv::COLOR_BGR2GRAY); })};
    });
    row("`resize` to 0.7", 1, [](const cv::Mat& in) -> Job {
        const Size to{in.cols * 7 / 10, in.rows * 7 / 10};
        return {[=] { return resize(viewOf(in), to); }, intoNew([=](cv::Mat& out) {
                    cv::resize(in, out, {to.width, to.height}, 0, 0, cv::INTER_LINEAR_EXACT);
                })};
    });
    row("`resample` to 0.3", 1, [](const cv::Mat& in) -> Job {
        const Size to{in.cols * 3 / 10, in.rows * 3 / 10};
        return {
            [=] { return resample(viewOf(in), {0, 0, in.cols, in.rows}, to); },
            intoNew([=](cv::Mat& out) { cv::resize(in, out, {to.width, to.height}, 0, 0, cv::INTER_AREA); })};
    });
    row("`IntegralImage`", 1, [](const cv::Mat& in) -> Job {
        return {preparing<IntegralImage>(in), [in, out = cv::Mat()]() mutable { cv::integral(in, out); }};
    });
    row("`HaarIntegrals`", 1, [](const cv::Mat& in) -> Job {
        return {preparing<HaarIntegrals>(in), [in, out = std::vector<cv::Mat>(3)]() mutable {
                    cv::integral(in, out[0], out[1], out[2], CV_32S, CV_32S);
                }};
    });
    row("`GradientIntegrals`", 1,
        [](const cv::Mat& in) -> Job { return {preparing<GradientIntegrals>(in)}; });
}

void imageFiles(const Table& table) {
    for (const std::string type : {"jpg", "png", "bmp", "pnm"}) {
        const Folder dir = newFolder();
        const std::string path = *dir / ("picture." + type);
        for (const int channels : {1, 3}) {
            table.row(concat("`readImage`, ", channels == 1 ? "grey ." : "colour .", type), 300, "kilopixels",
                      [&](int size) -> Job {
                          cv::imwrite(path, matrix(size, channels));
                          return {[&] { return io::readImage(path); },
                                  [&] { return cv::imread(path, cv::IMREAD_GRAYSCALE); }};
                      });
        }
        table.row("`writeImage`, ." + type, 300, "kilopixels", [&](int size) -> Job {
            const cv::Mat in = matrix(size);
            return {[=] { io::writeImage(path, viewOf(in)); }, [=] { return cv::imwrite(path, in); }};
        });
    }
}

void otherPictures(const Table& table) {
    for (const std::string type : {"tif", "webp", "png"}) {
        const bool deep = type == "png";
        table.row("`readImage`, " + (deep ? "16-bit grey ." + type : "colour ." + type), 300, "kilopixels",
                  [&](int size) -> Job {
                      const Folder dir = newFolder();
                      const std::string path = *dir / ("picture." + type);
                      cv::Mat in = matrix(size, deep ? 1 : 3);
                      if (deep) in.convertTo(in, CV_16U, 1.3, 7000);
                      cv::imwrite(path, in, {cv::IMWRITE_WEBP_QUALITY, 80});
                      return {[dir, path] { return io::readImage(path); },
                              [=] { return cv::imread(path, cv::IMREAD_GRAYSCALE); }};
                  });
    }
}

void turnedPhotographs(const Table& table) {
    table.row("`readImage`, .jpg turned by EXIF", 300, "kilopixels", [](int size) -> Job {
        const Folder dir = newFolder();
        cv::imwrite(*dir / "a.jpg", matrix(size, 3));
        const std::string path =
            dir->write("a.jpg", support::readFile(*dir / "a.jpg").insert(2, support::exifBlock(6)));
        return {[dir, path] { return io::readImage(path); },
                [=] { return cv::imread(path, cv::IMREAD_GRAYSCALE); }};
    });
}

void dataFiles(const Table& table) {
    for (const bool reading : {true, false}) {
        table.row(reading ? "`readVec`" : "`writeVec`", 5000, "samples", [&](int size) -> Job {
            const std::vector samples(static_cast<std::size_t>(size), support::noiseImage({24, 24}, 1));
            const Folder dir = newFolder();
            io::writeVec(*dir / "a.vec", samples);
            if (reading) return {[=] { return io::readVec(*dir / "a.vec"); }};
            return {[=] { io::writeVec(*dir / "a.vec", samples); }};
        });
    }
    const auto row = [&](const std::string& name, const char* format, auto read) {
        table.row(name, 1000, "pictures", [&](int size) -> Job {
            const Folder dir = newFolder();
            return {[dir, read, path = generated::annotations(*dir, format, size)] { return read(path); }};
        });
    };
    using Path = std::filesystem::path;
    for (const char* format : {"list", "COCO", "imglab", "VOC", "YOLO"}) {
        row(concat("`readScenes`, ", format), format,
            [](const Path& path) { return io::readScenes(path, {.threads = 1}); });
    }
    row("`readPositives`, crops", "list",
        [](const Path& list) { return io::readPositives({list.parent_path() / "images"}, {.threads = 1}); });
    row("`readBackgrounds`", "list", [](const Path& list) {
        return io::readBackgrounds({list.parent_path() / "images"}, {.threads = 1});
    });
    row("`listImages`", "list", [](const Path& list) { return io::listImages(list.parent_path()); });
}

void models(const Table& table) {
    const Folder dir = newFolder();
    const std::string path = *dir / "model.xml";
    const auto row = [&](const std::string& name, const std::function<Job(ImageCascade<HaarFeature>)>& make) {
        table.row(name, 2000, "stumps", [&](int size) { return make(generated::haarModel(size)); });
    };
    for (const auto& kind : {std::pair{"new XML", io::CascadeFormat::openCv},
                             {"old XML", io::CascadeFormat::openCvOld},
                             {"own format", io::CascadeFormat::haarvest}}) {
        const io::CascadeFormat format = kind.second;
        row(concat("`saveCascade`, ", kind.first),
            [&](const auto& model) -> Job { return {[=] { return io::saveCascade(path, model, format); }}; });
        row(concat("`loadCascade`, ", kind.first), [&](const auto& model) {
            io::saveCascade(path, model, format);
            Job job{[&] { return io::loadCascade(path); }};
            if (format != io::CascadeFormat::haarvest)
                job.peer = [&] {
                    detail::require(!cv::CascadeClassifier(path).empty(), "OpenCV refused it");
                };
            return job;
        });
    }
    for (const bool newer : {true, false}) {
        row(concat("`loadCascade`, ", newer ? "traincascade" : "haartraining", " directory"),
            [&](const auto& model) -> Job {
                const Folder stages = newFolder();
                const auto write =
                    newer ? io::detail::writeTraincascadeDirectory : io::detail::writeHaartrainingDirectory;
                write(stages->path(), {.model = model}, 0);
                return {[=] { return io::loadCascade(stages->path()); }};
            });
    }
    row("`saveCascadeHeader`",
        [&](const auto& model) -> Job { return {[=] { io::saveCascadeHeader(path, model, "make"); }}; });
    row("`save` and `load` on a stream", [](const auto& model) -> Job {
        return {[=] {
            std::stringstream text;
            haarvest::save(text, model);
            return haarvest::load<ImageCascade<HaarFeature>>(text);
        }};
    });
    row("`Detector`'s constructor",
        [](const auto& model) -> Job { return {[=] { return Detector(model); }}; });
}

void detection(const Table& table) {
    const std::string haarFile = support::stockCascade("haarcascades/haarcascade_frontalface_alt.xml");
    const std::string lbpFile = support::stockCascade("lbpcascades/lbpcascade_profileface.xml");
    const Detector haar(io::loadCascade(haarFile));
    const auto row = [&](const std::string& name, const Detector& detector, DetectOptions options,
                         int channels = 1, const std::string& peerFile = "") {
        options.threads = 1;
        table.row("`detect`, " + name, 200, "kilopixels", [&](int size) {
            const cv::Mat in = matrix(size, channels);
            Job job{[&, in] { return detector.detect(in, options); }};
            if (peerFile.empty()) return job;
            job.peer = [&, in, classifier = cv::CascadeClassifier(peerFile)]() mutable {
                std::vector<cv::Rect> boxes;
                classifier.detectMultiScale(in, boxes, options.scaleFactor, options.minNeighbors, 0,
                                            {options.minSize.width, options.minSize.height});
            };
            return job;
        });
    };
    row("Haar", haar, {}, 1, haarFile);
    row("`openCv`", haar, {.openCv = true}, 1, haarFile);
    row("BGR, `minSize` 100", haar, {.minSize = {100, 100}}, 3, haarFile);
    row("BGRA, `scaleFactor` 1.4", haar, {.scaleFactor = 1.4}, 4, haarFile);
    row("`minNeighbors` 0, `minScore`", haar, {.minNeighbors = 0, .minScore = 1});
    row("`maxSize` 40", haar, {.maxSize = {40, 40}});
    row("`region` of 300x300", haar, {.region = {50, 50, 300, 300}});
    row("`mirror`", haar, {.mirror = true});
    row("`step` 1", haar, {.step = 1});
    row("`step` 4", haar, {.step = 4});
    row("`scales` 0.5 and 3", haar, {.scales = {0.5, 3}});
    row("`stageLimit` 5", haar, {.stageLimit = 5});
    row("LBP", Detector(io::loadCascade(lbpFile)), {}, 1, lbpFile);
    row("tree of stages",
        Detector(io::loadCascade(support::stockCascade("haarcascades/haarcascade_frontalface_alt_tree.xml"))),
        {});
    const support::CascadeShape shape{.window = {24, 24}, .stages = 16};
    row("HOG, 16 random stages", Detector(generated::model(HogPool(shape.window), shape)), {});
    row("pixel pairs, 16 random stages", Detector(generated::model(allPixelPairs(shape.window), shape)), {});
    table.row("`detect`, with a workspace", 200, "kilopixels", [&](int size) -> Job {
        return {[&, in = matrix(size), workspace = std::make_shared<Detector::Workspace>()] {
            return haar.detect(in, {.threads = 1}, *workspace).size();
        }};
    });
    table.row("`detectMultiScale`, all cores", 200, "kilopixels", [&](int size) -> Job {
        return {[&, in = matrix(size)] {
            std::vector<cv::Rect> boxes;
            haar.detectMultiScale(in, boxes);
        }};
    });
    table.row("`statistics`", 200, "kilopixels",
              [&](int size) -> Job { return {[&, in = matrix(size)] { return haar.statistics(in); }}; });
}

void grouping(const Table& table) {
    using Boxes = std::vector<cv::Rect>;
    using Scores = std::vector<float>;
    const auto row = [&](const char* name, int count, const std::function<Job(Boxes, Scores)>& make) {
        table.row(name, count, "boxes", [&](int size) {
            return make(support::makeBoxes<cv::Rect>(support::Shape::clusters, size, 901),
                        support::makeScores(size, 902));
        });
    };
    row("`groupRectangles`", 1000, [](const Boxes& boxes, const Scores&) -> Job {
        const auto onCopy = [&](auto group) {
            return [=] {
                Boxes copy = boxes;
                group(copy);
            };
        };
        return {onCopy([](Boxes& list) { haarvest::groupRectangles(list, 3); }),
                onCopy([](Boxes& list) { cv::groupRectangles(list, 3); })};
    });
    row("`groupRectangles_meanshift`", 200, [](const Boxes& boxes, const Scores& scores) -> Job {
        const auto onCopy = [&](auto group) {
            return [=] {
                Boxes copy = boxes;
                std::vector<double> weights(scores.begin(), scores.end());
                std::vector<double> scales(boxes.size(), 1);
                group(copy, weights, scales);
            };
        };
        return {onCopy([](auto&... lists) { haarvest::groupRectangles_meanshift(lists...); }),
                onCopy([](auto&... lists) { cv::groupRectangles_meanshift(lists...); })};
    });
    row("`partition`, `SimilarRects`", 1000, [](const Boxes& boxes, const Scores&) -> Job {
        return {[=] { return haarvest::partition(boxes, SimilarRects(0.2)); },
                [=] {
                    std::vector<int> labels;
                    return cv::partition(boxes, labels, cv::SimilarRects(0.2));
                }};
    });
    row("`suppressNonMaxima`", 1000, [](const Boxes& boxes, const Scores& scores) -> Job {
        return {[=] { return suppressNonMaxima(boxes, scores, OverlappingRects(0.5)); },
                [=] {
                    std::vector<int> kept;
                    cv::dnn::NMSBoxes(boxes, scores, 0, 0.5F, kept);
                }};
    });
    row("`groupBoxes`, `ContainedRects`", 50'000, [](const Boxes& boxes, const Scores& scores) -> Job {
        return {[=] { return groupBoxes(boxes, scores, ContainedRects(0.8), {.merge = Merge::best}); }};
    });
    table.row("`DisjointSets`", 100'000, "unions", [](int size) -> Job {
        return {[=] {
            DisjointSets sets(static_cast<std::size_t>(size));
            detail::Random random(1);
            for (int i = 0; i < size; ++i) sets.unite(i, random.between(0, size - 1));
            return sets.labels();
        }};
    });
}

/// Scores `pictures` pictures, each with `objects` true boxes and as many detections near them.
Job scoring(int pictures, int objects) {
    const std::vector<Rect> truth = support::makeBoxes(support::Shape::apart, objects);
    std::vector<Detection> found;
    detail::Random random(3);
    found.reserve(truth.size());
    for (const Rect box : truth)
        found.push_back({{box.x + random.between(0, box.width / 2), box.y, box.width, box.height}});
    return {[=]() mutable {
        Evaluation evaluation;
        for (int picture = 0; picture < pictures; ++picture) {
            for (Detection& one : found) one.score = random.unit();
            evaluation.add(found, truth);
        }
        return evaluation.averagePrecision() + evaluation.best().threshold;
    }};
}

}  // namespace

int main(int argc, char** argv) {
    cv::setNumThreads(1);
    const Table table(argc, argv);
    for (const auto part :
         {images, imageFiles, otherPictures, turnedPhotographs, dataFiles, models, detection, grouping})
        part(table);
    table.row("`Evaluation`, 10 objects each", 2000, "pictures", [](int size) { return scoring(size, 10); });
    table.row("`Evaluation`, one crowded picture", 2000, "objects",
              [](int size) { return scoring(1, size); });
}
