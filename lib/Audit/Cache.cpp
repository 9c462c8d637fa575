#include "Audit/Cache.h"
#include "IR/Archive.h"
#include "Support/Paths.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;

namespace memspace::project {

static constexpr StringLiteral EntryExtension = ".memspace";
static constexpr StringLiteral UnfinishedExtension = ".memspace-part";
static constexpr size_t DigestDigits = 32;

/// The version number is not enough, since lowering changes between releases too.
static std::string identifyBuild() {
  const auto Program =
      MemoryBuffer::getFile(executablePath(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return MEMSPACE_VERSION + clang::getClangFullVersion() +
         (Program ? Digest::of((*Program)->getBuffer()).hex() : "");
}

/// Covers the key too, so that an entry under another's name is a miss.
static std::string checksum(StringRef Path, StringRef Contents) {
  return Digest::of(sys::path::filename(Path).str() + Digest::of(Contents).hex()).hex();
}

Cache::Cache(std::string Directory) : Directory(std::move(Directory)) {
  if (isEnabled())
    Build = identifyBuild();
}

std::string Cache::defaultDirectory() {
  SmallString<128> Home;
  return sys::path::cache_directory(Home) && Home.starts_with("/") ? joinPath(Home, "memspace")
                                                                   : "";
}

std::string Cache::pathOf(Digest Key) const {
  return joinPath(Directory, Digest::of(Build + Key.hex()).hex() + EntryExtension.str());
}

std::optional<std::string> Cache::load(Digest Key) const {
  const std::string Path = isEnabled() ? pathOf(Key) : "";
  if (Path.empty() || !sys::fs::is_regular_file(Path))
    return std::nullopt;
  // It is copied and not mapped, so nothing can change it once it has been checked.
  const auto Entry = MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
                                           /*IsVolatile=*/true);
  if (!Entry)
    return std::nullopt;
  const StringRef Contents = (*Entry)->getBuffer().substr(DigestDigits);
  if ((*Entry)->getBuffer().take_front(DigestDigits) != checksum(Path, Contents))
    return std::nullopt;
  // The time of modification records the last use.
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  Used.insert(Key);
  return Contents.str();
}

std::error_code Cache::write(Digest Key, StringRef Contents) const {
  if (const std::error_code Code = sys::fs::create_directories(Directory))
    return Code;
  const std::string Path = pathOf(Key);
  // The folder's own name may hold a %, which createUniqueFile would replace.
  const std::string Unfinished = (StringRef(Path).drop_back(EntryExtension.size()) + "-" +
                                  Twine(sys::Process::GetRandomNumber()) + UnfinishedExtension)
                                     .str();
  std::error_code Code;
  raw_fd_ostream Out(Unfinished, Code, sys::fs::CD_CreateNew);
  if (Code)
    return Code;
  // A limit on the size of files must fail the write and not end the process.
  const auto Handler = std::signal(SIGXFSZ, SIG_IGN);
  Out << checksum(Path, Contents) << Contents;
  Out.close();
  std::signal(SIGXFSZ, Handler);
  Code = Out.has_error() ? Out.error() : sys::fs::rename(Unfinished, Path);
  Out.clear_error();
  if (Code)
    (void)sys::fs::remove(Unfinished);
  return Code;
}

void Cache::store(Digest Key, StringRef Contents) {
  if (!isEnabled())
    return;
  Used.insert(Key);
  if (const std::error_code Code = write(Key, Contents))
    WriteFailure = "cannot write to the cache in '" + Directory + "': " + Code.message();
}

size_t Cache::trim(uint64_t MaxBytes) const {
  if (!isEnabled())
    return 0;
  struct Entry {
    bool IsOfThisRun;
    sys::TimePoint<> LastUse;
    uint64_t Size;
    std::string Path;
  };
  StringSet<> OfThisRun;
  for (const Digest Key : Used)
    OfThisRun.insert(sys::path::filename(pathOf(Key)));
  const sys::TimePoint<> Abandoned = std::chrono::system_clock::now() - std::chrono::hours(1);
  std::vector<Entry> Entries;
  std::error_code Code;
  for (sys::fs::directory_iterator It(Directory, Code), End; It != End && !Code;
       It.increment(Code)) {
    const StringRef Name = sys::path::filename(It->path());
    const StringRef Extension = sys::path::extension(Name);
    const bool IsOurs = Name.take_while(isHexDigit).size() == DigestDigits &&
                        (Extension == EntryExtension || Extension == UnfinishedExtension);
    const ErrorOr<sys::fs::basic_file_status> Status = It->status();
    if (!IsOurs || !Status)
      continue;
    const sys::TimePoint<> LastUse = Status->getLastModificationTime();
    if (Extension == UnfinishedExtension && LastUse < Abandoned)
      (void)sys::fs::remove(It->path());
    else
      Entries.push_back({OfThisRun.contains(Name), LastUse, Status->getSize(), It->path()});
  }

  // Times are coarse, and those of a cache from another machine may lie in the future.
  sort(Entries, [](const Entry &A, const Entry &B) {
    return std::tie(A.IsOfThisRun, A.LastUse) > std::tie(B.IsOfThisRun, B.LastUse);
  });
  uint64_t Kept = 0;
  size_t LostFromThisRun = 0;
  for (const Entry &Each : Entries) {
    if (Kept + Each.Size <= MaxBytes)
      Kept += Each.Size;
    else if (!sys::fs::remove(Each.Path) && Each.IsOfThisRun)
      ++LostFromThisRun;
  }
  return LostFromThisRun;
}

std::string pack(StringRef Bytes) {
  if (!compression::zstd::isAvailable())
    return toBytes(false, Bytes.size(), Bytes);
  SmallVector<uint8_t> Packed;
  compression::zstd::compress(arrayRefFromStringRef(Bytes), Packed,
                              compression::zstd::BestSpeedCompression);
  return toBytes(true, Bytes.size(), toStringRef(Packed));
}

std::optional<std::string> unpack(StringRef Packed) {
  bool IsCompressed = false;
  uint32_t Size = 0;
  std::string Payload;
  if (!fromBytes(Packed, IsCompressed, Size, Payload))
    return std::nullopt;
  if (!IsCompressed)
    return Payload;
  SmallVector<uint8_t> Bytes;
  if (!compression::zstd::isAvailable() ||
      errorToBool(compression::zstd::decompress(arrayRefFromStringRef(Payload), Bytes, Size)))
    return std::nullopt;
  return toStringRef(Bytes).str();
}

} // namespace memspace::project
