// The libFuzzer entry for lists, annotations, pictures and .vec files.

#include <cstddef>
#include <cstdint>
#include <fuzz/inputs.hpp>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::parseAsEveryInput(std::string(data, data + size));
    return 0;
}
