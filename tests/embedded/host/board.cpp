// A board for examples/firmware on this computer. Its camera is the file that its argument names.

#include "board.hpp"

#include <cstdio>

namespace {

std::FILE* camera = nullptr;

}  // namespace

bool board::capture(std::span<std::uint8_t> pixels) {
    return std::fread(pixels.data(), pixels.size(), 1, camera) == 1;
}

void board::print(const char* text) {
    static_cast<void>(std::fputs(text, stdout));
}

void board::startCounting() {}

std::uint32_t board::instructions() {
    return 0;
}

std::size_t board::stackBytes() {
    return 0;
}

int main(int argc, char** argv) {
    if (argc != 2 || (camera = std::fopen(argv[1], "rb")) == nullptr) return 1;
    runFirmware();
}
