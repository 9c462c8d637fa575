if(NOT MEMSPACE_HAS_LLVM OR NOT MEMSPACE_HAS_CUDA)
  return()
endif()

add_executable(memspace-migrate-tests FindErrorsTest.cpp)
target_link_libraries(memspace-migrate-tests PRIVATE memspaceMigrate GTest::gtest_main)
target_compile_options(memspace-migrate-tests PRIVATE -O0)
add_test(NAME Migrate.Units COMMAND memspace-migrate-tests)
set_tests_properties(Migrate.Units PROPERTIES
                     ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test/cache)
