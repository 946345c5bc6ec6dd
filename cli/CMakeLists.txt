find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(haarvest_cli ${sources})
set_target_properties(haarvest_cli PROPERTIES OUTPUT_NAME haarvest RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(haarvest_cli PRIVATE haarvest::compiled haarvest_warnings fmt::fmt CLI11::CLI11)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Only argument parsing lives there, and CLI11 is slow to optimise.
    set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -Og)
endif()

if(HAARVEST_INSTALL)
    install(TARGETS haarvest_cli)
endif()
