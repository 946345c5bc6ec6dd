#include "inputs.hpp"

#include <haarvest/io/training_data.hpp>

#include "console.hpp"

namespace cli {
namespace io = haarvest::io;

namespace {

io::InputOptions withNotes(io::InputOptions options) {
    options.note = note;
    return options;
}

}  // namespace

io::Positives readPositives(const std::vector<std::filesystem::path>& paths,
                            const io::InputOptions& options) {
    return io::readPositives(paths, withNotes(options));
}

io::ImageFiles readBackgrounds(const std::vector<std::filesystem::path>& paths,
                               const io::InputOptions& options) {
    return io::readBackgrounds(paths, withNotes(options));
}

std::vector<io::Scene> readScenes(const std::filesystem::path& path, const io::InputOptions& options) {
    return io::readScenes(path, withNotes(options));
}

io::detail::Dataset readDataset(const std::filesystem::path& path) {
    return io::detail::readDataset(path);
}

void readAll(std::initializer_list<std::function<void()>> readers) {
    std::vector<std::string> problems;
    for (const std::function<void()>& read : readers) {
        try {
            read();
        } catch (const io::InputError& error) {
            problems.insert(problems.end(), error.problems().begin(), error.problems().end());
        }
    }
    if (!problems.empty()) throw io::InputError(std::move(problems));
}

}  // namespace cli
