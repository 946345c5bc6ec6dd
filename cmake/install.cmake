include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/haarvest)

install(DIRECTORY include/haarvest TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS haarvest EXPORT haarvestTargets)
install(EXPORT haarvestTargets NAMESPACE haarvest:: DESTINATION ${package_dir})

set(headers_only ARCH_INDEPENDENT)
if(TARGET haarvest_compiled)
    set(headers_only "")
    install(TARGETS haarvest_compiled EXPORT haarvestCompiledTargets)
    install(EXPORT haarvestCompiledTargets NAMESPACE haarvest:: DESTINATION ${package_dir})
endif()

# A project that asks for an earlier release keeps working with this one.
write_basic_package_version_file(haarvestConfigVersion.cmake COMPATIBILITY SameMajorVersion ${headers_only})
install(FILES cmake/haarvestConfig.cmake cmake/components.cmake ${PROJECT_BINARY_DIR}/haarvestConfigVersion.cmake
        DESTINATION ${package_dir})

# The .pc files find the headers relative to themselves, so an installed tree can be moved.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(list haarvest_pc_requires haarvest_pc_flags haarvest_pc_libs)
    get_property(${list} GLOBAL PROPERTY ${list})
endforeach()
foreach(module haarvest haarvest-io)
    configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    include(CPack)
endif()
