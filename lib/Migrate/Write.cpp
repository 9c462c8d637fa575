#include "Finding/Files.h"
#include "Migrate/Output.h"
#include "Migrate/Planner.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include <deque>

using namespace llvm;

namespace memspace::migrate {

static Error cannotWrite(const FileChange &Change, const Twine &Why) {
  return createStringError("cannot write '" + Change.Path + "': " + Why);
}

/// Puts the new text into Staged, a new file beside the old one.
static Error stage(const FileChange &Change, SmallVectorImpl<char> &Staged) {
  sys::fs::file_status Status;
  if (const std::error_code Code = sys::fs::status(Change.Path, Status))
    return cannotWrite(Change, Code.message());
  if (!(Status.permissions() & sys::fs::all_write) || !sys::fs::can_write(Change.Path))
    return cannotWrite(Change, "it is read-only");
  const auto Current = MemoryBuffer::getFile(Change.Path);
  if (!Current || (*Current)->getBuffer() != Change.Before)
    return cannotWrite(Change, "it changed while it was being migrated");

  int Descriptor = -1;
  if (const std::error_code Code =
          sys::fs::createUniqueFile(Change.Path + ".memspace-%%%%%%", Descriptor, Staged)) {
    Staged.clear();
    return cannotWrite(Change, Code.message());
  }
  // Only a privileged user can give a file away, and only such a user would need to.
  (void)sys::fs::changeFileOwnership(Descriptor, Status.getUser(), Status.getGroup());
  std::error_code Code = sys::fs::setPermissions(Descriptor, Status.permissions());
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << applyEdits(Change.Before, Change.Edits);
  OS.close();
  if (OS.has_error())
    Code = OS.error();
  OS.clear_error();
  return Code ? cannotWrite(Change, Code.message()) : Error::success();
}

// All that is likely to fail happens before the first file is replaced.
Error writeChanges(ArrayRef<FileChange> Changes) {
  std::vector<SmallString<128>> Staged(Changes.size());
  std::deque<FileRemover> Removers;
  const auto Unchanged = [] { return createStringError("no file was changed"); };
  for (size_t Index = 0; Index < Changes.size(); ++Index) {
    Error Failure = stage(Changes[Index], Staged[Index]);
    Removers.emplace_back(Staged[Index], !Staged[Index].empty());
    if (Failure)
      return joinErrors(std::move(Failure), Unchanged());
  }
  for (size_t Index = 0; Index < Changes.size(); ++Index) {
    const std::error_code Code = sys::fs::rename(Staged[Index], Changes[Index].Path);
    if (!Code)
      continue;
    Error NotRestored = Error::success();
    for (const FileChange &Written : Changes.take_front(Index))
      NotRestored = joinErrors(std::move(NotRestored), replaceFile(Written.Path, Written.Before));
    return joinErrors(cannotWrite(Changes[Index], Code.message()),
                      NotRestored ? std::move(NotRestored) : Unchanged());
  }
  return Error::success();
}

} // namespace memspace::migrate
