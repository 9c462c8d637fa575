#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <unistd.h>

using namespace llvm;
namespace fs = sys::fs;
namespace path = sys::path;

namespace memspace {

namespace {

/// Holds back the signals that ask the process to end. A write past `ulimit -f` merely fails.
class DeferredSignals {
public:
  DeferredSignals() {
    sigset_t Held;
    sigemptyset(&Held);
    for (const int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ})
      sigaddset(&Held, Signal);
    pthread_sigmask(SIG_BLOCK, &Held, &Mask);
  }
  DeferredSignals(const DeferredSignals &) = delete;
  DeferredSignals &operator=(const DeferredSignals &) = delete;
  ~DeferredSignals() {
    // Ignoring a signal discards it if it is pending.
    struct sigaction Ignore = {}, Old = {};
    Ignore.sa_handler = SIG_IGN;
    sigaction(SIGXFSZ, &Ignore, &Old);
    sigaction(SIGXFSZ, &Old, nullptr);
    pthread_sigmask(SIG_SETMASK, &Mask, nullptr);
  }

private:
  sigset_t Mask;
};

/// New contents that lie on the disk beside their file, and are removed unless committed.
class StagedFile {
public:
  StagedFile() = default;
  StagedFile(const StagedFile &) = delete;
  StagedFile &operator=(const StagedFile &) = delete;
  ~StagedFile() {
    if (!Staged.empty())
      std::ignore = fs::remove(Staged);
  }

  Error write(StringRef Path, StringRef Contents);
  Error commit();

private:
  std::string Target;
  std::string Staged;
};

} // namespace

static std::error_code writeAll(raw_fd_ostream &OS, StringRef Contents) {
  OS << Contents;
  OS.flush();
  const std::error_code Failure = OS.error();
  OS.clear_error();
  return Failure;
}

static std::error_code fill(int Descriptor, StringRef Contents, const fs::file_status &Old) {
  if (fs::exists(Old)) {
    // Only root may give a file away, and anyone else's copy is rightly their own.
    std::ignore = fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    if (const std::error_code Failure = fs::setPermissions(Descriptor, Old.permissions()))
      return Failure;
  }
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/false);
  if (const std::error_code Failure = writeAll(OS, Contents))
    return Failure;
  return ::fsync(Descriptor) == 0 ? std::error_code() : errnoAsErrorCode();
}

Error StagedFile::write(StringRef Path, StringRef Contents) {
  Target = resolvedPath(Path);
  fs::file_status Old;
  // Root may write to anything, but a file without a write bit is not meant to change.
  if (!fs::status(Target, Old) && (!(Old.permissions() & fs::all_write) || !fs::can_write(Target)))
    return createStringError("it is read-only");
  // TempFile would also replace a % in the folder's name.
  SmallString<32> Name;
  fs::createUniquePath(".memspace-%%%%%%%%%%%%.tmp", Name, /*MakeAbsolute=*/false);
  std::string Beside = joinPath(path::parent_path(Target), Name);
  int Descriptor = -1;
  if (const std::error_code Failure = fs::openFileForWrite(Beside, Descriptor, fs::CD_CreateNew))
    return errorCodeToError(Failure);
  Staged = std::move(Beside);
  const std::error_code Failure = fill(Descriptor, Contents, Old);
  const std::error_code NotClosed = fs::closeFile(Descriptor);
  return errorCodeToError(Failure ? Failure : NotClosed);
}

Error StagedFile::commit() {
  if (const std::error_code Failure = fs::rename(Staged, Target))
    return errorCodeToError(Failure);
  Staged.clear();
  // Not every file system can sync a folder, and the file is in place by now.
  if (int Folder = -1; !fs::openFileForRead(path::parent_path(Target), Folder)) {
    std::ignore = ::fsync(Folder);
    std::ignore = fs::closeFile(Folder);
  }
  return Error::success();
}

static Error cannotWrite(StringRef Path, Error Why) {
  if (!Why)
    return Why;
  return createStringError("cannot write '" + Path + "': " + toString(std::move(Why)));
}

Error replaceFile(StringRef Path, StringRef Contents) {
  // /dev/stdout may lead to a regular file that the shell has open.
  if (fs::exists(Path) && (!fs::is_regular_file(Path) || Path.starts_with("/dev/std") ||
                           Path.starts_with("/dev/fd/"))) {
    std::error_code Failure;
    raw_fd_ostream OS(Path, Failure, fs::OF_Append);
    return cannotWrite(Path, errorCodeToError(Failure ? Failure : writeAll(OS, Contents)));
  }
  const DeferredSignals Deferred;
  StagedFile File;
  Error Failure = File.write(Path, Contents);
  return cannotWrite(Path, Failure ? std::move(Failure) : File.commit());
}

static Error checkUnchanged(const FileEdit &Edit) {
  const auto Current = MemoryBuffer::getFile(Edit.Path);
  if (Current && (*Current)->getBuffer() == Edit.Before)
    return Error::success();
  return createStringError("it has changed since it was read");
}

// All that is likely to fail happens before the first file is replaced.
Error replaceFiles(ArrayRef<FileEdit> Edits) {
  const DeferredSignals Deferred;
  const auto Unchanged = [] { return createStringError("no file was changed"); };
  std::vector<StagedFile> Files(Edits.size());
  for (const auto [File, Edit] : zip(Files, Edits))
    if (Error Failure = joinErrors(checkUnchanged(Edit), File.write(Edit.Path, Edit.After)))
      return joinErrors(cannotWrite(Edit.Path, std::move(Failure)), Unchanged());

  for (size_t Index = 0; Index < Edits.size(); ++Index) {
    Error Failure = cannotWrite(Edits[Index].Path, Files[Index].commit());
    if (!Failure)
      continue;
    Files.clear(); // The old contents may need the room.
    Error NotRestored = Error::success();
    for (const FileEdit &Written : Edits.take_front(Index))
      NotRestored = joinErrors(std::move(NotRestored), replaceFile(Written.Path, Written.Before));
    return joinErrors(std::move(Failure), NotRestored ? std::move(NotRestored) : Unchanged());
  }
  return Error::success();
}

} // namespace memspace
