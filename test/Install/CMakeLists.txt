if(NOT Python3_FOUND)
  return()
endif()

set(features "")
foreach(feature CUDA OPENCL LLVM)
  if(MEMSPACE_HAS_${feature})
    string(APPEND features " ${feature}")
  endif()
endforeach()
if(TARGET memspace-tidy)
  string(APPEND features " PLUGIN")
endif()
set(environment
    SOURCE_DIR=${PROJECT_SOURCE_DIR} BUILD_DIR=${PROJECT_BINARY_DIR} VERSION=${PROJECT_VERSION}
    CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER} LLVM_BIN=${LLVM_TOOLS_BINARY_DIR}
    "CXXFLAGS=${CMAKE_CXX_FLAGS}" "FEATURES=${features}" PYTHONDONTWRITEBYTECODE=1)
if(MEMSPACE_HAS_CUDA)
  list(APPEND environment CUDACXX=${CMAKE_CUDA_COMPILER})
endif()

function(add_suite suite python script)
  add_test(NAME Install.${suite}
           COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/${script} -v ${suite})
  set_tests_properties(Install.${suite} PROPERTIES
    ENVIRONMENT "${environment}" ${MEMSPACE_ON_SKIP} "Ran 0 tests.*OK \\(skipped" TIMEOUT 900
    ${ARGN})
endfunction()

foreach(suite Archive Debian Fetched)
  add_suite(${suite} Python3::Interpreter install_test.py)
endforeach()
# CPack writes its list of installed files into the build folder.
set_tests_properties(Install.Archive Install.Debian PROPERTIES RESOURCE_LOCK cpack)

if(NOT TARGET memspace-standalone)
  add_test(NAME Install.Pack COMMAND ${CMAKE_COMMAND} -E echo
                                     "Skipped: needs LLVM's static libraries and those they use")
  set_tests_properties(Install.Pack PROPERTIES ${MEMSPACE_ON_SKIP} Skipped)
  return()
endif()

# The wheel is made from this build's objects. The suites run in the Python that packing sets up.
set_target_properties(memspace-standalone PROPERTIES EXCLUDE_FROM_ALL OFF)
list(APPEND environment DIST=${CMAKE_CURRENT_BINARY_DIR}/dist-${PROJECT_VERSION}
     LLVM_DIR=${LLVM_DIR})
add_test(NAME Install.Pack
         COMMAND ${PROJECT_SOURCE_DIR}/tools/packaging/build --from ${PROJECT_BINARY_DIR}
                 -o ${CMAKE_CURRENT_BINARY_DIR}/dist-${PROJECT_VERSION})
set_tests_properties(Install.Pack PROPERTIES FIXTURES_SETUP wheel)
set(python ${PROJECT_SOURCE_DIR}/build-wheel/python/bin/python)
foreach(suite Wheel FromGit)
  add_suite(${suite} ${python} wheel_test.py FIXTURES_REQUIRED wheel)
endforeach()
add_suite(Recipes ${python} recipes_test.py FIXTURES_REQUIRED wheel)
