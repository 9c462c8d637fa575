# Read by find_package(memspace). Defines memspace::memspace and memspace_add_lint, and also
# memspace::command and memspace::plugin, which are the components `analyser` and `plugin`, if they
# are installed.

if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/memspaceStandalone.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/memspaceStandalone.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/memspaceTargets.cmake)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/MemspaceLint.cmake)

set(memspace_analyser_FOUND FALSE)
if(TARGET memspace::command)
  set(memspace_analyser_FOUND TRUE)
endif()
set(memspace_plugin_FOUND FALSE)
if(TARGET memspace::plugin)
  set(memspace_plugin_FOUND TRUE)
endif()

foreach(memspace_component IN LISTS memspace_FIND_COMPONENTS)
  if(memspace_FIND_REQUIRED_${memspace_component} AND NOT memspace_${memspace_component}_FOUND)
    set(memspace_FOUND FALSE)
    set(memspace_NOT_FOUND_MESSAGE "This installation has no component '${memspace_component}'.")
  endif()
endforeach()
