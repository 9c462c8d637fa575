find_package(GTest REQUIRED)
include(GoogleTest)

find_package(Python3 COMPONENTS Interpreter)
find_program(MEMSPACE_LIT NAMES lit.py lit
             HINTS ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit ${LLVM_TOOLS_BINARY_DIR})
if(MEMSPACE_HAS_LLVM AND MEMSPACE_LIT AND Python3_FOUND)
  configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
  add_test(NAME lit COMMAND Python3::Interpreter ${MEMSPACE_LIT} -sv --no-progress-bar
                            --show-unsupported ${CMAKE_CURRENT_BINARY_DIR})
  if(MEMSPACE_HAS_CUDA)
    add_test(NAME lit.BuiltInDeclarations
             COMMAND Python3::Interpreter ${MEMSPACE_LIT} -sv --no-progress-bar --param built-in
                     --filter ":: (Checks|Engine|Flow|Objects)/" ${CMAKE_CURRENT_BINARY_DIR})
  endif()
endif()

# The property for output which says that a test was skipped, though CI has what it needs.
set(MEMSPACE_ON_SKIP SKIP_REGULAR_EXPRESSION)
if("$ENV{CI}" STREQUAL "true" AND MEMSPACE_BUILD_ANALYSER)
  set(MEMSPACE_ON_SKIP FAIL_REGULAR_EXPRESSION)
  # Without one of these, whole suites would not even be listed.
  foreach(needed MEMSPACE_HAS_LLVM MEMSPACE_HAS_OPENCL MEMSPACE_LIT Python3_FOUND)
    if(NOT ${needed})
      add_test(NAME Missing.${needed} COMMAND ${CMAKE_COMMAND} -E false)
    endif()
  endforeach()
endif()

# These suites cannot even be built without the toolkit, but must not go missing unnoticed.
if(NOT MEMSPACE_HAS_CUDA)
  foreach(suite Library Staged)
    add_test(NAME ${suite}.NeedsCudaToolkit
             COMMAND ${CMAKE_COMMAND} -E echo
                     "Skipped: get the toolkit from https://developer.nvidia.com/cuda-downloads")
    set_tests_properties(${suite}.NeedsCudaToolkit PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
  endforeach()
endif()

add_subdirectory(unit/Library)
add_subdirectory(unit/OpenCL)
add_subdirectory(unit/Model)
add_subdirectory(unit/Engine)
add_subdirectory(unit/Bandwidth)
add_subdirectory(unit/Report)
add_subdirectory(fuzz)
add_subdirectory(unit/Staged)
add_subdirectory(bench/library)
add_subdirectory(Install)
add_subdirectory(unit/Project)
add_subdirectory(unit/Migrate)
