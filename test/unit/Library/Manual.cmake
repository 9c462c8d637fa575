# Builds the examples in the library's manual.

# Writes the `cuda` blocks of the pages, in order, to <first page>.cu in the build folder.
function(memspace_extract_examples first)
  set(code "")
  foreach(page ${ARGV})
    set(source ${PROJECT_SOURCE_DIR}/docs/library/${page}.md)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(READ ${source} text)
    if(NOT text MATCHES "```cuda\n")
      message(FATAL_ERROR "${source} has no examples")
    endif()
    while(text MATCHES "```cuda\n([^`]*)```(.*)")
      string(APPEND code "${CMAKE_MATCH_1}")
      set(text "${CMAKE_MATCH_2}")
    endwhile()
  endforeach()
  file(CONFIGURE OUTPUT ${first}.cu CONTENT "@code@" @ONLY)
endfunction()

memspace_extract_examples(tutorial)
memspace_extract_examples(reference pointers buffers kernels interop)
add_executable(memspace-library-manual ${CMAKE_CURRENT_BINARY_DIR}/tutorial.cu
                                       ${CMAKE_CURRENT_BINARY_DIR}/reference.cu)
target_link_libraries(memspace-library-manual PRIVATE memspace::memspace)

add_test(NAME Library.Gpu.Tutorial COMMAND memspace-library-manual)
set_tests_properties(Library.Gpu.Tutorial PROPERTIES
  PASS_REGULAR_EXPRESSION "^.2, 4, 6, 8.\n.1, 3, 5.\n3\n5\n10\n42\n$"
  SKIP_REGULAR_EXPRESSION "cudaErrorNoDevice;cudaErrorInsufficientDriver;cudaErrorStubLibrary")
