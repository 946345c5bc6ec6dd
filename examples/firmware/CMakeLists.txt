# The firmware itself is built by ./run, with another compiler.
add_executable(make_frames EXCLUDE_FROM_ALL make_frames.cpp)
target_link_libraries(make_frames PRIVATE haarvest::compiled haarvest_warnings)
