#include "Project/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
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

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  if (!sys::fs::real_path(Path, Real))
    return Real.str().str();
  SmallString<256> Absolute(Path);
  if (sys::fs::make_absolute(Absolute))
    return Path.str();
  return tidyPath(Absolute);
}

std::string pathInRealDirectory(StringRef Path) {
  const StringRef Directory = sys::path::parent_path(Path);
  return joinPath(realPath(Directory.empty() ? "." : Directory), sys::path::filename(Path));
}

bool isWithin(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

StringRef commonAncestor(StringRef A, StringRef B) {
  const auto EndsComponent = [](StringRef Path, size_t At) {
    return At == Path.size() || Path[At] == '/';
  };
  size_t Length = std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first - A.begin();
  while (Length > 0 && !(EndsComponent(A, Length) && EndsComponent(B, Length)))
    --Length;
  return A.take_front(Length).rtrim('/');
}

std::string relativePath(StringRef Path, StringRef Directory) {
  const size_t Shared = commonAncestor(Path, Directory).size();
  if (Shared == 0)
    return Path.str();
  std::string Relative;
  for (size_t Level = Directory.drop_front(Shared).count('/'); Level > 0; --Level)
    Relative += "../";
  const StringRef Rest = Path.drop_front(Shared).ltrim('/');
  // A `..` that was in Path may follow a link, so resolveRelative must not consume it.
  if (Rest.starts_with("../") || Rest.empty())
    Relative += "./";
  return Relative + Rest.str();
}

std::string resolveRelative(StringRef Path, StringRef Directory) {
  while (Path.consume_front("../"))
    Directory = sys::path::parent_path(Directory);
  Path.consume_front("./");
  return Path.empty() ? Directory.str() : joinPath(Directory, Path);
}

} // namespace memspace::project
