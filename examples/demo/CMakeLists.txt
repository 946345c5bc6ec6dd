add_executable(draw_scenes draw_scenes.cpp)
target_link_libraries(draw_scenes PRIVATE haarvest::io haarvest_warnings)
