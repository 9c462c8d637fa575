memspace_add_part(Model USES Support)

include(EmbedFiles)
file(GLOB models CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/data/*.yaml)
memspace_embed_files(memspaceModel ModelFiles.inc ${models})
