if(NOT MEMSPACE_HAS_CUDA)
  return()
endif()
find_package(Threads REQUIRED)

# GoogleTest's macros are slow to optimise, and nothing here is timed.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O0>)
set(CMAKE_CUDA_FLAGS_RELEASE -DNDEBUG)

add_library(memspace-stand-in-runtime STATIC StandIn/Calls.cpp StandIn/Contexts.cpp
                                             StandIn/Copies.cpp StandIn/Memory.cpp StandIn/Streams.cpp)
target_include_directories(memspace-stand-in-runtime SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_include_directories(memspace-stand-in-runtime PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(memspace-stand-in-runtime PUBLIC Threads::Threads)

# The tests that need no kernel are compiled once, and linked against both runtimes.
add_library(memspace-library-test-objects OBJECT BufferTest.cpp ContextTest.cpp CopyTest.cpp
                                                 MappingTest.cpp OwnershipTest.cpp RuntimeTest.cpp
                                                 ShapedTest.cpp Support.cpp)
add_library(memspace-library-exit-object OBJECT AtExit.cpp)
foreach(objects memspace-library-test-objects memspace-library-exit-object)
  target_include_directories(${objects} SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(${objects} PUBLIC memspace::memspace Threads::Threads)
endforeach()
target_link_libraries(memspace-library-test-objects PUBLIC GTest::gtest)

find_path(MEMSPACE_DLPACK_INCLUDE_DIR dlpack/dlpack.h)
if(MEMSPACE_DLPACK_INCLUDE_DIR)
  # Versions before 1.0 have no such macro.
  file(STRINGS ${MEMSPACE_DLPACK_INCLUDE_DIR}/dlpack/dlpack.h has_dlpack
       REGEX "define DLPACK_MAJOR_VERSION 1")
  if(has_dlpack)
    target_sources(memspace-library-test-objects PRIVATE DLPackTest.cpp)
    target_include_directories(memspace-library-test-objects
                               SYSTEM PRIVATE ${MEMSPACE_DLPACK_INCLUDE_DIR})
  endif()
endif()

add_executable(memspace-library-stand-in-tests PointerTest.cpp StandInTest.cpp)
target_link_libraries(memspace-library-stand-in-tests
                      PRIVATE memspace-library-test-objects memspace-stand-in-runtime GTest::gtest_main)
add_executable(memspace-library-stand-in-exit)
target_link_libraries(memspace-library-stand-in-exit
                      PRIVATE memspace-library-exit-object memspace-stand-in-runtime)

add_executable(memspace-library-gpu-tests GpuMain.cpp InteropTest.cu KernelTest.cu)
target_link_libraries(memspace-library-gpu-tests PRIVATE memspace-library-test-objects CUDA::cublas)
add_executable(memspace-library-gpu-exit)
target_link_libraries(memspace-library-gpu-exit PRIVATE memspace-library-exit-object CUDA::cudart_static)

add_test(NAME Library.StandIn COMMAND memspace-library-stand-in-tests)
add_test(NAME Library.StandIn.AtExit COMMAND memspace-library-stand-in-exit)
add_test(NAME Library.Gpu COMMAND memspace-library-gpu-tests)
add_test(NAME Library.Gpu.AtExit COMMAND memspace-library-gpu-exit)
set_tests_properties(Library.Gpu Library.Gpu.AtExit PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
# Overwriting freed memory shows a use of it inside the driver, which the sanitizer does not watch.
set_tests_properties(Library.Gpu PROPERTIES
  ENVIRONMENT "MALLOC_PERTURB_=165;GLIBC_TUNABLES=glibc.malloc.tcache_count=0")

# Tests that end a context with memory still in it are left out, since that is a leak.
find_program(MEMSPACE_COMPUTE_SANITIZER compute-sanitizer HINTS ${CUDAToolkit_BIN_DIR})
if(MEMSPACE_COMPUTE_SANITIZER)
  add_test(NAME Library.Gpu.Sanitizer
           COMMAND ${MEMSPACE_COMPUTE_SANITIZER} --leak-check full --report-api-errors no
                   --error-exitcode 1 $<TARGET_FILE:memspace-library-gpu-tests>
                   --gtest_filter=-EndedContext.*)
  set_tests_properties(Library.Gpu.Sanitizer PROPERTIES SKIP_REGULAR_EXPRESSION "no CUDA device")
endif()

include(Manual.cmake)

if(Python3_FOUND)
  add_test(NAME Library.Gpu.Python
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/Python/interop_test.py extensions)
  set_tests_properties(Library.Gpu.Python PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endif()

# lit comes with LLVM. Without it, CTest runs the same checks with the compilers that there are.
if(Python3_FOUND AND NOT (MEMSPACE_HAS_LLVM AND MEMSPACE_LIT))
  set(suite ${PROJECT_SOURCE_DIR}/test/Library)
  set(common ${PROJECT_SOURCE_DIR}/include ${CUDAToolkit_NVCC_EXECUTABLE})
  foreach(name copies-and-owners dereference kernel-arguments pointers)
    add_test(NAME Library.Misuse.${name}
             COMMAND Python3::Interpreter ${suite}/Inputs/misuse.py ${suite}/${name}.cu ${name}
                     ${common} ${CUDAToolkit_NVCC_EXECUTABLE} ${CMAKE_CXX_COMPILER})
  endforeach()
  add_test(NAME Library.MachineCode
           COMMAND Python3::Interpreter ${suite}/Inputs/machine_code.py ${suite}/machine-code.cu
                   machine-code ${common})
endif()
