# OpenCV 4 as the oracle of tests and the peer of benchmarks: a target opencv::<module> for each module.
# Debian ships OpenCVConfig.cmake only with all modules at once, so the few that are needed are found by name.
find_path(OPENCV_INCLUDE_DIR opencv2/objdetect.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_path(OPENCV_CASCADE_DIR haarcascades PATHS ${CMAKE_SYSTEM_PREFIX_PATH} PATH_SUFFIXES share/opencv4 REQUIRED)

foreach(module core imgproc imgcodecs objdetect dnn ml)
    find_library(OPENCV_${module}_LIBRARY opencv_${module} REQUIRED)
    add_library(opencv::${module} UNKNOWN IMPORTED)
    set_target_properties(opencv::${module} PROPERTIES
        IMPORTED_LOCATION ${OPENCV_${module}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${OPENCV_INCLUDE_DIR})
    if(NOT module STREQUAL core)
        target_link_libraries(opencv::${module} INTERFACE opencv::core)
    endif()
endforeach()
