add_executable(memspace-bandwidth-tests BenchmarkTest.cpp OptionsTest.cpp ResultsTest.cpp)
target_link_libraries(memspace-bandwidth-tests PRIVATE memspaceBandwidth GTest::gtest_main)
target_compile_options(memspace-bandwidth-tests PRIVATE -O0)
add_test(NAME Bandwidth.Unit COMMAND memspace-bandwidth-tests)

if(Python3_FOUND)
  foreach(suite Usage OpenCL Cuda)
    set(on_skip ${MEMSPACE_ON_SKIP})
    if(suite STREQUAL "Cuda")
      set(on_skip SKIP_REGULAR_EXPRESSION)
    endif()
    add_test(NAME Bandwidth.${suite}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/command_test.py -v ${suite})
    set_tests_properties(Bandwidth.${suite} PROPERTIES
      ${on_skip} "OK \\(skipped" TIMEOUT 300
      ENVIRONMENT "BANDWIDTH=$<TARGET_FILE:memspace-bandwidth>;POCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/pocl")
  endforeach()
endif()
