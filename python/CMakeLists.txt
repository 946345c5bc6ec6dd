find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG REQUIRED)

# nanobind would optimise for size, and the library's kernels are compiled here.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(haarvest_python STABLE_ABI NOMINSIZE PROTECT_STACK NB_SUPPRESS_WARNINGS NB_DOMAIN haarvest
                    ${sources})
set_target_properties(haarvest_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY haarvest)
target_link_libraries(haarvest_python PRIVATE haarvest::compiled haarvest_warnings)

if(SKBUILD)
    add_dependencies(haarvest_python haarvest_cli)
    install(TARGETS haarvest_python LIBRARY DESTINATION haarvest)
    install(TARGETS haarvest_cli RUNTIME DESTINATION haarvest/bin)
    install(FILES haarvest_command.py DESTINATION .)
    return()
endif()

# With these beside the module, this folder of the build tree serves as PYTHONPATH.
file(GLOB package RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS haarvest/*.py*)
foreach(file ${package})
    configure_file(${file} ${file} COPYONLY)
endforeach()

if(BUILD_TESTING AND PROJECT_IS_TOP_LEVEL)
    file(GLOB tests CONFIGURE_DEPENDS tests/test_*.py)
    foreach(test ${tests})
        string(REGEX REPLACE ".*/test_(.*)\\.py" "python: \\1" name ${test})
        add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q ${test})
        set_property(TEST ${name} PROPERTY ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}
                     HAARVEST_PROGRAM=$<TARGET_FILE:haarvest_cli> OPENCV_CASCADE_DIR=${OPENCV_CASCADE_DIR}
                     OPENCV5_DIR=${PROJECT_BINARY_DIR}/venv/opencv5)
    endforeach()
endif()
