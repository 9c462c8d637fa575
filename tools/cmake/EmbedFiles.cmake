# memspace_embed_files(<target> <name>.inc [BASE <folder>] <file>...) writes a header for <target>
# that holds {"<name>", "<text>"}, for each text file, so that the program needs nothing beside it.
# The name is the file's own, or its path from BASE.

if(CMAKE_SCRIPT_MODE_FILE)
  set(entries "")
  foreach(path IN LISTS FILES)
    file(READ ${path} text)
    cmake_path(GET path FILENAME name)
    if(BASE)
      cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${BASE} OUTPUT_VARIABLE name)
    endif()
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(WRITE ${OUTPUT} "${entries}")
  return()
endif()

function(memspace_embed_files target header)
  cmake_parse_arguments(EMBED "" "BASE" "" ${ARGN})
  set(files ${EMBED_UNPARSED_ARGUMENTS})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${header})
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DBASE=${EMBED_BASE} "-DFILES=${files}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding files in ${header}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
