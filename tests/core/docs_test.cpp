#include <filesystem>
#include <sstream>
#include <string>
#include <support/catch.hpp>
#include <support/temp_dir.hpp>

namespace fs = std::filesystem;

namespace {

std::string withoutSpace(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
    return text;
}

}  // namespace

TEST_CASE("each C++ block in the docs is an excerpt of code that the tests compile") {
    const fs::path root = HAARVEST_SOURCE_DIR;
    std::string code;
    for (const char* folder : {"examples", "tests"}) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
            if (entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp") {
                code += withoutSpace(support::readFile(entry.path()));
            }
        }
    }
    std::string pages = support::readFile(root / "README.md");
    for (const fs::directory_entry& entry : fs::directory_iterator(root / "docs")) {
        if (entry.path().extension() == ".md") pages += support::readFile(entry.path());
    }
    const std::string fence = "```cpp\n";
    REQUIRE(pages.find(fence) != std::string::npos);
    for (std::size_t at = pages.find(fence); at != std::string::npos; at = pages.find(fence, at)) {
        at += fence.size();
        const std::string block = pages.substr(at, pages.find("```", at) - at);
        INFO(block);
        CHECK(code.find(withoutSpace(block)) != std::string::npos);
    }
}
