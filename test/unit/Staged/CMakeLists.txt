if(NOT MEMSPACE_HAS_CUDA)
  return()
endif()
find_package(Threads REQUIRED)

add_library(memspace-staged-cases OBJECT Faults.cpp StagedTest.cpp)
target_include_directories(memspace-staged-cases SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(memspace-staged-cases PUBLIC memspace::memspace GTest::gtest_main
                                                   Threads::Threads)
target_compile_options(memspace-staged-cases PRIVATE -O0)
foreach(function cudaEventCreateWithFlags cudaEventDestroy cudaEventQuery cudaEventRecord
                 cudaFreeHost cudaHostAlloc cudaMemcpy cudaMemcpyAsync cudaStreamSynchronize)
  target_link_options(memspace-staged-cases INTERFACE LINKER:--wrap=${function})
endforeach()

add_executable(memspace-staged-stand-in-tests)
target_link_libraries(memspace-staged-stand-in-tests PRIVATE memspace-staged-cases
                                                             memspace-stand-in-runtime)
add_test(NAME Staged.StandIn COMMAND memspace-staged-stand-in-tests)
set_tests_properties(Staged.StandIn PROPERTIES FAIL_REGULAR_EXPRESSION "\\[  SKIPPED \\]"
                                               TIMEOUT 120)

add_executable(memspace-staged-gpu-tests)
target_link_libraries(memspace-staged-gpu-tests PRIVATE memspace-staged-cases CUDA::cudart_static)
add_test(NAME Staged.Gpu COMMAND memspace-staged-gpu-tests)
set_tests_properties(Staged.Gpu PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]" TIMEOUT 120)

add_executable(memspace-staged-bench ${PROJECT_SOURCE_DIR}/test/bench/staged.cpp)
target_link_libraries(memspace-staged-bench PRIVATE memspace::memspace CUDA::cudart_static)
