find_package(benchmark REQUIRED)

add_custom_target(benchmarks)

# bench_<name> from <name>.cpp, built by the target `benchmarks`. It links what the further arguments name.
function(add_benchmark name)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE test_support benchmark::benchmark ${ARGN})
    add_dependencies(benchmarks bench_${name})
endfunction()

add_benchmark(grouping opencv::objdetect opencv::dnn)

add_benchmark(channels haarvest::compiled)

add_benchmark(inputs haarvest::compiled opencv::imgcodecs)

add_benchmark(detection haarvest::compiled opencv::objdetect opencv::imgproc opencv::imgcodecs)
# The peers of bench_tables are optional. The environment variable HAARVEST_PEERS names a prefix that holds them.
add_benchmark(tables)
function(add_table_peer name header)
    find_path(${name}_INCLUDE_DIR ${header} HINTS $ENV{HAARVEST_PEERS}/include)
    find_library(${name}_LIBRARY NAMES ${ARGN} HINTS $ENV{HAARVEST_PEERS}/lib)
    if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
        target_include_directories(bench_tables SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
        target_link_libraries(bench_tables PRIVATE ${${name}_LIBRARY})
        target_compile_definitions(bench_tables PRIVATE HAVE_${name})
        # A conda build needs the newer C++ runtime that lies beside it, which the run path then finds.
        target_link_options(bench_tables PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--allow-shlib-undefined>)
    endif()
endfunction()
add_table_peer(LIGHTGBM LightGBM/c_api.h _lightgbm)
add_table_peer(XGBOOST xgboost/c_api.h xgboost)
add_benchmark(cascades haarvest::compiled opencv::objdetect)

# What python.py loads, to time the same calls in C++.
add_library(bench_python_peer MODULE EXCLUDE_FROM_ALL python_peer.cpp)
set_target_properties(bench_python_peer PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_link_libraries(bench_python_peer PRIVATE haarvest::compiled haarvest_warnings)

# The surveys, which time every feature at two sizes.
add_benchmark(library haarvest::compiled opencv::objdetect opencv::imgproc opencv::imgcodecs opencv::dnn)
add_benchmark(learning opencv::ml)
if(TARGET haarvest_cli)
    add_benchmark(program haarvest::compiled opencv::objdetect opencv::imgcodecs)
    target_compile_definitions(bench_program PRIVATE HAARVEST_PROGRAM="$<TARGET_FILE:haarvest_cli>")
    add_dependencies(bench_program haarvest_cli)
endif()
