#include "Audit/Freshness.h"
#include "IR/Archive.h"
#include "Support/Paths.h"
#include "Workspace/Arguments.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::project {
namespace {

struct Dependency {
  std::string Path;
  std::optional<Digest> Contents;
};

template <typename Archive>
void transfer(Archive &Bytes, Dependency &Value) {
  Bytes(Value.Path, Value.Contents);
}

std::optional<Digest> lookAt(const std::string &Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return std::nullopt;
  // Something is there, but nothing that any parse read.
  const Digest Other = Digest::of(Path + " cannot be read");
  if (!sys::fs::is_regular_file(Status))
    return Other;
  const auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  return Buffer ? Digest::of((*Buffer)->getBuffer()) : Other;
}

} // namespace

std::string portablePath(const Workspace &Space, StringRef Path, StringRef Base) {
  if (any_of(Space.SystemDirectories, [Path](StringRef Each) { return isWithin(Path, Each); }))
    return Path.str();
  return relocatablePath(Path, Base);
}

Digest keyOfUnit(const Workspace &Space, const Unit &Source) {
  const StringRef Base = sys::path::parent_path(Source.Path);
  ArchiveWriter Key;
  const auto AddPath = [&](StringRef Path) { Key(portablePath(Space, Path, Base)); };
  const CompileFlags &Flags = Source.Flags;
  Key(dialectArguments(Space.Tools, Source), Space.SystemDirectories, Source.Contents,
      Source.Prelude, Source.ShadowsSystemHeaders, Source.IsListed, Source.IsFragment,
      Source.IsUnbuilt, Source.AnalysedSystemHeaders, Source.GuessedDirectories.size(), Flags.Lang,
      Flags.Standard, Flags.Macros.size(), Flags.Directories.size(), Flags.ForcedIncludes.size(),
      Source.Forwards.size());
  AddPath(Source.Path);
  AddPath(Source.RealPath);
  for (const StringRef Macro : Flags.Macros) {
    // Builds define macros that hold the checkout's own path, as in -DDATA="/src/app/data".
    const auto [Name, Value] = Macro.split("=\"/");
    Key(Name);
    AddPath(Value.empty() ? "" : "/" + Value.str());
  }
  for (const SearchDirectory &Directory : Flags.Directories) {
    Key(Directory.Kind);
    AddPath(Directory.Path);
  }
  for_each(Flags.ForcedIncludes, AddPath);
  // These are sorted by absolute paths, whose order may differ in another checkout.
  std::vector<std::string> Headers;
  for (const auto &[LookedAt, Meant] : Source.Forwards)
    Headers.push_back(portablePath(Space, LookedAt, Base) + "\n" +
                      portablePath(Space, Meant, Base));
  for (const StringRef Header : Source.Headers)
    Headers.push_back(portablePath(Space, Header, Base));
  sort(Headers);
  Key(Headers);
  return Digest::of(Key.take());
}

std::string encodeDependencies(const Workspace &Space, const Dependencies &Read, StringRef Base) {
  std::vector<Dependency> List;
  for (const auto &[Path, Contents] : Read)
    List.push_back({portablePath(Space, Path, Base), Contents});
  return toBytes(List);
}

bool FreshnessCheck::holds(StringRef Encoded, StringRef Base) {
  std::vector<Dependency> List;
  return fromBytes(Encoded, List) && all_of(List, [&](const Dependency &Each) {
           const std::string Path = relocate(Each.Path, Base);
           const auto [Entry, IsNew] = Current.try_emplace(Path);
           if (IsNew)
             Entry->second = lookAt(Path);
           return Entry->second == Each.Contents;
         });
}

} // namespace memspace::project
