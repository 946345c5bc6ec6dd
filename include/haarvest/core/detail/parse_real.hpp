#pragma once

#include <cerrno>
#include <charconv>
#include <concepts>
#include <cstdlib>
#include <haarvest/core/detail/float_bits.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace haarvest::detail {

/// The nearest `T` to a decimal number, "inf" or "nan"; nothing for other text or a number out of range.
/// libc++ 19 has no `from_chars` for it. `strtod` wants the locale's decimal point, so it is given none:
/// 1.25e3 becomes 125e1.
template <std::floating_point T>
[[nodiscard]] std::optional<T> parseReal(std::string_view text) {
    // Most of a model's numbers are small and whole.
    if (text.size() == 1 && text[0] >= '0' && text[0] <= '9') return static_cast<T>(text[0] - '0');
    if (text == "-1") return T{-1};
    const std::string_view size = text.substr(text.starts_with('-') ? 1 : 0);
    std::string plain(
        text.substr(0, size == "inf" || size == "nan" ? text.size() : text.size() - size.size()));
    if (size != "inf" && size != "nan") {
        const char* at = size.data();
        const char* const end = at + size.size();
        const char* point = nullptr;
        for (; at != end && ((*at >= '0' && *at <= '9') || (*at == '.' && point == nullptr)); ++at) {
            *at == '.' ? static_cast<void>(point = at) : plain.push_back(*at);
        }
        const long long places = point == nullptr ? 0 : at - point - 1;
        int exponent = 0;
        if (end - at > 1 && (*at == 'e' || *at == 'E')) {
            const auto [stop, error] = std::from_chars(at + (at[1] == '+' ? 2 : 1), end, exponent);
            if (error == std::errc{}) at = stop;
        }
        if (at != end) return std::nullopt;
        (plain += 'e') += std::to_string(exponent - places);
    }
    char* stop = nullptr;
    T value = 0;
    errno = 0;
    if constexpr (std::same_as<T, float>) {
        value = std::strtof(plain.c_str(), &stop);
    } else if constexpr (std::same_as<T, double>) {
        value = std::strtod(plain.c_str(), &stop);
    } else {
        value = std::strtold(plain.c_str(), &stop);
    }
    const bool beyond = errno == ERANGE && (value == 0 || !detail::isFinite(static_cast<double>(value)));
    return *stop != '\0' || beyond ? std::nullopt : std::optional(value);
}

}  // namespace haarvest::detail
