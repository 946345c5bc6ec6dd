// Arm's MPS2 board with a Cortex-M4, as qemu emulates it. Its camera is the file frames.rgb565 and its
// console is the host's, both through semihosting.

#include <algorithm>
#include <array>
#include <string_view>

#include "board.hpp"

// From mps2.ld.
extern "C" std::uint32_t dataSource[], dataStart[], dataEnd[], zerosEnd[], stackEnd[];

namespace {

enum class Request : std::uintptr_t { open = 1, write = 4, read = 6, exit = 0x18 };

std::uintptr_t askHost(Request request, std::uintptr_t argument) {
    std::uintptr_t result = 0;
    __asm__ volatile("mov r0, %1\n\tmov r1, %2\n\tbkpt 0xAB\n\tmov %0, r0"
                     : "=r"(result)
                     : "r"(request), "r"(argument)
                     : "r0", "r1", "memory");
    return result;
}

std::uintptr_t addressOf(const void* memory) {
    return reinterpret_cast<std::uintptr_t>(memory);
}

volatile std::uint32_t& at(std::uintptr_t address) {
    return *reinterpret_cast<volatile std::uint32_t*>(address);
}

constexpr std::uintptr_t coprocessorAccess = 0xE000ED88;
constexpr std::uintptr_t timerControl = 0x40000000;
constexpr std::uintptr_t timerValue = 0x40000004;
/// With `-icount shift=0` an instruction takes a nanosecond, and the timer runs at 25 MHz.
constexpr std::uint32_t instructionsPerTick = 40;
constexpr std::uint32_t unusedStack = 0x5AFE57AC;

std::uintptr_t camera = 0;

[[noreturn]] void stop(bool succeeded) {
    for (;;) askHost(Request::exit, succeeded ? 0x20026 : 0x20023);
}

void fault() {
    board::print("the processor faulted\n");
    stop(false);
}

}  // namespace

extern "C" [[noreturn]] void reset() {
    at(coprocessorAccess) = 0xFU << 20U;
    __asm__ volatile("dsb\n\tisb" ::: "memory");
    std::copy(dataSource, dataSource + (dataEnd - dataStart), dataStart);
    std::fill(dataEnd, zerosEnd, 0U);
    constexpr std::uintptr_t ownStack = 256;
    std::fill_n(zerosEnd, (addressOf(stackEnd) - addressOf(zerosEnd) - ownStack) / 4, unusedStack);
    constexpr std::string_view name = "frames.rgb565";
    const std::array<std::uintptr_t, 3> asBinary = {addressOf(name.data()), 1, name.size()};
    camera = askHost(Request::open, addressOf(&asBinary));
    runFirmware();
    stop(true);
}

/// The linker puts the stack's address before them.
[[gnu::section(".vectors"), gnu::used]] constexpr std::array<void (*)(), 3> vectors = {reset, fault, fault};

bool board::capture(std::span<std::uint8_t> pixels) {
    const std::array<std::uintptr_t, 3> block = {camera, addressOf(pixels.data()), pixels.size()};
    return askHost(Request::read, addressOf(&block)) == 0;
}

void board::print(const char* text) {
    askHost(Request::write, addressOf(text));
}

void board::startCounting() {
    at(timerValue) = UINT32_MAX;
    at(timerControl) = 1;
}

std::uint32_t board::instructions() {
    return (UINT32_MAX - at(timerValue)) * instructionsPerTick;
}

std::size_t board::stackBytes() {
    const auto* const deepest =
        std::find_if(zerosEnd, stackEnd, [](std::uint32_t word) { return word != unusedStack; });
    return addressOf(stackEnd) - addressOf(deepest);
}
