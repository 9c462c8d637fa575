memspace_add_part(
  Report
  SOURCES Baseline.cpp BaselineFile.cpp CheckPages.cpp Configuration.cpp Fixes.cpp GitHubFormat.cpp
          GitLabFormat.cpp Globs.cpp HtmlFormat.cpp JsonFormat.cpp OptionValues.cpp ProjectRoot.cpp
          SarifFormat.cpp SarifLimits.cpp Selection.cpp Summary.cpp Suppressions.cpp Terminal.cpp
          TextFormat.cpp TidyFile.cpp
  USES Finding)

include(EmbedFiles)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
memspace_embed_files(memspaceReport CheckPages.inc ${pages})

# The scripts are joined in this order.
set(parts page.html theme.css layout.css common.js summary.js findings.js tables.js main.js)
list(TRANSFORM parts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/Page/)
memspace_embed_files(memspaceReport PageParts.inc ${parts})
