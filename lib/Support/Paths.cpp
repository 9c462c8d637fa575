#include "Support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::project {

std::string joinPath(StringRef Directory, StringRef Name) {
  if (Name.starts_with("/"))
    return Name.str();
  return (Directory.rtrim('/') + "/" + Name).str();
}

std::string tidyPath(StringRef Path) {
  SmallString<256> Tidy(Path);
  sys::path::remove_dots(Tidy, /*remove_dot_dot=*/true);
  return Tidy.str().str();
}

std::string pathInRealDirectory(StringRef Path) {
  const StringRef Directory = sys::path::parent_path(Path);
  return joinPath(resolvedPath(Directory.empty() ? "." : Directory), sys::path::filename(Path));
}

std::string relocatablePath(StringRef Path, StringRef Directory) {
  const size_t Shared = commonFolder(Directory, Path).size();
  if (Shared <= 1)
    return Path.str();
  std::string Relative;
  for (size_t Level = Directory.drop_front(Shared).count('/'); Level > 0; --Level)
    Relative += "../";
  const StringRef Rest = Path.drop_front(Shared).ltrim('/');
  // A `..` that was in Path may follow a link, so relocate must not consume it.
  if (Rest.starts_with("../") || Rest.empty())
    Relative += "./";
  return Relative + Rest.str();
}

std::string relocate(StringRef Path, StringRef Directory) {
  while (Path.consume_front("../"))
    Directory = sys::path::parent_path(Directory);
  Path.consume_front("./");
  return Path.empty() ? Directory.str() : joinPath(Directory, Path);
}

} // namespace memspace::project
