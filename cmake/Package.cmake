# What `cmake --install` and CPack give: the command, the headers, both libraries, and the files
# through which CMake and pkg-config find them.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hunch)
install(DIRECTORY include/hunch TYPE INCLUDE PATTERN hunch.h EXCLUDE)
if(node_api_package)
  # Beside hunch.h, they cannot clash with those of an installed Node.
  file(GLOB node_api_headers ${node_api_package}/include/*.h)
  install(FILES include/hunch/hunch.h ${node_api_headers}
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hunch)
  install(FILES ${node_api_package}/LICENSE TYPE DOC RENAME LICENSE.node-api-headers)
endif()
install(FILES LICENSE TYPE DOC)
if(HUNCH_BUILD_SHELL)
  install(TARGETS hunch_shell)
endif()

# Each is exported as hunch::hunch, and the package loads one of the two.
set_target_properties(hunch_shared PROPERTIES EXPORT_NAME hunch)
foreach(target hunch hunch_shared)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL OFF)
  install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
install(EXPORT hunch NAMESPACE hunch:: FILE static.cmake DESTINATION ${package_folder})
install(EXPORT hunch_shared NAMESPACE hunch:: FILE shared.cmake DESTINATION ${package_folder})
write_basic_package_version_file(hunch-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/hunch-config.cmake cmake/TimeZones.cmake
        ${PROJECT_BINARY_DIR}/hunch-config-version.cmake DESTINATION ${package_folder})

# Its paths are relative, so that the prefix can be chosen at installation and moved afterwards.
file(RELATIVE_PATH includes_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/hunch.pc.in hunch.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hunch.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Hunch authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
  # For linking the static library.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "libcctz-dev, libdouble-conversion-dev, libfmt-dev, libgmp-dev, libicu-dev, pkg-config")
  file(WRITE ${PROJECT_BINARY_DIR}/triggers "activate-noawait ldconfig\n")
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/triggers)
  include(CPack)
endif()
