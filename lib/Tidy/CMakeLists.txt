if(NOT EXISTS ${MEMSPACE_CLANG_INCLUDE_DIR}/clang-tidy/ClangTidyCheck.h)
  message(STATUS "memspace: no clang-tidy headers, so the plugin is left out")
  return()
endif()

memspace_add_part(Tidy EXCEPT Module.cpp USES Checks Config Frontend Rewrite Workspace Clang)

add_library(memspace-tidy MODULE Module.cpp)
target_link_libraries(memspace-tidy PRIVATE memspaceTidy memspace-clang ${CMAKE_DL_LIBS})
