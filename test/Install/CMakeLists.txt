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

foreach(suite Archive Debian Fetched)
  add_test(NAME Install.${suite}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/install_test.py -v ${suite})
  set_tests_properties(Install.${suite} PROPERTIES
    ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "Ran 0 tests.*OK \\(skipped" TIMEOUT 900)
endforeach()
# CPack writes its list of installed files into the build folder.
set_tests_properties(Install.Archive Install.Debian PROPERTIES RESOURCE_LOCK cpack)
