include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/haarvest)

install(DIRECTORY include/haarvest TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS haarvest EXPORT haarvestTargets)
install(EXPORT haarvestTargets NAMESPACE haarvest:: DESTINATION ${package_dir})

write_basic_package_version_file(haarvestConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/haarvestConfig.cmake cmake/io_target.cmake ${PROJECT_BINARY_DIR}/haarvestConfigVersion.cmake
        DESTINATION ${package_dir})

# The .pc files find the headers relative to themselves, so an installed tree can be moved.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(module haarvest haarvest-io)
    configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    include(CPack)
endif()
