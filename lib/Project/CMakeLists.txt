# All that finds and parses sources. It knows nothing of the analysis.
memspace_add_part(
  Sources
  SOURCES Actions.cpp Arguments.cpp BuildFiles.cpp BuiltinHeaders.cpp CompileFlags.cpp Database.cpp
          ErrorCollector.cpp Export.cpp Includes.cpp Parser.cpp Paths.cpp Prelude.cpp SourceFileSystem.cpp
          SourceScan.cpp SourceTree.cpp Toolchain.cpp Workers.cpp Workspace.cpp
  USES Finding Clang)
find_package(Threads REQUIRED)
target_link_libraries(memspaceSources PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
set_source_files_properties(
  Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS MEMSPACE_LLVM_PREFIX="${LLVM_INSTALL_PREFIX}")

include(EmbedFiles)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS Headers/*)
memspace_embed_files(memspaceSources BuiltinHeaders.inc BASE ${CMAKE_CURRENT_SOURCE_DIR}/Headers
                     ${headers})
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h*)
memspace_embed_files(memspaceSources LibraryHeaders.inc BASE ${PROJECT_SOURCE_DIR}/include
                     ${headers})

memspace_add_part(
  Project
  SOURCES Audit.cpp Cache.cpp Freshness.cpp Loader.cpp LowerUnit.cpp Merge.cpp ProgramAnalysis.cpp
          Programs.cpp SharedPreludes.cpp
  USES Sources Frontend Checks IR Clang)
