// Every command of the program as a whole process, on all cores. See survey.hpp. It needs GNU time. If
// HAARVEST_TRAINCASCADE names opencv_traincascade, that and the opencv_createsamples beside it are peers.

#include <cstdlib>
#include <haarvest/io/cascade_file.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/vec_file.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/objdetect.hpp>
#include <support/data.hpp>
#include <support/program.hpp>

#include "generated.hpp"
#include "survey.hpp"

namespace {

namespace fs = std::filesystem;
namespace io = haarvest::io;
using survey::concat;
using survey::Job;
using survey::Table;

/// Runs a program in the working folder, with an empty folder `out` for what it writes.
survey::Work running(const fs::path& program, const std::string& arguments) {
    return [command = concat("exec time -f %M -o peak ", support::shellQuoted(program), ' ', arguments,
                             " >log 2>&1")] {
        // Removing the last run's files would count as this one's time.
        static int runs = 0;
        if (fs::exists("out")) fs::rename("out", concat("old-", ++runs));
        fs::create_directory("out");
        if (std::system(command.c_str()) != 0)
            haarvest::detail::fail(command, '\n', support::readFile("log"));
    };
}

Job ours(const std::string& arguments) {
    return {.ours = running(HAARVEST_PROGRAM, arguments), .peakMiB = [](const survey::Work& work) {
                work();
                return std::stod(support::readFile("peak")) / 1024;
            }};
}

/// A command whose flags are those of OpenCV's program of that name.
Job both(const std::string& command, const std::string& flags) {
    Job job = ours(command + ' ' + flags);
    if (const char* trainer = std::getenv("HAARVEST_TRAINCASCADE"))
        job.peer = running(fs::path(trainer).replace_filename("opencv_" + command), flags);
    return job;
}

// Each of these makes its input once, and returns the name.

/// Pictures of 320x240 in a folder, and beside it NAME.txt: an info list, or without faces a list of names.
std::string scenes(int count, int faces) {
    std::string name = concat("scenes-", count, '-', faces);
    if (!fs::create_directory(name)) return name;
    std::ofstream list(name + ".txt");
    for (int i = 0; i < count; ++i) {
        const toy::Scene scene = generated::scene({320, 240}, faces, static_cast<unsigned>(9000 * faces + i));
        const std::string file = concat(name, '/', i, ".jpg");
        io::writeImage(file, scene.image);
        list << file;
        if (faces > 0) list << ' ' << scene.faces.size();
        for (const auto [x, y, width, height] : scene.faces)
            list << ' ' << x << ' ' << y << ' ' << width << ' ' << height;
        list << '\n';
    }
    return name;
}

std::string vec(int count) {
    std::string name = concat(count, ".vec");
    if (!fs::exists(name)) io::writeVec(name, generated::faces(count));
    return name;
}

std::string model(int stumps, io::CascadeFormat format = io::CascadeFormat::openCv) {
    io::saveCascade("model.xml", generated::haarModel(stumps), format);
    return "model.xml";
}

void detecting(const Table& table) {
    const std::string stock = support::stockCascade("haarcascades/haarcascade_frontalface_alt.xml");
    const std::string detect = "detect " + support::shellQuoted(stock) + ' ';
    // OpenCV has no such program. Its side is these calls, without the start of a process.
    const auto inOpenCv = [&](const std::vector<fs::path>& files) {
        return [=] {
            cv::CascadeClassifier classifier(stock);
            std::vector<cv::Rect> boxes;
            for (const fs::path& file : files)
                classifier.detectMultiScale(cv::imread(file, cv::IMREAD_GRAYSCALE), boxes);
        };
    };
    table.row("`detect`, one picture", 200, "kilopixels", [&](int size) {
        io::writeImage("one.jpg", generated::picture(size));
        Job job = ours(detect + "one.jpg");
        job.peer = inOpenCv({"one.jpg"});
        return job;
    });
    table.row("`detect --opencv`", 5, "pictures", [&](int size) {
        Job job = ours(detect + scenes(size, 3) + " --opencv");
        job.peer = inOpenCv(io::listImages(scenes(size, 3)));
        return job;
    });
    for (const std::string flags :
         {"--format json", "--format csv --min-neighbors 0 --stages 8", "--draw out"}) {
        table.row("`detect " + flags + '`', 20, "pictures",
                  [&](int size) { return ours(concat(detect, scenes(size, 3), ' ', flags)); });
    }
    for (const std::string flags : {"", " --report out/page.html"}) {
        table.row("`eval" + flags + '`', 20, "pictures", [&](int size) {
            return ours(concat("eval ", support::shellQuoted(stock), ' ', scenes(size, 3), ".txt", flags));
        });
    }
}

void describing(const Table& table) {
    table.row("`info`, model", 2000, "stumps", [](int size) { return ours("info " + model(size)); });
    table.row("`info`, .vec", 1000, "samples", [](int size) { return ours("info " + vec(size)); });
    for (const char* format : {"list", "COCO", "VOC"}) {
        std::optional<support::TempDir> dir;
        table.row(concat("`info --check`, ", format), 1000, "pictures", [&](int size) {
            return ours("info --check " +
                        support::shellQuoted(generated::annotations(dir.emplace(), format, size)));
        });
    }
    for (const std::string format : {"new", "old", "branches", "haarvest", "header"}) {
        table.row("`convert --format " + format + '`', 2000, "stumps", [&](int size) {
            const bool fromOld = format == "new";
            Job job =
                ours(concat("convert ", fromOld ? model(size, io::CascadeFormat::openCvOld) : model(size),
                            " out/converted --format ", format));
            if (fromOld)
                job.peer = [] { return cv::CascadeClassifier::convert("model.xml", "out/peer.xml"); };
            return job;
        });
    }
}

void sampling(const Table& table) {
    for (const auto& action :
         {std::pair{"merge", "out/all.vec"}, {"extract", "out"}, {"sheet", "out/all.png"}}) {
        table.row(concat("`samples ", action.first, '`'), 1000, "samples", [&](int size) {
            return ours(concat("samples ", action.first, ' ', vec(size), " --out ", action.second));
        });
    }
    io::writeImage("object.png", generated::picture(5));
    table.row("`createsamples -img -vec`", 1000, "samples", [](int size) {
        return both("createsamples",
                    concat("-img object.png -vec out/a.vec -bg ", scenes(50, 0), ".txt -num ", size));
    });
    table.row("`createsamples -img -info`", 20, "pictures", [](int size) {
        return both("createsamples",
                    concat("-img object.png -info out/a.txt -bg ", scenes(size, 0), ".txt -num ", size));
    });
    table.row("`createsamples -info -vec`", 20, "pictures", [](int size) {
        return both("createsamples",
                    concat("-info ", scenes(size, 3), ".txt -vec out/a.vec -num ", 2 * size));
    });
}

void training(const Table& table) {
    const char* const unit = "samples a class";
    for (const char* features : {"haar", "lbp", "hog"}) {
        table.row(concat("`train --features ", features, "`, 5 stages"), 200, unit, [&](int size) {
            return ours(concat("train --pos ", scenes(50, 3), ".txt --out out/a.xml --stages 5 --features ",
                               features, " --stage-positives ", size, " --stage-negatives ", size));
        });
    }
    table.row("`train`, 3 stages of 500 + 500", 20, "scenes", [](int size) {
        return ours(concat("train --pos ", scenes(size, 3), ".txt --out out/a.xml --stages 3",
                           " --stage-positives 500 --stage-negatives 500"));
    });
    const auto inputs = [](int size) {
        return concat("-data out -vec ", vec(size + size / 4), " -bg ", scenes(50, 0), ".txt ");
    };
    const auto counts = [](int size) { return concat("-numStages 3 -numPos ", size, " -numNeg ", size); };
    table.row("`traincascade`, Haar, 3 stages", 300, unit,
              [&](int size) { return ours("traincascade " + inputs(size) + counts(size)); });
    table.row("`traincascade`, LBP, 3 stages", 300, unit, [&](int size) {
        return both("traincascade", inputs(size) + counts(size) + " -featureType LBP");
    });
    for (const std::string flags : {"", " -maxtreesplits 2 -minpos 50"}) {
        table.row("`haartraining" + flags + "`, 3 stages", 300, unit, [&](int size) {
            return ours(
                concat("haartraining ", inputs(size), "-nstages 3 -npos ", size, " -nneg ", size, flags));
        });
    }
}

}  // namespace

int main(int argc, char** argv) {
    const support::TempDir dir;
    fs::current_path(dir.path());
    cv::setNumThreads(1);
    const Table table(argc, argv);
    for (const auto part : {detecting, describing, sampling, training}) part(table);
}
