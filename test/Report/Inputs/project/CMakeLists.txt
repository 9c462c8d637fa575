cmake_minimum_required(VERSION 3.22)
project(filter LANGUAGES CXX CUDA)

add_executable(app src/main.cu)
target_link_libraries(app PRIVATE staging)

if(MEMSPACE_MODULES)
  include(${MEMSPACE_MODULES}/MemspaceLint.cmake)
  enable_testing()
  memspace_add_lint(app BASELINE memspace-baseline.json OPTIONS -j 1)
endif()

add_library(staging STATIC src/staging.cu)
target_include_directories(staging PUBLIC include)
target_compile_definitions(staging PRIVATE PAGE_LOCKED)
target_compile_options(staging PRIVATE -Xcompiler=-Wall --expt-relaxed-constexpr)
