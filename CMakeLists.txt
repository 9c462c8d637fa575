cmake_minimum_required(VERSION 3.22)
project(
  memspace
  VERSION 0.2.0
  DESCRIPTION "Typed pointers and a memory-space analyser for CUDA"
  LANGUAGES CXX)

add_library(memspace-headers INTERFACE)
add_library(memspace::memspace ALIAS memspace-headers)
set_target_properties(memspace-headers PROPERTIES EXPORT_NAME memspace)
target_include_directories(memspace-headers
                           INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(memspace-headers INTERFACE cxx_std_17)

# A parent project gets the headers and memspace_add_lint: no LLVM, no tests and no flags.
if(NOT PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/MemspaceLint.cmake)
  return()
endif()

option(MEMSPACE_BUILD_ANALYSER "Build the command and the plugin, if LLVM is found" ON)
option(MEMSPACE_BUILD_TESTS "Build the tests" ON)
option(MEMSPACE_ASSERTIONS "Keep the analysis's assertions in an optimised build" OFF)
option(MEMSPACE_WERROR "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/tools/cmake)
include(BuildSettings)
include(Dependencies)
include(GNUInstallDirs)

if(SKBUILD AND NOT MEMSPACE_HAS_LLVM)
  message(FATAL_ERROR "Building memspace needs LLVM, Clang and clang-tidy 19 to 22 with their "
                      "development files. docs/install.md names the packages.")
endif()

if(MEMSPACE_HAS_LLVM)
  include(LinkLlvm)
  add_subdirectory(lib)
endif()
add_subdirectory(tools)
include(Install)
include(Packages)

if(MEMSPACE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
