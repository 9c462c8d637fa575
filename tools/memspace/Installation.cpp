#include "Installation.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace {

/// FromProgram is relative to the command's own folder, so that the installation can be moved.
static Expected<std::string> findDirectory(StringRef FromProgram, StringRef Witness) {
  const std::string Program = executablePath();
  std::string Directory = resolvedPath(joinPath(sys::path::parent_path(Program), FromProgram));
  if (!sys::fs::exists(Directory + "/" + Witness))
    return createStringError("'" + Program + "' is not part of an installation: there is no '" +
                             Directory + "/" + Witness + "'");
  return Directory;
}

Expected<std::string> findIncludeDirectory() {
  return findDirectory(MEMSPACE_INCLUDE_DIR, "memspace/memspace.hpp");
}

Expected<std::string> findCMakeDirectory() {
  return findDirectory(MEMSPACE_CMAKE_DIR, "memspaceConfig.cmake");
}

} // namespace memspace
