# Defines memspace-llvm-libraries and memspace-clang-libraries. What they stand for depends on the
# target that is linked in the end, so the same objects make the plugin, the command and the
# standalone command. Sets MEMSPACE_CAN_STAND_ALONE if there are static libraries for the last.

set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
set(stands_alone $<BOOL:$<TARGET_PROPERTY:MEMSPACE_STANDALONE>>)

# The linker takes from a group only what is used, in whatever order that needs.
function(memspace_group_archives result)
  list(TRANSFORM ARGN PREPEND ${LLVM_LIBRARY_DIR}/ OUTPUT_VARIABLE patterns)
  file(GLOB archives ${patterns})
  list(JOIN archives " " archives)
  set(${result} "-Wl,--start-group ${archives} -Wl,--end-group" PARENT_SCOPE)
endfunction()

memspace_group_archives(tidy_archives libclangTidy*.a libclangIncludeCleaner.a libclangQuery.a)
memspace_group_archives(all_archives libclang*.a libLLVM*.a)

set(MEMSPACE_CAN_STAND_ALONE OFF)
if(EXISTS ${LLVM_LIBRARY_DIR}/libclangAST.a AND EXISTS ${LLVM_LIBRARY_DIR}/libLLVMSupport.a)
  set(MEMSPACE_CAN_STAND_ALONE ON)
endif()

# What LLVM was configured to use. A shared one of these keeps a wheel from being portable.
set(used "")
foreach(library z:LLVM_ENABLE_ZLIB zstd:LLVM_ENABLE_ZSTD z3:LLVM_WITH_Z3)
  string(REPLACE : ";" library ${library})
  list(POP_FRONT library name switch)
  if(${switch})
    find_library(MEMSPACE_${name}_LIBRARY NAMES lib${name}.a ${name} HINTS ${LLVM_LIBRARY_DIR})
    if(MEMSPACE_${name}_LIBRARY)
      list(APPEND used ${MEMSPACE_${name}_LIBRARY})
    else()
      set(MEMSPACE_CAN_STAND_ALONE OFF)
    endif()
  endif()
endforeach()

add_library(memspace-llvm-libraries INTERFACE)
target_link_libraries(
  memspace-llvm-libraries INTERFACE $<$<NOT:${stands_alone}>:LLVM>
  "$<${stands_alone}:${all_archives};${used};-pthread;rt;${CMAKE_DL_LIBS}>")

# The plugin takes clang-tidy's classes from the program that loads it. A copy of its own would
# bring a second registry of modules, in which clang-tidy would never find our checks.
add_library(memspace-clang-libraries INTERFACE)
target_link_libraries(
  memspace-clang-libraries
  INTERFACE "$<$<NOT:${stands_alone}>:$<${is_program}:${tidy_archives}>;${MEMSPACE_CLANG_LIBRARY}>"
            memspace-llvm-libraries)
