#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <haarvest/core/detail/random.hpp>
#include <haarvest/imaging/image.hpp>
#include <haarvest/io/detail/files.hpp>
#include <haarvest/io/image_files.hpp>
#include <haarvest/io/positives.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace haarvest::io {

/// A hash of a training's data and settings, which tells whether saved stages belong to it. Files count by
/// their content, so data may move. Checkpoints hold the result, so the way it is computed must never change.
class Fingerprint {
public:
    template <class... Values>
    Fingerprint& operator()(const Values&... values) {
        (add(values), ...);
        return *this;
    }

    /// The classes of the boxes, for a training that tells them apart.
    void addLabels(const Positives& positives) {
        for (const Scene& scene : positives.scenes) add(scene.labels);
    }

    /// Sixteen hexadecimal digits.
    [[nodiscard]] std::string text() const {
        std::string digits;
        for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(state_ >> shift) & 15U];
        return digits;
    }

private:
    template <class Number>
        requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    void add(Number number) {
        if constexpr (std::is_floating_point_v<Number>) {
            add(std::bit_cast<std::uint64_t>(static_cast<double>(number)));
        } else {
            state_ = haarvest::detail::scramble(state_ + haarvest::detail::goldenGamma +
                                                static_cast<std::uint64_t>(number));
        }
    }

    void add(std::string_view bytes) {
        add(bytes.size());
        for (; !bytes.empty(); bytes.remove_prefix((std::min)(bytes.size(), std::size_t{8}))) {
            std::uint64_t word = 0;
            for (const char byte : bytes.substr(0, 8)) word = word << 8U | static_cast<unsigned char>(byte);
            add(word);
        }
    }

    void add(Size size) { (*this)(size.width, size.height); }
    void add(Rect rect) { (*this)(rect.x, rect.y, rect.size()); }

    void add(const GrayImage& image) {
        (*this)(image.size(), std::string_view(reinterpret_cast<const char*>(image.row(0)),
                                               static_cast<std::size_t>(image.size().area())));
    }

    void add(const ImageFiles& files) {
        add(files.size());
        for (std::size_t index = 0; index < files.size(); ++index) add(detail::readFile(files.path(index)));
    }

    void add(const Scene& scene) { (*this)(detail::readFile(scene.file), scene.boxes, scene.ignored); }
    void add(const Positives& positives) { (*this)(positives.patches, positives.crops, positives.scenes); }

    template <class Item>
    void add(const std::vector<Item>& items) {
        add(items.size());
        for (const Item& item : items) add(item);
    }

    std::uint64_t state_ = 0;
};

}  // namespace haarvest::io
