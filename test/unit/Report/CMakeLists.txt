if(NOT MEMSPACE_HAS_LLVM)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(memspace-report-tests ${sources})
target_link_libraries(memspace-report-tests PRIVATE memspaceReport GTest::gtest_main)
target_compile_options(memspace-report-tests PRIVATE -O0)
add_test(NAME Report.Units COMMAND memspace-report-tests)
