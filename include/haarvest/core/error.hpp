#pragma once

#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <string>

namespace haarvest {

/// A file or stream cannot be read, understood or written. Bad settings and bad samples throw
/// `std::invalid_argument` instead. Either message is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

namespace detail {

/// The parts as `<<` prints them, whatever the global locale.
template <class... Parts>
std::string concat(const Parts&... parts) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    (text << ... << parts);
    return text.str();
}

/// Where exceptions are turned off, prints the message and aborts.
template <class Exception = Error, class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Exception(detail::concat(parts...));
#else
    std::fprintf(stderr, "haarvest: %s\n", detail::concat(parts...).c_str());
    std::abort();
#endif
}

/// Throws `std::invalid_argument` unless `holds`.
template <class... Parts>
void require(bool holds, const Parts&... parts) {
    if (!holds) detail::fail<std::invalid_argument>(parts...);
}

}  // namespace detail
}  // namespace haarvest
