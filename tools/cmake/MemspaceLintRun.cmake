# The script behind memspace_add_lint's targets and tests:
#   cmake -DMEMSPACE=<command> -DBUILD=<folder> -DSOURCES=<file> -P <this> -- <audit option>...

cmake_minimum_required(VERSION 3.22)

# What a target lists, less headers, objects and the sources that the build generates.
function(memspace_lint_sources source_dir sources)
  list(FILTER sources INCLUDE REGEX "\\.[cC](\\+\\+|[cC]|[pP][pP]|[uU]|[xX][xX])?$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${source_dir}" NORMALIZE)
    cmake_path(IS_PREFIX BUILD "${source}" in_build)
    cmake_path(IS_PREFIX BUILD "${source_dir}" built_in_place)
    if(EXISTS "${source}" AND (built_in_place OR NOT in_build))
      list(APPEND files "${source}")
    endif()
  endforeach()
  set(files "${files}" PARENT_SCOPE)
endfunction()

set(files "")
include("${SOURCES}")
if(NOT files)
  message(FATAL_ERROR "memspace_add_lint: the targets have no C, C++ or CUDA sources")
endif()
list(REMOVE_DUPLICATES files)

set(options "")
set(after_dashes FALSE)
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE ${last})
  if(after_dashes)
    list(APPEND options "${CMAKE_ARGV${index}}")
  elseif(CMAKE_ARGV${index} STREQUAL "--")
    set(after_dashes TRUE)
  endif()
endforeach()

execute_process(COMMAND "${MEMSPACE}" audit -p "${BUILD}" ${files} ${options}
                RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "memspace audit ended with status ${status}")
endif()
