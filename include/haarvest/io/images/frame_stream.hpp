#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <haarvest/io/image_file.hpp>
#include <haarvest/io/images/codecs.hpp>
#include <haarvest/io/images/y4m.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace haarvest::io::detail {

/// The work of a `FrameReader`, which has the contracts.
class FrameStream {
public:
    FrameStream(const std::filesystem::path& path, const ImageOptions& options)
        : name_(path == "-" ? "standard input" : detail::textOf(path)),
          options_(options),
          owned_(path == "-" ? detail::File() : detail::openFile(path, "rb")),
          file_(path == "-" ? stdin : owned_.get()) {
        if (file_ == nullptr) detail::fail(name_, ": cannot be opened: ", detail::lastSystemError());
#ifdef _WIN32
        _setmode(_fileno(file_), _O_BINARY);
#endif
    }

    [[nodiscard]] static bool isStream(const std::filesystem::path& path) {
        std::error_code unknown;
        if (path == "-" || std::filesystem::is_other(path, unknown)) return true;
        const detail::File file = detail::openFile(path, "rb");
        const auto peek = [&](std::size_t count) {
            std::string bytes(count, '\0');
            bytes.resize(file ? std::fread(bytes.data(), 1, count, file.get()) : 0);
            return bytes;
        };
        const std::string start = peek(longestHeader);
        if (!isPnm(start)) return start.starts_with(detail::y4mSignature);
        try {
            const detail::PnmDecoder first(start, 0);
            return !first.isText() && std::fseek(file.get(), static_cast<long>(first.end()), SEEK_SET) == 0 &&
                   isPnm(withoutBlanks(peek(32)));
        } catch (const Error&) {
            return false;
        }
    }

    bool next() {
        try {
            gray_ = {};
            color_ = {};
            if (!readFrame()) return false;
            ++count_;
            return true;
        } catch (const Error& error) {
            detail::fail(name_, count_ > 0 ? detail::concat(": frame ", count_) : "", ": ", error.what());
        }
    }

    [[nodiscard]] bool isVideo() const { return y4m_ || isPnm(bytes_); }

    [[nodiscard]] GrayView gray() {
        if (gray_.data != nullptr) return gray_;
        if (y4m_) return gray_ = y4m_->gray(bytes_, grayBuffer_);
        if (plain_ && !options_.openCv) return gray_ = haarvest::detail::grayOf(color(), grayBuffer_);
        grayBuffer_ = decoded(options_.openCv ? detail::Decode::openCv : detail::Decode::gray).gray();
        return gray_ = grayBuffer_;
    }

    [[nodiscard]] ImageView color() {
        if (!color_.size().empty()) return color_;
        if (plain_) return color_ = plain_->view(bytes_.data() + plain_->offset, plain_->size.height);
        if (!y4m_) return color_ = colorBuffer_ = decoded(detail::Decode::color).color();
        if (!y4m_->hasColor()) return gray();
        y4m_->toRgb(bytes_, gray(), colorBuffer_);
        return color_ = colorBuffer_;
    }

private:
    static constexpr std::size_t longestHeader = 4096;

    static bool isPnm(std::string_view bytes) {
        return detail::imageFormatOf(bytes) == detail::ImageFormat::pnm;
    }

    static bool isBlank(int letter) {
        return letter >= 0 && detail::pnmBlanks.find(static_cast<char>(letter)) != std::string_view::npos;
    }

    static std::string_view withoutBlanks(std::string_view text) {
        return text.substr((std::min)(text.find_first_not_of(detail::pnmBlanks), text.size()));
    }

    [[nodiscard]] detail::Raster decoded(detail::Decode wanted) const {
        return detail::naming(name_, [&] { return detail::decodeImage(bytes_, wanted); });
    }

    bool readFrame() {
        int first = std::getc(file_);
        while (count_ > 0 && isBlank(first)) first = std::getc(file_);
        if (first == EOF) {
            checkRead();
            if (count_ == 0) detail::fail("is empty");
            return false;
        }
        std::string header(1, static_cast<char>(first));
        const int second = std::getc(file_);
        if (second != EOF) header += static_cast<char>(second);
        if (y4m_ || (count_ == 0 && header == "YU")) {
            readY4m(std::move(header));
        } else if (first == 'P' && second >= '1' && second <= '6') {
            readPnm(std::move(header));
        } else if (count_ == 0) {
            readPicture(std::move(header));
        } else {
            detail::fail("does not start with a PNM header");
        }
        return true;
    }

    void readY4m(std::string line) {
        const auto finishLine = [&] {
            for (int letter = 0; (letter = std::getc(file_)) != '\n'; line += static_cast<char>(letter)) {
                if (letter == EOF) refuseCut();
                if (line.size() > longestHeader) detail::fail("has no Y4M header");
            }
        };
        finishLine();
        if (!y4m_) {
            if (!line.starts_with(detail::y4mSignature)) detail::fail("has no Y4M header");
            y4m_.emplace(std::exchange(line, {}));
            finishLine();
        }
        if (!line.starts_with("FRAME")) detail::fail("does not start with FRAME");
        if (!fill(0, y4m_->frameBytes())) refuseCut();
    }

    void readPnm(std::string header) {
        const bool bitmap = header[1] == '1' || header[1] == '4';
        appendWords(header, bitmap ? 2 : 3, false, longestHeader);
        const detail::PnmDecoder frame(header, 0);
        plain_ = frame.plainRows();
        if (frame.isText()) {
            appendWords(header, frame.samples(), bitmap, detail::maxFileBytes);
            bytes_ = std::move(header);
            return;
        }
        bytes_.resize((std::max)(bytes_.size(), header.size()));
        std::ranges::copy(header, bytes_.begin());
        if (!fill(header.size(), frame.end())) refuseCut();
    }

    /// Appends so many numbers, or digits, and the blank after the last number. Comments are left out.
    void appendWords(std::string& text, std::size_t count, bool digits, std::size_t limit) {
        for (bool inWord = false; count > 0;) {
            int letter = std::getc(file_);
            if (letter == '#') {
                while (letter != '\n' && letter != '\r' && letter != EOF) letter = std::getc(file_);
            }
            if (letter == EOF && !(inWord && count == 1)) refuseCut();
            if (text.size() >= limit) detail::failDamaged("PNM", "a number is malformed");
            const bool blank = letter == EOF || isBlank(letter);
            text += blank ? ' ' : static_cast<char>(letter);
            if (digits ? !blank : blank && inWord) --count;
            inWord = !blank && !digits;
        }
    }

    void readPicture(std::string start) {
        bytes_ = std::move(start);
        for (bool more = true; more;) {
            if (bytes_.size() >= detail::maxFileBytes) detail::fail("is larger than the limit of 2048 MiB");
            more = fill(bytes_.size(), (std::max)(2 * bytes_.size(), std::size_t{1} << 16U));
            if (detail::imageFormatOf(bytes_) == detail::ImageFormat::unknown || holdsSeveralPictures()) {
                detail::fail(
                    "is neither one picture nor a stream of PNM or Y4M frames; have ffmpeg write it with ",
                    "'-f yuv4mpegpipe' or '-f image2pipe -c:v ppm'");
            }
        }
    }

    [[nodiscard]] bool holdsSeveralPictures() const {
        const std::string_view bytes = bytes_;
        const detail::ImageFormat format = detail::imageFormatOf(bytes);
        std::size_t end = bytes.size();
        if (format == detail::ImageFormat::jpeg) {
            // A camera's multi-picture file has its previews after the photograph.
            if (bytes.substr(0, 1U << 18U).find({"MPF\0", 4}) == bytes.npos)
                end = detail::outlineOfJpeg(bytes).length;
        } else if (format == detail::ImageFormat::png) {
            end = (std::min)(bytes.find(detail::pngEnd), end) + detail::pngEnd.size();
        } else if (format == detail::ImageFormat::bmp) {
            end = detail::littleEndian(bytes.substr(2, 4));
        } else if (format == detail::ImageFormat::webp) {
            end = std::size_t{8} + detail::littleEndian(bytes.substr(4, 4));
        }
        return end > 0 && end < bytes.size() && detail::imageFormatOf(bytes.substr(end)) == format;
    }

    /// Reads the frame's bytes from `have` up to `length`; false if the stream ends first. The buffer grows
    /// only as bytes arrive, so a header that lies costs no memory.
    bool fill(std::size_t have, std::size_t length) {
        while (have < length) {
            bytes_.resize((std::min)(length, (std::max)(bytes_.size(), 2 * have + (1U << 20U))));
            have += std::fread(bytes_.data() + have, 1, bytes_.size() - have, file_);
            if (have < bytes_.size()) break;
        }
        bytes_.resize(have);
        checkRead();
        return have == length;
    }

    void checkRead() const {
        if (std::ferror(file_) != 0) detail::fail("cannot be read: ", detail::lastSystemError());
    }

    [[noreturn]] void refuseCut() const {
        checkRead();
        detail::fail("is cut short");
    }

    std::string name_;
    ImageOptions options_;
    detail::File owned_;
    std::FILE* file_;
    std::size_t count_ = 0;
    std::optional<detail::Y4mFormat> y4m_;
    std::optional<detail::PlainRows> plain_;
    std::string bytes_;
    GrayView gray_;
    ImageView color_;
    GrayImage grayBuffer_;
    Image colorBuffer_;
};

}  // namespace haarvest::io::detail
