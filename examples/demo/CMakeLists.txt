foreach(name draw_scenes print_boxes)
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE haarvest::compiled haarvest_warnings)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${BUILD_TESTING}>>)
endforeach()

# tests/cli/demo_test.cpp runs the demo, and makes many checks on the one model that it trains.
if(TARGET test_cli)
    add_dependencies(test_cli draw_scenes print_boxes)
endif()
