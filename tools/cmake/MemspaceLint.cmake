# memspace_add_lint(<target>... [NAME <name>] [BASELINE <file>] [OPTIONS <audit option>...])
#
# Audits the sources of the targets, and of the project's libraries that they link, with the flags
# that they are compiled with. Adds a custom target and a CTest test, both called <name>, or else
# <first target>-lint, and makes the target memspace-lint run them all. With BASELINE, only new
# findings fail, and the target <name>-baseline writes that file.
#
# The command is MEMSPACE_COMMAND, or the installed package's, or the one on PATH.

include_guard(GLOBAL)
cmake_policy(VERSION 3.22)

# The targets, and all of this project's targets that they link, directly or not.
function(_memspace_linked_targets result)
  set(pending ${ARGN})
  set(found "")
  while(NOT pending STREQUAL "")
    list(POP_FRONT pending target)
    string(REGEX REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" target "${target}")
    if(NOT TARGET "${target}")
      continue()
    endif()
    get_target_property(aliased ${target} ALIASED_TARGET)
    if(aliased)
      set(target ${aliased})
    endif()
    get_target_property(imported ${target} IMPORTED)
    if(imported OR target IN_LIST found)
      continue()
    endif()
    list(APPEND found ${target})
    get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
    get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    get_property(objects TARGET ${target} PROPERTY SOURCES)
    list(FILTER objects INCLUDE REGEX "^\\$<TARGET_OBJECTS:")
    list(TRANSFORM objects REPLACE "^\\$<TARGET_OBJECTS:(.*)>$" "\\1")
    list(APPEND pending ${private} ${public} ${objects})
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Runs at the end of configuration, when every target has all its sources and libraries.
function(_memspace_list_sources name)
  get_target_property(roots ${name} MEMSPACE_LINT_TARGETS)
  get_target_property(list_file ${name} MEMSPACE_LINT_LIST)
  _memspace_linked_targets(targets ${roots})
  set(lines "")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
      continue()
    endif()
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
    get_target_property(source_dir ${target} SOURCE_DIR)
    string(APPEND lines "memspace_lint_sources([==[${source_dir}]==] "
                        "[==[$<TARGET_PROPERTY:${target},SOURCES>]==])\n")
  endforeach()
  file(GENERATE OUTPUT "${list_file}" CONTENT "${lines}")
endfunction()

function(memspace_add_lint)
  cmake_parse_arguments(PARSE_ARGV 0 LINT "" "NAME;BASELINE" "OPTIONS")
  set(targets ${LINT_UNPARSED_ARGUMENTS})
  if(NOT targets)
    message(FATAL_ERROR "memspace_add_lint needs at least one target")
  endif()
  foreach(target IN LISTS targets)
    if(NOT TARGET ${target})
      message(FATAL_ERROR "memspace_add_lint: '${target}' is not a target")
    endif()
  endforeach()
  if(NOT CMAKE_GENERATOR MATCHES "Makefiles|Ninja")
    message(FATAL_ERROR "memspace_add_lint needs a Makefile or Ninja generator, "
                        "because only those write compile_commands.json")
  endif()

  if(NOT MEMSPACE_COMMAND AND TARGET memspace::command)
    set(command $<TARGET_FILE:memspace::command>)
  else()
    find_program(MEMSPACE_COMMAND memspace DOC "The memspace command")
    if(NOT MEMSPACE_COMMAND)
      message(FATAL_ERROR "memspace_add_lint: the memspace command was not found; "
                          "put it on PATH or set MEMSPACE_COMMAND")
    endif()
    set(command "${MEMSPACE_COMMAND}")
  endif()

  list(GET targets 0 name)
  string(APPEND name -lint)
  string(REPLACE "::" "-" name ${name})
  if(LINT_NAME)
    set(name ${LINT_NAME})
  endif()
  set(list_file "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}-sources$<CONFIG>.cmake")
  set(audit "${CMAKE_COMMAND}" "-DMEMSPACE=${command}" "-DBUILD=${CMAKE_BINARY_DIR}"
            "-DSOURCES=${list_file}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MemspaceLintRun.cmake"
            --)

  set(options "")
  if(LINT_BASELINE)
    cmake_path(ABSOLUTE_PATH LINT_BASELINE NORMALIZE)
    set(options "--baseline=${LINT_BASELINE}")
    add_custom_target(${name}-baseline COMMAND ${audit} "--write-baseline=${LINT_BASELINE}"
                      ${LINT_OPTIONS} USES_TERMINAL VERBATIM)
  endif()
  add_custom_target(${name} COMMAND ${audit} ${options} ${LINT_OPTIONS} USES_TERMINAL VERBATIM)
  add_test(NAME ${name} COMMAND ${audit} ${options} ${LINT_OPTIONS})
  set_tests_properties(${name} PROPERTIES LABELS memspace)

  if(NOT TARGET memspace-lint)
    add_custom_target(memspace-lint)
  endif()
  if(NOT name STREQUAL "memspace-lint")
    add_dependencies(memspace-lint ${name})
  endif()

  set_target_properties(${name} PROPERTIES MEMSPACE_LINT_TARGETS "${targets}"
                                           MEMSPACE_LINT_LIST "${list_file}")
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==]
                                           CALL _memspace_list_sources ${name})")
endfunction()
