foreach(name draw_scenes print_boxes)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE haarvest::compiled haarvest_warnings)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${BUILD_TESTING}>>)
endforeach()

if(BUILD_TESTING)
    add_test(NAME "example: the demo, and the README's program on its model"
             COMMAND sh -ec "\"$0\" . && examples/demo/print_boxes demo/faces.xml demo/test/0.png | grep x"
                     ${CMAKE_CURRENT_SOURCE_DIR}/run
             WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
