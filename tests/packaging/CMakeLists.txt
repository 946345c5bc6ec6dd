# A user's project. WAY says how it gets haarvest, and FROM where.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

add_executable(consumer main.cpp other.cpp)

if(WAY STREQUAL "find_package")
    find_package(haarvest 0.1 REQUIRED COMPONENTS io PATHS ${FROM} NO_DEFAULT_PATH)
    target_compile_definitions(consumer PRIVATE WITH_IO)
    target_link_libraries(consumer PRIVATE haarvest::io)
    return()
endif()

if(WAY STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(haarvest GIT_REPOSITORY ${FROM} GIT_TAG origin/HEAD)
    FetchContent_MakeAvailable(haarvest)
else()
    add_subdirectory(${FROM} haarvest)
endif()
if(TARGET haarvest_cli OR TARGET test_core OR JPEG_FOUND OR CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "As a subproject, haarvest must add nothing but its core")
endif()
target_link_libraries(consumer PRIVATE haarvest::haarvest)
