# What does not depend on an API.
add_library(memspaceBandwidth STATIC Benchmark.cpp Options.cpp Plot.cpp Records.cpp Results.cpp
                                     Table.cpp)
target_include_directories(memspaceBandwidth PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(memspace-bandwidth main.cpp)
target_link_libraries(memspace-bandwidth PRIVATE memspaceBandwidth memspace::memspace)
target_compile_definitions(memspace-bandwidth PRIVATE MEMSPACE_VERSION="${PROJECT_VERSION}")

if(MEMSPACE_HAS_CUDA)
  find_package(Threads REQUIRED)
  target_sources(memspace-bandwidth PRIVATE CudaDevice.cu)
  target_link_libraries(memspace-bandwidth PRIVATE Threads::Threads)
  target_compile_definitions(memspace-bandwidth PRIVATE MEMSPACE_HAS_CUDA)
endif()
if(MEMSPACE_HAS_OPENCL)
  target_sources(memspace-bandwidth PRIVATE OpenCLDevice.cpp)
  target_link_libraries(memspace-bandwidth PRIVATE OpenCL::OpenCL)
  target_compile_definitions(memspace-bandwidth PRIVATE MEMSPACE_HAS_OPENCL)
endif()
