#pragma once

#include <cerrno>
#include <filesystem>
#include <haarvest/io/detail/files.hpp>
#include <map>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#if HAARVEST_POSIX
#include <sys/file.h>
#include <sys/stat.h>
#endif

namespace haarvest::io {
namespace detail {

/// What is equal for all the names of one regular file, and empty for anything else.
inline std::string identityOf(const fs::path& path) {
#if HAARVEST_POSIX
    struct stat facts{};
    if (stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return {};
    return std::to_string(facts.st_dev) + ':' + std::to_string(facts.st_ino);
#else
    std::error_code unknown;
    return fs::is_regular_file(path, unknown) ? textOf(fs::canonical(path, unknown)) : "";
#endif
}

}  // namespace detail

/// Afterwards the file holds all of `bytes` or, if this throws `Error`, what it held before.
inline void writeFile(const std::filesystem::path& path, std::string_view bytes) {
    detail::writeFileAtomically(path, bytes);
}

/// Throws what `writeFile` would for a bad path, and changes nothing.
using detail::checkWritable;

/// Makes a folder and its parents, or throws `Error`.
using detail::makeFolder;

/// Keeps a job from writing over what it reads. Give it the job's files in any order: it throws `Error` as
/// soon as an output is an input too, under whatever name or link.
class OutputGuard {
public:
    void addInput(const std::filesystem::path& path) {
        // Most outputs are new, and then no input need be looked at.
        unchecked_.push_back(path);
        if (!outputs_.empty()) checkInputs();
    }

    void addOutput(const std::filesystem::path& path) {
        const std::string identity = detail::identityOf(path);
        if (identity.empty()) return;
        outputs_.try_emplace(identity, path);
        if (const auto input = inputs_.find(identity); input != inputs_.end()) refuse(path, input->second);
        checkInputs();
    }

private:
    void checkInputs() {
        for (const std::filesystem::path& input : std::exchange(unchecked_, {})) {
            const std::string identity = detail::identityOf(input);
            inputs_.try_emplace(identity, input);
            if (const auto output = outputs_.find(identity); output != outputs_.end())
                refuse(output->second, input);
        }
    }

    [[noreturn]] static void refuse(const std::filesystem::path& output, const std::filesystem::path& input) {
        const bool sameName = output.lexically_normal() == input.lexically_normal();
        detail::fail(detail::textOf(output), ": the output would replace this input",
                     sameName ? "" : ", which is read as " + detail::textOf(input),
                     "; write to another place");
    }

    std::vector<std::filesystem::path> unchecked_;
    std::map<std::string, std::filesystem::path> inputs_;
    std::map<std::string, std::filesystem::path> outputs_;
};

/// Reserves a file for a long job, and throws `Error` if another job has it or it cannot be written. The lock
/// is a hidden file beside it, and ends with this object or its process. It needs POSIX.
class OutputLock {
public:
    explicit OutputLock(const std::filesystem::path& path) {
        detail::checkWritable(path);
#if HAARVEST_POSIX
        std::error_code unknown;
        if (std::filesystem::is_other(path, unknown) || detail::descriptorOf(path) >= 0) return;
        const std::filesystem::path target =
            std::filesystem::weakly_canonical(std::filesystem::absolute(path), unknown);
        path_ = target.parent_path() / ("." + target.filename().string() + ".lock");
        // A job that ends removes its file, and a lock on that one would keep nobody out.
        for (struct stat facts{}; facts.st_nlink == 0;) {
            file_ = detail::openFile(path_, "ab");
            if (!file_)
                detail::fail(detail::textOf(path_), ": cannot be written: ", detail::lastSystemError());
            if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
                detail::fail(detail::textOf(path),
                             ": another job is writing this file; wait for it, or write to another place");
            }
            if (fstat(fileno(file_.get()), &facts) != 0) break;
        }
#endif
    }
    OutputLock(const OutputLock&) = delete;
    OutputLock& operator=(const OutputLock&) = delete;
    ~OutputLock() {
        std::error_code ignored;
        if (file_) std::filesystem::remove(path_, ignored);
    }

private:
    std::filesystem::path path_;
    detail::File file_;
};

}  // namespace haarvest::io
