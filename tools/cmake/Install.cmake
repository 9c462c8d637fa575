# Install rules. Nothing in the installed tree names its own place, so it can be moved.
#
# The components: `common` is the library, the manual and the CMake package. It goes with either
# `shared`, whose command and plugin use the system's LLVM, or `standalone`, whose command needs
# none and which is installed only when named. `bandwidth` is that command.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/memspace)
set(generated ${PROJECT_BINARY_DIR}/package)
cmake_path(REPLACE_FILENAME CMAKE_INSTALL_BINDIR lib OUTPUT_VARIABLE lib_dir)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME common)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/memspace TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

write_basic_package_version_file(${generated}/memspaceConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/memspaceConfig.cmake
              ${generated}/memspaceConfigVersion.cmake
              ${CMAKE_CURRENT_LIST_DIR}/MemspaceLint.cmake
              ${CMAKE_CURRENT_LIST_DIR}/MemspaceLintRun.cmake
        DESTINATION ${package_dir})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig OUTPUT_VARIABLE pc_to_include)
configure_file(${CMAKE_CURRENT_LIST_DIR}/memspace.pc.in ${generated}/memspace.pc @ONLY)
install(FILES ${generated}/memspace.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

install(TARGETS memspace-bandwidth COMPONENT bandwidth)
set_target_properties(memspace-bandwidth PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME shared)
install(TARGETS memspace-headers EXPORT memspace INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(MEMSPACE_HAS_LLVM)
  set_target_properties(memspace PROPERTIES EXPORT_NAME command)
  set_target_properties(memspace-tidy PROPERTIES EXPORT_NAME plugin)
  # LLVM's libraries are often outside the loader's search path.
  set_target_properties(memspace memspace-tidy PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS memspace memspace-tidy EXPORT memspace LIBRARY DESTINATION ${lib_dir})
endif()
install(EXPORT memspace NAMESPACE memspace:: FILE memspaceTargets.cmake DESTINATION ${package_dir})

if(TARGET memspace-standalone)
  set(only_if_named COMPONENT standalone EXCLUDE_FROM_ALL)
  set_target_properties(memspace-standalone PROPERTIES EXPORT_NAME command)
  install(TARGETS memspace-headers memspace-standalone EXPORT standalone ${only_if_named}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  # Under one name, CMake would write the two sets of targets over each other.
  install(EXPORT standalone NAMESPACE memspace:: FILE memspaceStandalone.cmake
          DESTINATION ${package_dir} ${only_if_named})
  # lib/Workspace/Toolchain.cpp looks here. `pip install --target` would drop them from lib/.
  set(headers clang/${LLVM_VERSION_MAJOR}/include)
  install(DIRECTORY ${LLVM_LIBRARY_DIR}/${headers}/ DESTINATION share/memspace/lib/${headers}
          ${only_if_named})
endif()
