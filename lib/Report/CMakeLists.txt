memspace_add_part(Report SOURCES CheckPages.cpp Terminal.cpp USES Finding)

include(EmbedFiles)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
memspace_embed_files(memspaceReport CheckPages.inc ${pages})
