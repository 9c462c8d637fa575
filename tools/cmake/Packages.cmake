# What `cpack` builds: a .tar.gz, and a .deb where Debian's tools can work out its dependencies.

set(CPACK_GENERATOR TGZ)
find_program(MEMSPACE_SHLIBDEPS dpkg-shlibdeps)
find_program(MEMSPACE_FILE_COMMAND file)
# Only Debian's own LLVM can be named as a dependency.
if(MEMSPACE_SHLIBDEPS AND MEMSPACE_FILE_COMMAND
   AND (NOT MEMSPACE_HAS_LLVM OR LLVM_LIBRARY_DIRS MATCHES "^(/usr)?/lib/llvm-[0-9]+/"))
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_FILE_NAME
    memspace-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The memspace maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "A header-only C++ library whose pointer types carry their memory space, an
analyser that finds misuse of raw CUDA pointers without a GPU, and a benchmark
of transfers between host and device.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nvidia-cuda-toolkit | cuda-toolkit, ocl-icd-opencl-dev")
if(MEMSPACE_HAS_LLVM)
  set(depends
      # dpkg-shlibdeps does not always follow the links in LLVM's own library folder.
      libllvm${LLVM_VERSION_MAJOR} libclang-cpp${LLVM_VERSION_MAJOR}
      # The plugin's host, and the headers without which no CUDA file parses.
      clang-tidy-${LLVM_VERSION_MAJOR} libclang-common-${LLVM_VERSION_MAJOR}-dev libc6-dev
      "g++ | libstdc++-dev")
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()

include(CPack)
