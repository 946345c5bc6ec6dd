#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <haarvest/detection/image_cascade.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/io/detail/files.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace haarvest::io {
namespace detail {

inline std::string textOf(Size size) {
    return concat(size.width, 'x', size.height);
}

/// OpenCV's sample file: a header of 12 bytes, then for each sample a zero byte and 16 bits for each pixel.
class VecFile {
public:
    static constexpr std::size_t headerBytes = 12;

    explicit VecFile(const fs::path& path) : name_(textOf(path)), bytes_(readFile(path)) {
        if (!hasHeader(bytes_)) {
            fail(name_, ": is not a .vec file, as it ", bytes_.empty() ? "is empty" : "has no valid header",
                 "; make it again with 'haarvest createsamples'");
        }
    }

    [[nodiscard]] static bool hasHeader(std::string_view bytes) {
        return bytes.size() >= headerBytes && word(bytes, 4) > 0 && word(bytes, 4) <= 1U << 20U &&
               (bytes.size() == headerBytes || bytes[headerBytes] == '\0');
    }

    [[nodiscard]] int pixels() const { return static_cast<int>(word(bytes_, 4)); }
    [[nodiscard]] std::size_t claimed() const { return word(bytes_, 0); }
    [[nodiscard]] std::size_t count() const { return (bytes_.size() - headerBytes) / sampleBytes(); }
    [[nodiscard]] bool endsInsideSample() const { return (bytes_.size() - headerBytes) % sampleBytes() != 0; }

    /// The windows that have this many pixels and no side under 4 or over 8 times the other.
    [[nodiscard]] std::vector<Size> shapes() const {
        std::vector<Size> found;
        for (int width = 4; width <= maxWindowSide; ++width) {
            const int height = pixels() / width;
            if (width * height == pixels() && height >= 4 && width <= 8 * height && height <= 8 * width) {
                found.push_back({width, height});
            }
        }
        return found;
    }

    /// The shape in which each row clearly resembles the one above, or an empty size.
    [[nodiscard]] Size likelyShape() const {
        Size best;
        double bestDip = 0.9;
        for (const Size shape : shapes()) {
            if (const double depth = dip(shape.width); depth < bestDip) {
                best = shape;
                bestDip = depth;
            }
        }
        return best;
    }

    /// The square window, if there is one and the samples do not contradict it; otherwise an empty size.
    [[nodiscard]] Size squareShape() const {
        int side = 1;
        while (side * side < pixels()) ++side;
        if (side * side != pixels() || (dip(side) > 0.98 && !likelyShape().empty())) return {};
        return {side, side};
    }

    /// Every sample. An empty `window` stands for `squareShape()`.
    [[nodiscard]] std::vector<GrayImage> samples(Size window) const {
        const Size shape = window.empty() ? squareShape() : window;
        if (shape.area() != pixels()) refuse(window);
        std::vector<GrayImage> images(count(), GrayImage(shape));
        for (std::size_t sample = 0; sample < images.size(); ++sample) {
            if (bytes_[headerBytes + sample * sampleBytes()] != '\0') {
                fail(name_, ": sample ", sample + 1,
                     " is damaged, as happens when .vec files are joined with ",
                     "cat; join them with 'haarvest samples merge'");
            }
            std::uint8_t* to = images[sample].row(0);
            for (int at = 0, end = pixels(); at < end; ++at) to[at] = pixel(sample, at);
        }
        return images;
    }

private:
    static std::uint32_t word(std::string_view bytes, std::size_t at) {
        std::uint32_t value = 0;
        for (std::size_t byte = 4; byte-- > 0;)
            value = value << 8U | static_cast<std::uint8_t>(bytes[at + byte]);
        return value;
    }

    [[nodiscard]] std::size_t sampleBytes() const { return 1 + std::size_t{2} * word(bytes_, 4); }

    [[nodiscard]] std::uint8_t pixel(std::size_t sample, int at) const {
        return static_cast<std::uint8_t>(
            bytes_[headerBytes + sample * sampleBytes() + 1 + 2 * static_cast<std::size_t>(at)]);
    }

    /// How much pixels `width` apart differ, relative to those a little nearer or further. It is below 1 at
    /// the true width, where they are vertical neighbours.
    [[nodiscard]] double dip(int width) const {
        const auto roughness = [&](int lag) {
            double sum = 1;
            for (std::size_t sample = 0; sample < count(); sample += 1 + count() / 32) {
                for (int at = 0; at + width + 2 < pixels(); ++at) {
                    sum += std::abs(pixel(sample, at) - pixel(sample, at + lag));
                }
            }
            return sum;
        };
        return width < 3 ? 1 : roughness(width) / (std::min)(roughness(width - 2), roughness(width + 2));
    }

    [[noreturn]] void refuse(Size window) const {
        std::string fitting;
        for (const Size shape : shapes()) fitting += (fitting.empty() ? ": " : ", ") + textOf(shape);
        const Size likely = likelyShape();
        fail(name_, ": its samples have ", pixels(), " pixels, ",
             window.empty() ? "and the file does not record their shape"
                            : concat("but a window of ", textOf(window), " has ", window.area()),
             "; give --window WxH (or -w and -h) with a shape that fits", fitting,
             likely.empty() ? "" : concat(" (they look like ", textOf(likely), ")"));
    }

    std::string name_;
    std::string bytes_;
};

}  // namespace detail

/// Every whole sample in a .vec file, whatever count its header claims. The file records only the number of
/// pixels, so `window` gives the shape; it may be left out for square samples.
[[nodiscard]] inline std::vector<GrayImage> readVec(const std::filesystem::path& path, Size window = {}) {
    return detail::VecFile(path).samples(window);
}

/// Writes a .vec file. There must be a sample, and all must have one size.
inline void writeVec(const std::filesystem::path& path, std::span<const GrayImage> samples) {
    haarvest::detail::require(!samples.empty() && !samples[0].size().empty(), "a .vec file needs a sample");
    const Size size = samples[0].size();
    const auto pixels = static_cast<std::size_t>(size.area());
    std::string bytes(detail::VecFile::headerBytes + samples.size() * (1 + 2 * pixels), '\0');
    for (std::size_t byte = 0; byte < 4; ++byte) {
        bytes[byte] = static_cast<char>(samples.size() >> (8 * byte));
        bytes[4 + byte] = static_cast<char>(pixels >> (8 * byte));
    }
    char* to = bytes.data() + detail::VecFile::headerBytes;
    for (const GrayImage& sample : samples) {
        if (sample.size() != size) {
            detail::fail<std::invalid_argument>("a .vec file cannot hold samples of both ",
                                                detail::textOf(size), " and ", detail::textOf(sample.size()));
        }
        ++to;
        for (std::size_t at = 0; at < pixels; ++at, to += 2) *to = static_cast<char>(sample.row(0)[at]);
    }
    detail::writeFileAtomically(path, bytes);
}

}  // namespace haarvest::io
