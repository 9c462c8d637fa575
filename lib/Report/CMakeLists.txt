memspace_add_part(Report USES Config Finding Rewrite)

include(EmbedFiles)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/[a-z]*.md)
memspace_embed_files(memspaceReport CheckPages.inc ${pages})

# The scripts are joined in this order.
set(parts page.html theme.css layout.css common.js summary.js findings.js tables.js
          coverage.js main.js)
list(TRANSFORM parts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/Page/)
memspace_embed_files(memspaceReport PageParts.inc ${parts})
