# Each example checks its own result and runs as a test.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE haarvest::haarvest haarvest_warnings)
    add_test(NAME "example: ${name}" COMMAND example_${name})
endforeach()
