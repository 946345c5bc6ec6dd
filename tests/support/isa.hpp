#pragma once

#include <haarvest/simd/isa.hpp>
#include <support/catch.hpp>

namespace support {

/// Calls `body` once with each instruction set that the processor has.
template <class Body>
void forEachIsa(Body body) {
    struct Restore {
        haarvest::Isa isa = haarvest::activeIsa();
        ~Restore() { haarvest::detail::chosenIsa() = isa; }
    };
    const Restore restore;
    for (const haarvest::Isa isa : haarvest::detail::allIsas) {
        if (!haarvest::detail::isSupported(isa)) continue;
        INFO("instruction set " << haarvest::isaName(isa));
        haarvest::detail::chosenIsa() = isa;
        body();
    }
}

}  // namespace support
