memspace_add_part(Workspace USES IR Model Support Clang)
target_link_libraries(memspaceWorkspace PRIVATE ${CMAKE_DL_LIBS})
set_source_files_properties(
  Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS MEMSPACE_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}")

include(EmbedFiles)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS Headers/*)
memspace_embed_files(memspaceWorkspace BuiltinHeaders.inc BASE ${CMAKE_CURRENT_SOURCE_DIR}/Headers
                     ${headers})
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h*)
memspace_embed_files(memspaceWorkspace LibraryHeaders.inc BASE ${PROJECT_SOURCE_DIR}/include
                     ${headers})
