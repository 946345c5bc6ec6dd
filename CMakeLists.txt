cmake_minimum_required(VERSION 3.21)

file(STRINGS include/haarvest/core/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" haarvest_version "${version_line}")
project(haarvest VERSION ${haarvest_version} LANGUAGES CXX
        DESCRIPTION "Boosted cascade detectors: training, detection and grouping")

set(haarvest_least_GNU 11)
set(haarvest_least_Clang 16)
if(DEFINED haarvest_least_${CMAKE_CXX_COMPILER_ID}
   AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS haarvest_least_${CMAKE_CXX_COMPILER_ID})
    message(FATAL_ERROR "haarvest needs g++ ${haarvest_least_GNU} or clang ${haarvest_least_Clang}, "
                        "not version ${CMAKE_CXX_COMPILER_VERSION}")
endif()

option(HAARVEST_IO "Provide haarvest::io, which needs the file format libraries" ${PROJECT_IS_TOP_LEVEL})
option(HAARVEST_COMPILED "Provide haarvest::compiled, as the program does too" OFF)
option(HAARVEST_PROGRAM "Build the haarvest program" ${PROJECT_IS_TOP_LEVEL})
option(HAARVEST_PYTHON "Build the Python module, which needs nanobind and the program" OFF)
option(HAARVEST_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(HAARVEST_WERROR "Treat warnings in haarvest's own programs as errors" OFF)

include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_library(haarvest INTERFACE)
add_library(haarvest::haarvest ALIAS haarvest)
target_include_directories(haarvest INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(haarvest INTERFACE cxx_std_20)
target_link_libraries(haarvest INTERFACE Threads::Threads)

if(HAARVEST_IO OR HAARVEST_PROGRAM)
    include(cmake/components.cmake)
    haarvest_define_io()
endif()

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build tests, examples and benchmarks" ON)
    set(CMAKE_CXX_EXTENSIONS OFF)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
endif()

# Linked only by haarvest's own programs.
add_library(haarvest_warnings INTERFACE)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(haarvest_warnings INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                                       $<$<BOOL:${HAARVEST_WERROR}>:-Werror>)
endif()

if(HAARVEST_COMPILED OR HAARVEST_PROGRAM OR (PROJECT_IS_TOP_LEVEL AND BUILD_TESTING))
    add_subdirectory(src)
endif()

if(HAARVEST_PROGRAM)
    add_subdirectory(cli)
endif()

if(HAARVEST_INSTALL)
    include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
    enable_testing()
    include(cmake/opencv_oracle.cmake)
    add_subdirectory(tests)
    add_subdirectory(examples)
    add_subdirectory(bench)
endif()

if(HAARVEST_PYTHON)
    add_subdirectory(python)
endif()

if(PROJECT_IS_TOP_LEVEL AND HAARVEST_PROGRAM)
    add_subdirectory(examples/demo)
    add_subdirectory(examples/firmware)
endif()
