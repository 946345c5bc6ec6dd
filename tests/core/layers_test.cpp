#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <support/catch.hpp>

namespace fs = std::filesystem;

TEST_CASE("a folder includes only the layers below it, and only io has third-party code") {
    const std::map<std::string, std::set<std::string>> below = {
        {"core", {}},
        {"simd", {"core"}},
        {"grouping", {"core"}},
        {"model", {"core"}},
        {"learning", {"core", "simd", "model"}},
        {"cascade", {"core", "model", "learning"}},
        {"imaging", {"core", "simd"}},
        {"features", {"core", "simd", "model", "imaging"}},
        {"detection", {"core", "simd", "model", "grouping", "imaging", "features"}},
        {"embedded", {"core", "imaging", "features", "detection"}},
        {"training",
         {"core", "simd", "model", "grouping", "learning", "cascade", "imaging", "features", "detection"}},
        {"io",
         {"core", "model", "grouping", "learning", "cascade", "imaging", "features", "detection", "embedded",
          "training"}}};
    const fs::path root = fs::path(HAARVEST_SOURCE_DIR) / "include" / "haarvest";
    const std::string directive = "#include ";
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
        if (entry.is_directory() || entry.path().parent_path() == root) continue;
        const std::string layer = fs::relative(entry.path(), root).begin()->string();
        std::ifstream file(entry.path());
        for (std::string line; std::getline(file, line);) {
            if (!line.starts_with(directive) || line.ends_with("HAARVEST_KERNEL")) continue;
            INFO(entry.path() << ": " << line);
            const fs::path included =
                line.substr(directive.size() + 1, line.find('>') - directive.size() - 1);
            if (*included.begin() == "haarvest") {
                const std::string used = std::next(included.begin())->stem().string();
                CHECK((used == layer || below.at(layer).contains(used)));
            } else if (layer != "io" && included != "immintrin.h" && included != "arm_neon.h" &&
                       entry.path().filename() != "process.hpp") {
                CHECK_FALSE(included.has_extension());
            }
        }
    }
}

TEST_CASE("the program and the Python module use only public names") {
    for (const char* folder : {"cli", "python/src"}) {
        for (const fs::path& file :
             fs::recursive_directory_iterator(fs::path(HAARVEST_SOURCE_DIR) / folder)) {
            std::ifstream lines(file);
            for (std::string line; std::getline(lines, line);) {
                INFO(file << ": " << line);
                CHECK((line.find("detail::") == line.npos && line.find("/detail/") == line.npos));
            }
        }
    }
}
