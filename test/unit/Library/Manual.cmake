# Builds the examples in the library's manual.

# Writes the page's `cuda` blocks, in order, to <page>.cu in the build folder.
function(memspace_extract_examples page)
  set(source ${PROJECT_SOURCE_DIR}/docs/library/${page}.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  set(code "")
  while(text MATCHES "```cuda\n([^`]*)```(.*)")
    string(APPEND code "${CMAKE_MATCH_1}")
    set(text "${CMAKE_MATCH_2}")
  endwhile()
  if(code STREQUAL "")
    message(FATAL_ERROR "${source} has no examples")
  endif()
  file(CONFIGURE OUTPUT ${page}.cu CONTENT "@code@" @ONLY)
endfunction()

memspace_extract_examples(tutorial)
memspace_extract_examples(reference)
add_executable(memspace-library-manual ${CMAKE_CURRENT_BINARY_DIR}/tutorial.cu
                                       ${CMAKE_CURRENT_BINARY_DIR}/reference.cu)
target_link_libraries(memspace-library-manual PRIVATE memspace::memspace)

add_test(NAME Library.Gpu.Tutorial COMMAND memspace-library-manual)
set_tests_properties(Library.Gpu.Tutorial PROPERTIES
  PASS_REGULAR_EXPRESSION "^.2, 4, 6, 8.\n.1, 3, 5.\n3\n5\n10\n42\n$"
  SKIP_REGULAR_EXPRESSION "cudaErrorNoDevice;cudaErrorInsufficientDriver;cudaErrorStubLibrary")
