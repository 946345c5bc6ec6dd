// Fuzzes picture files, streams of frames and .vec files.

#include <fuzz/target.hpp>
#include <haarvest/io/frame_reader.hpp>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/images/frame_stream.hpp>
#include <haarvest/io/vec_file.hpp>
#include <string>
#include <vector>

using namespace haarvest;
using fuzz::expect;
using io::detail::Decode;

namespace {

void readPicture(const std::string& bytes) {
    const Size size = io::detail::decodeImage(bytes, Decode::size).size();
    // A header may rightly ask for hundreds of megabytes.
    if (size.area() > 1 << 16) return;
    expect(io::detail::decodeImage(bytes, Decode::openCv).gray().size().area() == size.area(),
           "OpenCV's reading has as many pixels");
    for (const Decode wanted : {Decode::gray, Decode::color}) {
        io::detail::Raster raster = io::detail::decodeImage(bytes, wanted);
        expect(raster.size() == size, "the quick check gives the picture's size");
        if (wanted == Decode::gray) continue;
        raster = io::detail::Raster(raster.color());
        expect(io::detail::decodeImage(io::detail::JpegEncoder().encode(raster), wanted).size() == size,
               "a written JPEG file has the picture's size");
        for (const std::string& written :
             {encodePnm(raster), io::detail::PngEncoder().encode(raster), encodeBmp(raster)}) {
            expect(io::detail::decodeImage(written, wanted).gray() == raster.gray(),
                   "a written picture reads back");
        }
    }
}

void readFrames(const std::string& bytes) {
    static const support::TempDir folder;
    const std::filesystem::path path = folder.write("frames", bytes);
    if (!io::FrameReader::isStream(path)) return;
    for (io::FrameReader frames(path); frames.next();)
        expect(toGray(frames.color()).size() == frames.gray().size(), "a frame has one size");
}

void readSamples(const std::string& bytes) {
    static const support::TempDir folder;
    const std::filesystem::path path = folder.write("samples.vec", bytes);
    const Size shape = io::detail::VecFile(path).likelyShape();
    const std::vector<GrayImage> samples = io::readVec(path, bytes[0] % 2 == 0 ? shape : Size{});
    if (samples.empty()) return;
    io::writeVec(path, samples);
    expect(io::readVec(path, samples[0].size()) == samples, "written samples read back");
}

}  // namespace

bool fuzz::accepts(const std::string& bytes) {
    try {
        if (bytes.starts_with('Y') || bytes.starts_with('P')) readFrames(bytes);
        if (bytes.starts_with(io::detail::y4mSignature)) return true;
        const bool isPicture = io::detail::imageFormatOf(bytes) != io::detail::ImageFormat::unknown;
        !isPicture&& io::detail::VecFile::hasHeader(bytes) ? readSamples(bytes) : readPicture(bytes);
        return true;
    } catch (const Error&) {
        return false;
    }
}
