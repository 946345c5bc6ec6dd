find_package(Catch2 REQUIRED)
include(Catch)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support INTERFACE
    HAARVEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" OPENCV_CASCADE_DIR="${OPENCV_CASCADE_DIR}")
target_link_libraries(test_support INTERFACE haarvest::haarvest haarvest_warnings)

if(Catch2_VERSION VERSION_LESS 3)
    add_library(test_main OBJECT support/main.cpp)
    target_compile_options(test_main PRIVATE -O0)
    target_link_libraries(test_main PUBLIC Catch2::Catch2)
else()
    add_library(test_main INTERFACE)
    target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
endif()

# One program, test_<folder>, for each folder. It links what its further arguments name.
function(add_test_folder folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    add_executable(test_${folder} ${sources})
    target_compile_options(test_${folder} PRIVATE -O1)
    target_link_libraries(test_${folder} PRIVATE test_support test_main ${ARGN})
    catch_discover_tests(test_${folder} TEST_PREFIX "${folder}: " PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

add_test_folder(core)

add_test_folder(grouping opencv::objdetect opencv::dnn)

add_test_folder(learning)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # The message must name the concept, and must not come from deep inside a template.
    foreach(concept Feature SplitCriterion BoostUpdater BoostObserver)
        add_test(NAME "learning: a type that is no ${concept} is refused at the call"
                 COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DBREAK_${concept}
                         -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/learning/refused/calls.cpp)
        set_tests_properties("learning: a type that is no ${concept} is refused at the call" PROPERTIES
            PASS_REGULAR_EXPRESSION "(satisfaction of|does not satisfy|because) [^\n ]*${concept}"
            FAIL_REGULAR_EXPRESSION "[Ii]n instantiation of")
    endforeach()

    add_executable(test_no_exceptions flags/no_exceptions.cpp)
    target_compile_options(test_no_exceptions PRIVATE -O1 -fno-exceptions -fno-rtti)
    add_executable(test_fast_math flags/fast_math.cpp)
    target_compile_options(test_fast_math PRIVATE -O1 -ffast-math)
    foreach(flag no_exceptions fast_math)
        target_link_libraries(test_${flag} PRIVATE test_support)
        add_test(NAME "flags: ${flag}" COMMAND test_${flag})
    endforeach()
endif()

add_test_folder(cascade haarvest::compiled)

add_test_folder(imaging opencv::imgproc)

add_test_folder(features)

add_test_folder(detection haarvest::compiled opencv::objdetect)

add_test_folder(embedded haarvest::compiled)
target_compile_definitions(test_embedded PRIVATE HAARVEST_COMPILER="${CMAKE_CXX_COMPILER}")

add_test_folder(training haarvest::compiled)

add_test_folder(model_io haarvest::compiled opencv::objdetect)

add_test_folder(data_io haarvest::compiled opencv::imgcodecs)

add_test_folder(cli haarvest::compiled)
if(TARGET test_cli)
    target_compile_definitions(test_cli PRIVATE HAARVEST_PROGRAM="$<TARGET_FILE:haarvest_cli>")
    add_dependencies(test_cli haarvest_cli)
endif()

add_subdirectory(fuzz)

# `./dev packaging` tries the other ways of depending on haarvest.
add_test(NAME "packaging: an installed tree serves find_package"
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/check ${PROJECT_BINARY_DIR} install)

# Never built by default. It puts the files that other builds compile into clang-tidy's database.
file(GLOB elsewhere CONFIGURE_DEPENDS packaging/*.cpp packaging/parts/*.cpp portability/*.cpp learning/refused/*.cpp)
add_library(lint_only OBJECT EXCLUDE_FROM_ALL ${elsewhere})
target_link_libraries(lint_only PRIVATE test_support haarvest::compiled)
