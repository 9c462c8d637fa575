if(NOT MEMSPACE_HAS_LLVM)
  return()
endif()

add_executable(memspace-model-tests ApiTableTest.cpp EffectParserTest.cpp ModelFileTest.cpp)
target_link_libraries(memspace-model-tests PRIVATE memspaceModel GTest::gtest_main)
target_compile_options(memspace-model-tests PRIVATE -O0)
add_test(NAME Model COMMAND memspace-model-tests)

if(MEMSPACE_HAS_CUDA AND MEMSPACE_HAS_OPENCL)
  list(GET CUDAToolkit_INCLUDE_DIRS 0 cuda_include)
  target_sources(memspace-model-tests PRIVATE HeadersTest.cpp)
  target_link_libraries(memspace-model-tests PRIVATE memspace-clang)
  set_source_files_properties(HeadersTest.cpp PROPERTIES COMPILE_DEFINITIONS
    "BUILT_IN_HEADERS=\"${PROJECT_SOURCE_DIR}/lib/Workspace/Headers\";CUDA_INCLUDE=\"${cuda_include}\";OPENCL_INCLUDE=\"${OpenCL_INCLUDE_DIR}\";CLANG_DRIVER=\"${LLVM_TOOLS_BINARY_DIR}/clang++\";CLANG_RESOURCES=\"${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}\"")
endif()
