memspace_add_part(Project USES Census Checks Finding Frontend IR Clang)
find_package(Threads REQUIRED)
target_link_libraries(memspaceProject PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
set_source_files_properties(
  Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS MEMSPACE_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}")

include(EmbedFiles)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS Headers/*)
memspace_embed_files(memspaceProject BuiltinHeaders.inc BASE ${CMAKE_CURRENT_SOURCE_DIR}/Headers
                     ${headers})
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h*)
memspace_embed_files(memspaceProject LibraryHeaders.inc BASE ${PROJECT_SOURCE_DIR}/include
                     ${headers})
