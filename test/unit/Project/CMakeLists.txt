if(NOT MEMSPACE_HAS_LLVM)
  return()
endif()

add_executable(memspace-project-tests FlagsTest.cpp ProgramsTest.cpp SerializationTest.cpp
                                      SourcesTest.cpp)
target_link_libraries(memspace-project-tests PRIVATE memspaceAudit GTest::gtest_main)
target_compile_options(memspace-project-tests PRIVATE -O0)
add_test(NAME Project.Units COMMAND memspace-project-tests)
