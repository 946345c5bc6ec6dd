// Drives a fuzz target with libFuzzer, which chooses these names.
// NOLINTBEGIN(readability-identifier-naming)

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <fuzz/mutation.hpp>
#include <fuzz/target.hpp>
#include <string>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    haarvest::detail::Random random(seed);
    std::string text(data, data + size);
    fuzz::mutateText(text, random);
    if (random.below(2) == 0 || text.empty() || text.size() > room) return LLVMFuzzerMutate(data, size, room);
    std::memcpy(data, text.data(), text.size());
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::accepts(std::string(data, data + size));
    return 0;
}

// NOLINTEND(readability-identifier-naming)
