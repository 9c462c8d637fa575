// The files as the parser sees them, and the record of what it looked at.

#ifndef MEMSPACE_PARSE_SOURCEFILESYSTEM_H
#define MEMSPACE_PARSE_SOURCEFILESYSTEM_H

#include "Support/Digest.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <optional>

namespace memspace::project {

/// All that a parse depended on, by path: the contents of a file that was read, or nothing where
/// one was looked for in vain.
using Dependencies = std::map<std::string, std::optional<Digest>>;

/// The disk, with the built-in headers and other files that exist only in memory.
class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  /// Overlay, which may be null, replaces the contents of files by their real paths.
  explicit SourceFileSystem(const llvm::StringMap<std::string> *Overlay = nullptr);

  void addFile(llvm::StringRef Path, llvm::StringRef Text);
  /// What the disk has there is not seen.
  void hideFolder(llvm::StringRef Path) { Hidden.push_back(Path.str()); }
  /// For one large file, whose bytes the caller keeps alive. They are neither copied nor hashed.
  void lendFile(llvm::StringRef Path, llvm::StringRef Bytes);
  /// From now on, files are read through respellForClang.
  void readAsCuda() { IsCuda = true; }
  /// From now on, notes in Record all that is asked of the disk.
  void startRecording(Dependencies &Record) { Recorded = &Record; }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return static_cast<bool>(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &Path) override;

private:
  const std::string *replacementOf(llvm::StringRef Path) const;
  llvm::ErrorOr<llvm::vfs::Status> statusOnDisk(const std::string &Path);

  llvm::vfs::InMemoryFileSystem Memory;
  std::vector<std::string> Hidden;
  llvm::vfs::Status LentStatus;
  llvm::StringRef LentBytes;
  const llvm::StringMap<std::string> *Overlay;
  Dependencies *Recorded = nullptr;
  bool IsCuda = false;
};

} // namespace memspace::project

#endif // MEMSPACE_PARSE_SOURCEFILESYSTEM_H
