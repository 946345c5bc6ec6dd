find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(haarvest_commands STATIC ${sources})
target_include_directories(haarvest_commands PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(haarvest_commands PUBLIC haarvest::io haarvest_warnings fmt::fmt)
if(HAARVEST_PYTHON)
    # The Python module takes the trainer from here, as that is slow to compile.
    set_target_properties(haarvest_commands PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endif()

add_executable(haarvest_cli main.cpp)
set_target_properties(haarvest_cli PROPERTIES OUTPUT_NAME haarvest RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(haarvest_cli PRIVATE haarvest_commands CLI11::CLI11)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Only argument parsing lives there, and CLI11 is slow to optimise.
    set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -Og)
endif()

if(HAARVEST_INSTALL)
    install(TARGETS haarvest_cli)
endif()
