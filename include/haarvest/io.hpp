#pragma once

// File formats. Link the CMake target haarvest::io.
