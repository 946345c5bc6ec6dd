#pragma once

// What the firmware needs of its board. Replace mps2.cpp and mps2.ld to run it on another.

#include <cstddef>
#include <cstdint>
#include <span>

namespace board {

/// Fills the buffer with the camera's next frame, and returns whether there was one.
bool capture(std::span<std::uint8_t> pixels);

void print(const char* text);

void startCounting();
/// Since `startCounting`.
std::uint32_t instructions();

/// The most bytes of stack that have been used.
std::size_t stackBytes();

}  // namespace board

/// The board calls it after reset.
void runFirmware();
