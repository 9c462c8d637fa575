if(NOT MEMSPACE_HAS_OPENCL)
  return()
endif()

add_executable(memspace-opencl-tests BufferTest.cpp KernelTest.cpp MappingTest.cpp TransferTest.cpp)
target_link_libraries(memspace-opencl-tests PRIVATE memspace::memspace OpenCL::OpenCL
                                                    GTest::gtest_main)
# GoogleTest's macros are slow to optimise, and nothing here is timed.
target_compile_options(memspace-opencl-tests PRIVATE -O0)

# Without such a device every test of the run is skipped, so a skip cannot hide a failure.
set(on_Cpu_skip ${MEMSPACE_ON_SKIP})
set(on_Gpu_skip SKIP_REGULAR_EXPRESSION)
foreach(device Cpu Gpu)
  add_test(NAME OpenCL.${device} COMMAND memspace-opencl-tests --gtest_filter=*/${device})
  set_tests_properties(OpenCL.${device} PROPERTIES
    ${on_${device}_skip} "\\[  SKIPPED \\]" TIMEOUT 300
    ENVIRONMENT POCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/pocl)
endforeach()
