#include "Parse/SourceFileSystem.h"
#include "Parse/Nvcc/Respelling.h"
#include "Parse/Shortcuts.h"
#include "Support/Paths.h"
#include "Workspace/BuiltinHeaders.h"
#include "Workspace/Guess/HeaderTemplate.h"
#include "Workspace/SourceText.h"
#include "Workspace/ThirdParty.h"

using namespace llvm;

namespace memspace::project {
namespace {

/// Projects use the pragma to silence warnings, as does CMake's list of headers to precompile. It
/// would hide their code. A header in a system folder stays the system's without it.
std::optional<std::string> disableSystemHeaderPragma(StringRef Path, StringRef Text) {
  std::optional<std::string> Disabled;
  constexpr StringLiteral Name = "system_header";
  for (size_t At = Text.find(Name); At != StringRef::npos; At = Text.find(Name, At + 1)) {
    StringRef Line = Text.slice(Text.take_front(At).find_last_of("\r\n") + 1, At).ltrim();
    if (!Line.consume_front("#") || !Line.ltrim().starts_with("pragma"))
      continue;
    if (!Disabled)
      Disabled = Text.str();
    // Clang passes over a pragma that it does not know.
    (*Disabled)[At] = '_';
  }
  SourceTree Tree;
  return Disabled && isInKnownLibrary(Tree, Path, "/") ? std::nullopt : Disabled;
}

/// Opens the file only when it is read, since Clang looks up many that it has read before.
class DiskFile : public vfs::File {
public:
  DiskFile(vfs::Status Status, const std::string *Replacement, Dependencies *Recorded, bool IsCuda)
      : Status(std::move(Status)), Replacement(Replacement), Recorded(Recorded), IsCuda(IsCuda) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t /*Size*/,
                                                   bool /*Terminated*/,
                                                   bool /*IsVolatile*/) override {
    // It is copied and not mapped, so the digest is of the very bytes that are parsed.
    ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer =
        Replacement ? MemoryBuffer::getMemBufferCopy(*Replacement, Name)
                    : MemoryBuffer::getFile(Status.getName(), /*IsText=*/false,
                                            /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
    // No file has the empty digest, so a result that lacks an unreadable one is never reused.
    if (Recorded)
      (*Recorded)[Status.getName().str()] = Buffer ? Digest::of((*Buffer)->getBuffer()) : Digest();
    if (!Buffer)
      return Buffer;
    const auto Apply = [&](auto Mend) {
      if (const std::optional<std::string> Mended = Mend((*Buffer)->getBuffer()))
        *Buffer = MemoryBuffer::getMemBufferCopy(*Mended, Name);
    };
    Apply([this](StringRef Text) { return blankTables(Status.getName(), Text); });
    Apply(blankStrayBytes);
    Apply([this](StringRef Text) { return disableSystemHeaderPragma(Status.getName(), Text); });
    if (hasTemplateSuffix(Status.getName()))
      Apply(blankOptions);
    // Clang reads this header with macros that make its declarations agree with Clang's own.
    if (IsCuda && !Status.getName().ends_with("/curand_mtgp32_kernel.h"))
      Apply(respellForClang);
    return Buffer;
  }

private:
  vfs::Status Status;
  const std::string *Replacement;
  Dependencies *Recorded;
  bool IsCuda;
};

class LentFile : public vfs::File {
public:
  LentFile(vfs::Status Status, StringRef Bytes) : Status(std::move(Status)), Bytes(Bytes) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine & /*Name*/, int64_t /*Size*/,
                                                   bool Terminated, bool /*IsVolatile*/) override {
    return MemoryBuffer::getMemBuffer(Bytes, Status.getName(), Terminated);
  }

private:
  vfs::Status Status;
  StringRef Bytes;
};

} // namespace

SourceFileSystem::SourceFileSystem(const StringMap<std::string> *Overlay)
    : ProxyFileSystem(vfs::getRealFileSystem()), Overlay(Overlay) {
  for (const auto &Header : builtinHeaders())
    Memory.addFile(joinPath(BuiltinRoot, Header.getKey()), 0,
                   MemoryBuffer::getMemBuffer(Header.getValue()));
}

void SourceFileSystem::addFile(StringRef Path, StringRef Text) {
  Memory.addFile(Path, 0, MemoryBuffer::getMemBufferCopy(Text, Path));
}

void SourceFileSystem::lendFile(StringRef Path, StringRef Bytes) {
  LentStatus = vfs::Status(Path, vfs::getNextVirtualUniqueID(), {}, 0, 0, Bytes.size(),
                           sys::fs::file_type::regular_file, sys::fs::all_read);
  LentBytes = Bytes;
}

const std::string *SourceFileSystem::replacementOf(StringRef Path) const {
  if (!Overlay || Overlay->empty())
    return nullptr;
  const auto Found = Overlay->find(resolvedPath(Path));
  return Found == Overlay->end() ? nullptr : &Found->second;
}

ErrorOr<vfs::Status> SourceFileSystem::statusOnDisk(const std::string &Path) {
  // Every folder that the parser is given is absolute. A relative name is a forced include's first
  // try, which must not depend on where memspace was started.
  if (Path != "." && (!StringRef(Path).starts_with("/") || isWithin(Path, BuiltinRoot)))
    return std::errc::no_such_file_or_directory;
  if (any_of(Hidden, [&](StringRef Folder) { return isWithin(tidyPath(Path), Folder); }))
    return std::errc::no_such_file_or_directory;
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  // Reading a pipe or a device might never end.
  if (Status && !Status->isDirectory() && !Status->isRegularFile())
    Status = std::errc::no_such_file_or_directory;
  if (!Status && Recorded)
    Recorded->try_emplace(Path);
  if (Status && Status->isRegularFile())
    if (const std::string *Replacement = replacementOf(Path))
      return vfs::Status::copyWithNewSize(*Status, Replacement->size());
  return Status;
}

ErrorOr<vfs::Status> SourceFileSystem::status(const Twine &Name) {
  const std::string Path = Name.str();
  if (LentStatus.isStatusKnown() && Path == LentStatus.getName())
    return LentStatus;
  ErrorOr<vfs::Status> Status = statusOnDisk(Path);
  return Status ? Status : Memory.status(Path);
}

ErrorOr<std::unique_ptr<vfs::File>> SourceFileSystem::openFileForRead(const Twine &Name) {
  const std::string Path = Name.str();
  if (LentStatus.isStatusKnown() && Path == LentStatus.getName())
    return std::make_unique<LentFile>(LentStatus, LentBytes);
  const ErrorOr<vfs::Status> Status = statusOnDisk(Path);
  if (!Status)
    return Memory.openFileForRead(Path);
  if (Status->isDirectory())
    return std::errc::is_a_directory;
  return std::make_unique<DiskFile>(*Status, replacementOf(Path), Recorded, IsCuda);
}

} // namespace memspace::project
