if(MEMSPACE_HAS_CUDA)
  add_executable(memspace-library-overhead overhead.cu)
  target_link_libraries(memspace-library-overhead PRIVATE memspace::memspace)
endif()
