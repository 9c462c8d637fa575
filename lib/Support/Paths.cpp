#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cerrno>

using namespace llvm;
namespace fs = sys::fs;
namespace path = sys::path;

namespace memspace {

std::string resolvedPath(StringRef Path) {
  SmallString<256> Absolute(Path);
  if (fs::make_absolute(Absolute))
    return Path.str();
  SmallString<256> Real;
  StringRef Existing = Absolute;
  while (fs::real_path(Existing, Real) && path::has_parent_path(Existing))
    Existing = path::parent_path(Existing);
  path::append(Real, Absolute.substr(Existing.size()));
  path::remove_dots(Real, /*remove_dot_dot=*/true);
  return std::string(Real);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

StringRef commonFolder(StringRef A, StringRef B) {
  while (!A.empty() && !isWithin(B, A))
    A = path::parent_path(A);
  return A;
}

std::string relativePath(StringRef Path, StringRef Folder) {
  const StringRef Common = commonFolder(Folder, Path);
  SmallString<256> Result;
  for (; Folder.size() > Common.size(); Folder = path::parent_path(Folder))
    path::append(Result, "..");
  if (const StringRef Rest = Path.substr(Common.size()).ltrim('/'); !Rest.empty())
    path::append(Result, Rest);
  return Result.empty() ? "." : std::string(Result);
}

std::string shortPath(StringRef Path, StringRef Folder) {
  return Folder != "/" && isWithin(Path, Folder) ? relativePath(Path, Folder) : Path.str();
}

static bool hasExtension(StringRef Path, std::initializer_list<StringRef> Extensions) {
  return is_contained(Extensions, path::extension(Path).lower());
}

bool isSourceName(StringRef Path) {
  return hasExtension(Path, {".c", ".c++", ".cc", ".cp", ".cpp", ".cu", ".cxx", ".hip"});
}

bool isHeaderName(StringRef Path) {
  return hasExtension(Path, {".cuh", ".cuinl", ".h", ".h++", ".hh", ".hpp", ".hxx", ".inc", ".inl",
                             ".ipp", ".tcc", ".tpp", ".txx"});
}

std::string executablePath() { return fs::getMainExecutable(program_invocation_name, nullptr); }

std::string joinPath(StringRef Directory, StringRef Name) {
  if (Name.starts_with("/"))
    return Name.str();
  return (Directory.rtrim('/') + "/" + Name).str();
}

std::string tidyPath(StringRef Path) {
  SmallString<256> Tidy(Path);
  path::remove_dots(Tidy, /*remove_dot_dot=*/true);
  return Tidy.str().str();
}

std::string pathInRealDirectory(StringRef Path) {
  const StringRef Directory = path::parent_path(Path);
  return joinPath(resolvedPath(Directory.empty() ? "." : Directory), path::filename(Path));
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
    Directory = path::parent_path(Directory);
  Path.consume_front("./");
  return Path.empty() ? Directory.str() : joinPath(Directory, Path);
}

} // namespace memspace
