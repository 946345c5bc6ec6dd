# Defines haarvest::io, for this build and for find_package(haarvest COMPONENTS io).
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(haarvest_codecs REQUIRED IMPORTED_TARGET GLOBAL libexif stb)

add_library(haarvest_io INTERFACE)
add_library(haarvest::io ALIAS haarvest_io)
# utfcpp 4 moved its target into a namespace.
if(TARGET utf8cpp::utf8cpp)
    target_link_libraries(haarvest_io INTERFACE utf8cpp::utf8cpp)
else()
    target_link_libraries(haarvest_io INTERFACE utf8cpp)
endif()
target_link_libraries(haarvest_io INTERFACE haarvest::haarvest JPEG::JPEG PNG::PNG pugixml::pugixml
                                            nlohmann_json::nlohmann_json PkgConfig::haarvest_codecs)
