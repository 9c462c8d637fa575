#include "Finding/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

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
  return hasExtension(Path, {".c", ".c++", ".cc", ".cpp", ".cu", ".cxx"});
}

bool isHeaderName(StringRef Path) {
  return hasExtension(Path, {".cuh", ".h", ".hh", ".hpp", ".hxx", ".inl"});
}

static std::error_code writeAll(raw_fd_ostream &OS, StringRef Contents) {
  OS << Contents;
  OS.flush();
  const std::error_code Failure = OS.error();
  OS.clear_error();
  return Failure;
}

static std::error_code writeToStream(StringRef Path, StringRef Contents) {
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure, fs::OF_Append);
  return Failure ? Failure : writeAll(OS, Contents);
}

static std::error_code writeAndRename(StringRef Path, StringRef Contents,
                                      const fs::file_status &Old) {
  // createUniqueFile would also replace a % in the folder's name.
  SmallString<256> Temporary = path::parent_path(Path);
  path::append(Temporary, ".memspace-" + Twine(sys::Process::GetRandomNumber()) + ".tmp");
  int Descriptor = -1;
  if (const std::error_code Failure = fs::openFileForWrite(Temporary, Descriptor, fs::CD_CreateNew))
    return Failure;

  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  std::error_code Failure;
  if (fs::exists(Old)) {
    // Only root may give a file away, and anyone else's copy is rightly their own.
    std::ignore = fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    Failure = fs::setPermissions(Descriptor, Old.permissions());
  }
  if (!Failure)
    Failure = writeAll(OS, Contents);
  if (!Failure && ::fsync(Descriptor) != 0)
    Failure = errnoAsErrorCode();
  if (!Failure)
    Failure = fs::rename(Temporary, Path);
  if (Failure)
    std::ignore = fs::remove(Temporary);
  return Failure;
}

static std::error_code replace(StringRef Path, StringRef Contents) {
  fs::file_status Old;
  if (!fs::status(Path, Old)) {
    // /dev/stdout may lead to a regular file that the shell has open.
    if (!fs::is_regular_file(Old) || Path.starts_with("/dev/std") || Path.starts_with("/dev/fd/"))
      return writeToStream(Path, Contents);
    if (const std::error_code Failure = fs::access(Path, fs::AccessMode::Write))
      return Failure;
  }
  return writeAndRename(resolvedPath(Path), Contents, Old);
}

Error replaceFile(StringRef Path, StringRef Contents) {
  if (const std::error_code Failure = replace(Path, Contents))
    return createStringError("cannot write '" + Path + "': " + Failure.message());
  return Error::success();
}

} // namespace memspace
