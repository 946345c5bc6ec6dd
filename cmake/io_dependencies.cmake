# Finds what haarvest::io needs, for this build and for find_package(haarvest COMPONENTS io).
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(haarvest_codecs REQUIRED IMPORTED_TARGET GLOBAL libexif stb)

# utfcpp 4 moved its target into a namespace.
set(haarvest_io_dependencies JPEG::JPEG PNG::PNG pugixml::pugixml nlohmann_json::nlohmann_json
    $<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp> PkgConfig::haarvest_codecs)
