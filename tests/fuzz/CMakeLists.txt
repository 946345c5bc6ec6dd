# Each target is a test on its seeds and mutations of them; with HAARVEST_FUZZ, a libFuzzer program.
option(HAARVEST_FUZZ "Link the fuzz targets with libFuzzer" OFF)

add_library(fuzz_replay OBJECT replay.cpp)
add_library(fuzz_libfuzzer OBJECT EXCLUDE_FROM_ALL libfuzzer.cpp)
target_link_libraries(fuzz_replay PUBLIC test_support)
target_link_libraries(fuzz_libfuzzer PUBLIC test_support -fsanitize=fuzzer)

foreach(name annotations models pictures)
    add_executable(fuzz_${name} ${name}.cpp)
    target_compile_options(fuzz_${name} PRIVATE -O1)
    if(HAARVEST_FUZZ)
        target_link_libraries(fuzz_${name} PRIVATE fuzz_libfuzzer haarvest::compiled)
    else()
        target_link_libraries(fuzz_${name} PRIVATE fuzz_replay haarvest::compiled)
        add_test(NAME "fuzz: mutated ${name} are refused, or are sound"
                 COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
    endif()
endforeach()
