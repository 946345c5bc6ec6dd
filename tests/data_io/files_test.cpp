#include <sys/resource.h>

#include <csignal>
#include <haarvest/imaging/resize.hpp>
#include <haarvest/io/vec_file.hpp>
#include <string>
#include <support/catch.hpp>
#include <support/noise.hpp>
#include <support/temp_dir.hpp>
#include <vector>

using namespace haarvest;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

std::vector<GrayImage> smoothSamples(Size size, std::size_t count) {
    std::vector<GrayImage> samples(count);
    for (std::size_t at = 0; at < count; ++at) samples[at] = resize(support::noiseImage({6, 6}, at), size);
    return samples;
}

std::ptrdiff_t filesIn(const support::TempDir& dir) {
    return std::distance(fs::directory_iterator(dir.path()), {});
}

}  // namespace

TEST_CASE("a write that fails half way leaves the old file, and nothing else") {
    const support::TempDir dir;
    const fs::path path = dir.write("model.xml", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    std::string message;
    try {
        io::detail::writeFileAtomically(path, std::string(100'000, 'x'));
    } catch (const Error& error) {
        message = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    CHECK_THAT(message, mentions("model.xml: cannot be written"));
    CHECK(support::readFile(path) == "old");
    CHECK(filesIn(dir) == 1);
}

TEST_CASE("replacing a file keeps its link and its permissions") {
    const support::TempDir dir;
    const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(dir.write("real", "old"), secret);
    fs::create_symlink("real", dir / "link");
    io::detail::writeFileAtomically(dir / "link", "new");
    CHECK(fs::is_symlink(dir / "link"));
    CHECK(support::readFile(dir / "real") == "new");
    CHECK(fs::status(dir / "real").permissions() == secret);
}

TEST_CASE("checking an output path names the fault and changes nothing") {
    const support::TempDir dir;
    io::detail::checkWritable(dir / "new.xml");
    CHECK(filesIn(dir) == 0);
    CHECK_THROWS_WITH(io::detail::checkWritable(dir / "no/new.xml"), mentions("does not exist"));
    CHECK_THROWS_WITH(io::detail::checkWritable(dir.path()), mentions("is a folder"));
    CHECK_THROWS_WITH(io::detail::checkWritable(dir / std::string(300, 'n')), mentions("cannot be written"));
}

TEST_CASE("a file past the size limit is refused") {
    const support::TempDir dir;
    const fs::path path = dir.write("big", std::string(101, 'x'));
    CHECK(io::detail::readFile(path, 101).size() == 101);
    CHECK_THROWS_WITH(io::detail::readFile(path, 100), mentions("larger than the limit"));
}

TEST_CASE("a .vec file has OpenCV's layout") {
    const support::TempDir dir;
    GrayImage sample({2, 1}, 7);
    sample(1, 0) = 200;
    io::writeVec(dir / "a.vec", std::vector{sample});
    CHECK(support::readFile(dir / "a.vec") == "\1\0\0\0\2\0\0\0\0\0\0\0\0\7\0\xC8\0"s);
    CHECK_THROWS_AS(io::writeVec(dir / "a.vec", std::vector{sample, GrayImage({1, 2})}),
                    std::invalid_argument);
}

TEST_CASE("a .vec file holds what its length says") {
    const support::TempDir dir;
    const std::vector<GrayImage> samples = smoothSamples({12, 12}, 5);
    io::writeVec(dir / "a.vec", samples);
    std::string bytes = support::readFile(dir / "a.vec");
    for (const std::string& count : {"\0\0\0\0"s, "\2\0\0\0"s, "\xE8\3\0\0"s, "\xFF\xFF\xFF\xFF"s}) {
        CHECK(io::readVec(dir.write("b.vec", bytes.replace(0, 4, count))) == samples);
    }
    CHECK(io::readVec(dir.write("cut.vec", bytes.substr(0, bytes.size() - 9))).size() == 4);
    CHECK_THROWS_WITH(io::readVec(dir.write("text.vec", "these are not samples")),
                      mentions("not a .vec file"));

    io::writeVec(dir / "a.vec", std::vector(3, GrayImage({12, 12}, 9)));
    bytes = support::readFile(dir / "a.vec");
    CHECK_THROWS_WITH(io::readVec(dir.write("joined.vec", bytes + bytes)), mentions("samples merge"));
}

TEST_CASE("a .vec file without a window is square, or the message lists the shapes") {
    const support::TempDir dir;
    io::writeVec(dir / "a.vec", smoothSamples({50, 20}, 9));
    CHECK(io::readVec(dir / "a.vec", {50, 20}) == smoothSamples({50, 20}, 9));
    CHECK_THROWS_WITH(io::readVec(dir / "a.vec"),
                      mentions("--window") && mentions("20x50, 25x40, 40x25, 50x20 (they look like 50x20)"));
    CHECK_THROWS_WITH(io::readVec(dir / "a.vec", {24, 24}), mentions("1000 pixels") && mentions("576"));

    io::writeVec(dir / "wide.vec", smoothSamples({36, 16}, 9));
    CHECK_THROWS_WITH(io::readVec(dir / "wide.vec"), mentions("look like 36x16"));
    io::writeVec(dir / "noise.vec", std::vector{support::noiseImage({24, 24}, 1)});
    CHECK(io::readVec(dir / "noise.vec")[0].size() == Size{24, 24});
}
