if(MEMSPACE_HAS_LLVM)
  add_subdirectory(memspace)
endif()
