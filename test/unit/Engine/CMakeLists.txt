if(NOT MEMSPACE_HAS_LLVM)
  return()
endif()

add_executable(memspace-engine-tests AnalysisTest.cpp CellsTest.cpp MergeTest.cpp ParserTest.cpp
                                     RangeTest.cpp SymbolsTest.cpp)
target_link_libraries(memspace-engine-tests PRIVATE memspaceChecks GTest::gtest_main)
target_compile_options(memspace-engine-tests PRIVATE -O0)
add_test(NAME Engine COMMAND memspace-engine-tests)
