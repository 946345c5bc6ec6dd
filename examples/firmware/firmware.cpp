// Finds objects in each frame of a camera. model.hpp is written by `haarvest convert --format embedded`.

#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <haarvest/embedded.hpp>
#include <initializer_list>

#include "board.hpp"
#include "model.hpp"

namespace {

namespace embedded = haarvest::embedded;

std::array<std::uint8_t, 2 * model.plan.frame.area()> pixels;
std::array<std::byte, embedded::scratchBytes(model)> scratch;

void printLine(const char* word, std::initializer_list<long> numbers) {
    board::print(word);
    for (const long number : numbers) {
        std::array<char, 24> text{' '};
        std::to_chars(&text[1], &text.back(), number);
        board::print(text.data());
    }
    board::print("\n");
}

}  // namespace

void runFirmware() {
    while (board::capture(pixels)) {
        board::startCounting();
        const embedded::Frame frame{pixels.data(), model.plan.frame, embedded::Layout::rgb565};
        const auto [status, objects] = embedded::detect(model, frame, scratch);
        printLine("frame", {static_cast<long>(status), static_cast<long>(board::instructions())});
        for (const auto& [box, neighbors, label, score] : objects)
            printLine("object", {label, box.x, box.y, box.width, box.height, std::lround(score * 10000)});
    }
    printLine("stack", {static_cast<long>(board::stackBytes())});
}
