if(NOT MEMSPACE_HAS_LLVM)
  return()
endif()

add_executable(memspace-report-tests BaselineTest.cpp ConfigurationTest.cpp FixesTest.cpp
                                     FormatsTest.cpp)
target_link_libraries(memspace-report-tests PRIVATE memspaceReport GTest::gtest_main)
target_compile_options(memspace-report-tests PRIVATE -O0)
add_test(NAME Report.Units COMMAND memspace-report-tests)
