#include "outputs.hpp"

#include <cctype>
#include <haarvest/io/output_files.hpp>
#include <list>

namespace cli {
namespace {

haarvest::io::OutputGuard guard;
std::list<haarvest::io::OutputLock> locks;

}  // namespace

std::string extensionOf(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

void addInput(const std::filesystem::path& path) {
    guard.addInput(path);
}

void addOutput(const std::filesystem::path& path) {
    guard.addOutput(path);
}

void prepareOutput(const std::filesystem::path& path) {
    haarvest::io::checkWritable(path);
    guard.addOutput(path);
}

void reserveOutput(const std::filesystem::path& path) {
    locks.emplace_back(path);
    guard.addOutput(path);
}

}  // namespace cli
