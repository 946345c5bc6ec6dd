# haarvest::compiled: what the headers would define in every file that uses them, compiled once.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(haarvest_compiled STATIC ${sources})
add_library(haarvest::compiled ALIAS haarvest_compiled)
set_target_properties(haarvest_compiled PROPERTIES
    EXPORT_NAME compiled OUTPUT_NAME haarvest POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(haarvest_compiled PUBLIC HAARVEST_COMPILED)
target_link_libraries(haarvest_compiled PUBLIC haarvest PRIVATE $<BUILD_INTERFACE:haarvest_warnings>)

if(TARGET haarvest_io)
    file(GLOB sources CONFIGURE_DEPENDS io/*.cpp)
    target_sources(haarvest_compiled PRIVATE ${sources})
    target_link_libraries(haarvest_compiled PUBLIC $<BUILD_INTERFACE:haarvest_io>)
    set_target_properties(haarvest_compiled PROPERTIES HAARVEST_HAS_IO ON EXPORT_PROPERTIES HAARVEST_HAS_IO)
endif()
