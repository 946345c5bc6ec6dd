find_package(benchmark REQUIRED)

add_custom_target(benchmarks)

# bench_<name> from <name>.cpp, built by the target `benchmarks`. It links what the further arguments name.
function(add_benchmark name)
    add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE test_support benchmark::benchmark ${ARGN})
    add_dependencies(benchmarks bench_${name})
endfunction()

add_benchmark(grouping opencv::objdetect opencv::dnn)

add_benchmark(inputs haarvest::io opencv::imgcodecs)

add_benchmark(detection haarvest::io opencv::objdetect opencv::imgproc opencv::imgcodecs)
