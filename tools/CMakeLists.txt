if(MEMSPACE_HAS_LLVM)
  add_subdirectory(memspace)
endif()
add_subdirectory(memspace-bandwidth)
