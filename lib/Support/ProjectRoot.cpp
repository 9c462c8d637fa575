#include "Support/ProjectRoot.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace memspace {

static bool holdsAny(StringRef Folder, std::initializer_list<StringRef> Names) {
  return any_of(Names, [&](StringRef Name) { return sys::fs::exists(Folder + "/" + Name); });
}

StringRef repositoryAround(StringRef Folder) {
  while (!Folder.empty() && !holdsAny(Folder, {".git", ".hg"}))
    Folder = parent_path(Folder);
  return Folder;
}

StringRef projectAround(StringRef Folder) {
  SmallString<128> Home;
  sys::path::home_directory(Home);
  const StringRef Repository = repositoryAround(Folder);
  StringRef Outermost = Folder;
  // Folders such as src/ have no build file of their own, so a short gap does not end the project.
  constexpr unsigned MaxGap = 2;
  unsigned Gap = 0;
  // What lies in a home folder or in /tmp is no project, even under version control.
  for (; !is_contained<StringRef>({"", "/", "/tmp", Home}, Folder); Folder = parent_path(Folder)) {
    if (Folder == Repository || holdsAny(Folder, {".svn"}))
      return Folder;
    if (Gap <= MaxGap &&
        holdsAny(Folder, {"CMakeLists.txt", "Makefile", "makefile", "GNUmakefile", "meson.build",
                          "configure", "configure.ac", "setup.py", "WORKSPACE", "MODULE.bazel",
                          "compile_commands.json", "build/compile_commands.json"})) {
      Outermost = Folder;
      Gap = 0;
    } else {
      ++Gap;
    }
  }
  return Outermost;
}

} // namespace memspace
