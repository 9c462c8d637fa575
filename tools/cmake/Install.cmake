# Install rules. Nothing in the installed tree names its own place, so it can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/memspace)
set(generated ${PROJECT_BINARY_DIR}/package)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/memspace TYPE INCLUDE)
install(TARGETS memspace-headers EXPORT memspace INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(binaries memspace-bandwidth)
install(TARGETS memspace-bandwidth)
if(TARGET memspace)
  list(APPEND binaries memspace)
  set_target_properties(memspace PROPERTIES EXPORT_NAME command)
  install(TARGETS memspace EXPORT memspace)
endif()
if(TARGET memspace-tidy)
  list(APPEND binaries memspace-tidy)
  set_target_properties(memspace-tidy PROPERTIES EXPORT_NAME plugin)
  # The command looks for the plugin here, as it does in the build folder.
  cmake_path(REPLACE_FILENAME CMAKE_INSTALL_BINDIR lib OUTPUT_VARIABLE plugin_dir)
  install(TARGETS memspace-tidy EXPORT memspace LIBRARY DESTINATION ${plugin_dir})
endif()
# LLVM's libraries are often outside the loader's search path.
set_target_properties(${binaries} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

install(EXPORT memspace NAMESPACE memspace:: FILE memspaceTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(${generated}/memspaceConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/memspaceConfig.cmake
              ${generated}/memspaceConfigVersion.cmake
              ${CMAKE_CURRENT_LIST_DIR}/MemspaceLint.cmake
              ${CMAKE_CURRENT_LIST_DIR}/MemspaceLintRun.cmake
        DESTINATION ${package_dir})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig OUTPUT_VARIABLE pc_to_include)
configure_file(${CMAKE_CURRENT_LIST_DIR}/memspace.pc.in ${generated}/memspace.pc @ONLY)
install(FILES ${generated}/memspace.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
