# LLVM's support library, and the settings that code linked with it needs.
add_library(memspace-llvm INTERFACE)
target_include_directories(memspace-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(memspace-llvm INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(memspace-llvm INTERFACE MEMSPACE_VERSION="${PROJECT_VERSION}")
target_compile_options(memspace-llvm INTERFACE -fno-exceptions -fvisibility=hidden
                                               $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
target_link_libraries(memspace-llvm INTERFACE LLVM)

add_library(memspace-clang INTERFACE)
target_link_libraries(memspace-clang INTERFACE ${MEMSPACE_CLANG_LIBRARY} memspace-llvm)

# memspace_add_part(<Name> SOURCES <file>... [USES <Part or Clang>...]) defines memspace<Name>.
function(memspace_add_part name)
  cmake_parse_arguments(PART "" "" "SOURCES;USES" ${ARGN})
  add_library(memspace${name} STATIC ${PART_SOURCES})
  target_link_libraries(memspace${name} PUBLIC memspace-llvm)
  set_target_properties(memspace${name} PROPERTIES MEMSPACE_USES "${PART_USES}")
  foreach(used IN LISTS PART_USES)
    if(used STREQUAL "Clang")
      target_link_libraries(memspace${name} PRIVATE memspace-clang)
    else()
      target_link_libraries(memspace${name} PUBLIC memspace${used})
    endif()
  endforeach()
endfunction()

add_subdirectory(IR)
add_subdirectory(Finding)
add_subdirectory(Report)
add_subdirectory(Model)
add_subdirectory(Frontend)
add_subdirectory(Project)
add_subdirectory(Migrate)
