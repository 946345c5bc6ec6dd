#pragma once

#include <cstddef>
#include <haarvest/io/training_data.hpp>
#include <string>
#include <support/temp_dir.hpp>

namespace fuzz {

/// Gives `bytes` to each parser of training data, and returns how many took them. They may throw only
/// `Error`. The names in the bytes are not looked up.
inline std::size_t parseAsEveryInput(const std::string& bytes) {
    using namespace haarvest::io::detail;
    std::size_t accepted = 0;
    const auto attempt = [&](auto parse) {
        Dataset dataset("input");
        dataset.attempt([&] { parse(dataset); });
        accepted += dataset.problems.empty() ? 1U : 0U;
    };
    attempt([&](Dataset&) {
        // A header may rightly ask for hundreds of megabytes.
        if (decodeImage(bytes, Decode::size).size().area() < 1 << 20)
            static_cast<void>(decodeImage(bytes, Decode::color).gray());
    });
    if (VecFile::hasHeader(bytes)) {
        static const support::TempDir dir;
        attempt([&](Dataset&) { static_cast<void>(haarvest::io::readVec(dir.write("input.vec", bytes))); });
    }
    const std::optional<std::string> text = decodeText(bytes);
    if (!text) return accepted;
    attempt([&](Dataset& dataset) {
        for (const Line& line : linesOf(*text)) isDirectoryListing(line.text);
        for (const Record& record : recordsOf(linesOf(*text))) {
            for (const MarkedBox& box : boxesOf(record, dataset)) pixelsOf(box, {1, 1});
        }
    });
    attempt([&](Dataset& dataset) {
        dataset.classNames = classNamesInYaml(*text);
        if (startsWithYoloRow(*text)) readYoloRows(*text, 0, dataset.add({"picture"}), dataset);
    });
    attempt([&](Dataset&) { const CocoParser parser("input", *text); });
    return accepted;
}

}  // namespace fuzz
