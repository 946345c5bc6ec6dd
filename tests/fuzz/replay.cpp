// Drives a fuzz target as a test: on each file in a folder, and on seeded mutations of it.
// Files whose names begin with "bad-" must be refused, and the others accepted.

#include <cstddef>
#include <exception>
#include <filesystem>
#include <fuzz/mutation.hpp>
#include <fuzz/target.hpp>
#include <iostream>
#include <string>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    constexpr int mutationsOfEach = 250;
    std::string bytes;
    try {
        int tried = 0;
        int accepted = 0;
        for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::absolute(argv[1]))) {
            const std::string seed = bytes = support::readFile(entry);
            const bool isBad = entry.path().filename().string().starts_with("bad-");
            fuzz::expect(fuzz::accepts(seed) != isBad, "a seed is accepted unless its name says otherwise");
            haarvest::detail::Random random(seed.size());
            for (int round = 0; round < mutationsOfEach; ++round, ++tried) {
                bytes = seed;
                if (round % 3 == 0) bytes[random.below(bytes.size())] = seed[random.below(seed.size())];
                for (int edit = 0; edit < round % 3; ++edit) fuzz::mutateText(bytes, random);
                accepted += fuzz::accepts(bytes) ? 1 : 0;
            }
        }
        std::cout << accepted << " of " << tried << " mutations were accepted\n";
        return accepted > tried / 10 && accepted < tried ? 0 : 1;
    } catch (const std::exception& error) {
        std::cout << error.what() << ", with this input:\n" << bytes << '\n';
        return 1;
    }
}
