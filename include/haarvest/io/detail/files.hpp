#pragma once

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <haarvest/core/error.hpp>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <unistd.h>
#define HAARVEST_POSIX 1
#else
#define HAARVEST_POSIX 0
#endif

namespace haarvest::io::detail {

namespace fs = std::filesystem;
using haarvest::detail::concat;
using haarvest::detail::fail;

/// The largest file that any reader takes.
inline constexpr std::size_t maxFileBytes = std::size_t{1} << 31U;

/// A path as UTF-8, for messages and lists. `<<` on a path would quote and escape it.
inline std::string textOf(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline fs::path pathOf(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

inline std::string lastSystemError() {
    return std::generic_category().message(errno);
}

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// Null, with `errno` set, on failure.
inline File openFile(const fs::path& path, const char* mode) {
#ifdef _WIN32
    return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
    return File(std::fopen(path.c_str(), mode));
#endif
}

/// The first `count` bytes of a file or pipe, or all if there are fewer.
inline std::string readStart(const fs::path& path, std::size_t count) {
    std::error_code unknown;
    if (fs::is_directory(path, unknown)) fail(textOf(path), ": is a folder, where a file was expected");
    const File file = openFile(path, "rb");
    if (!file) fail(textOf(path), ": cannot be opened: ", lastSystemError());
    const std::uintmax_t size = fs::file_size(path, unknown);
    std::string bytes;
    for (std::size_t step = unknown ? 1U << 16U : size + 1; bytes.size() < count; step = bytes.size()) {
        const std::size_t have = bytes.size();
        const std::size_t wanted = (std::min)(step, count - have);
        bytes.resize(have + wanted);
        bytes.resize(have + std::fread(bytes.data() + have, 1, wanted, file.get()));
        if (bytes.size() < have + wanted) break;
    }
    if (std::ferror(file.get()) != 0) fail(textOf(path), ": cannot be read: ", lastSystemError());
    return bytes;
}

/// Repositories that use Git LFS hold such a note in place of each large file.
inline void refuseLfsPointer(const fs::path& path, std::string_view start) {
    if (start.starts_with("version https://git-lfs.")) {
        fail(textOf(path), ": is a Git LFS pointer, not the file itself; run 'git lfs pull' to fetch it");
    }
}

/// A whole file. Refuses one of more than `limit` bytes, and a Git LFS pointer.
inline std::string readFile(const fs::path& path, std::size_t limit = maxFileBytes) {
    std::error_code unknown;
    const bool knownTooLarge = fs::file_size(path, unknown) > limit && !unknown;
    std::string bytes = knownTooLarge ? std::string() : readStart(path, limit + 1);
    if (knownTooLarge || bytes.size() > limit) {
        fail(textOf(path), ": is larger than the limit of ", limit >> 20U, " MiB");
    }
    refuseLfsPointer(path, bytes);
    return bytes;
}

/// The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for, or -1.
inline int descriptorOf(fs::path path) {
    constexpr int mostLinks = 8;
    std::error_code error;
    for (int link = 0; link < mostLinks && !error; ++link) {
        if (std::error_code unknown; fs::equivalent(path.parent_path(), "/dev/fd", unknown)) {
            const std::string digits = textOf(path.filename());
            int descriptor = -1;
            std::from_chars(digits.data(), digits.data() + digits.size(), descriptor);
            return descriptor;
        }
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return -1;
}

/// Opens a device, a pipe or a descriptor. A file behind a descriptor goes on from where it is.
inline File openDirectly(const fs::path& path) {
#if HAARVEST_POSIX
    if (const int descriptor = descriptorOf(path); descriptor >= 0) {
        std::fflush(stdout);
        const int copy = dup(descriptor);
        File file(copy < 0 ? nullptr : fdopen(copy, "wb"));
        if (!file && copy >= 0) close(copy);
        return file;
    }
#endif
    return openFile(path, "wb");
}

/// When to wait until a file has reached the disk. A new file that is not waited for may be lost in a power
/// cut, but nothing else is.
enum class Sync { always, whenReplacing };

/// A file beside `path` that takes its place on `commit` and is removed otherwise. A link is followed, and
/// the old permissions are kept. A device or pipe, such as /dev/stdout, is written directly.
class Replacement {
public:
    explicit Replacement(const fs::path& path) : name_(textOf(path)) {
        std::error_code error;
        const fs::file_status old = fs::status(path, error);
        if (path.empty()) fail("the output path is empty");
        if (!fs::status_known(old)) refuse(error.message());
        if (fs::is_directory(old) || !path.has_filename()) refuse("it is a folder; give a file's name");
        if (fs::is_other(old) || descriptorOf(path) >= 0) {
            target_ = path;
            return;
        }
        replaces_ = fs::exists(old);
        target_ = replaces_ ? fs::canonical(path, error) : path;
        if (replaces_ && !openFile(target_, "ab")) refuse(lastSystemError());
        const fs::path folder = target_.parent_path();
        if (!folder.empty() && !fs::is_directory(folder, error)) {
            refuse(concat("the folder ", textOf(folder), " does not exist; create it first"));
        }
        temporary_ = folder / concat(".haarvest-", std::random_device{}(), ".tmp");
        file_ = openFile(temporary_, "wbx");
        if (!file_) refuse(lastSystemError());
        if (replaces_) fs::permissions(temporary_, old.permissions(), error);
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        file_.reset();
        std::error_code ignored;
        if (!temporary_.empty()) fs::remove(temporary_, ignored);
    }

    void commit(std::string_view bytes, [[maybe_unused]] Sync sync) {
        if (temporary_.empty()) file_ = openDirectly(target_);
        if (!file_ || (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1) ||
            std::fflush(file_.get()) != 0) {
            refuse(lastSystemError());
        }
        if (temporary_.empty()) return;
#if HAARVEST_POSIX
        if ((replaces_ || sync == Sync::always) && fsync(fileno(file_.get())) != 0 && errno != EINVAL)
            refuse(lastSystemError());
#endif
        if (std::fclose(file_.release()) != 0) refuse(lastSystemError());
        std::error_code error;
        fs::rename(temporary_, target_, error);
        if (error) refuse(error.message());
        temporary_.clear();
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const { fail(name_, ": cannot be written: ", cause); }

    std::string name_;
    fs::path target_;
    fs::path temporary_;
    bool replaces_ = false;
    File file_;
};

/// Afterwards the file holds all of `bytes` or, if this throws, what it held before.
inline void writeFileAtomically(const fs::path& path, std::string_view bytes, Sync sync = Sync::always) {
    Replacement(path).commit(bytes, sync);
}

/// Throws what `writeFileAtomically` would for a bad path, and changes nothing.
inline void checkWritable(const fs::path& path) {
    const Replacement trial(path);
}

/// Makes a folder and its parents, if they do not exist.
inline void makeFolder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (error) fail(textOf(path), ": the folder cannot be created: ", error.message());
}

}  // namespace haarvest::io::detail
