#pragma once

// A function marked HAARVEST_DECL is defined in the .ipp file beside its header. The header includes that
// file, unless HAARVEST_COMPILED says that the library haarvest::compiled holds it. Nothing that an .ipp file
// includes may include its header.

#ifdef HAARVEST_COMPILED
#define HAARVEST_DECL
#else
#define HAARVEST_DECL inline
#endif
