#include "Audit/Loader.h"
#include "Audit/SharedPreludes.h"
#include "IR/Archive.h"
#include "IR/Serialization.h"
#include "IR/Verifier.h"
#include "Support/Paths.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using sys::path::parent_path;

#define DEBUG_TYPE "audit"
ALWAYS_ENABLED_STATISTIC(FilesParsed, "Files that were parsed");
ALWAYS_ENABLED_STATISTIC(FilesCached, "Files whose IR was in the cache");

namespace memspace::project {

template <typename Archive>
void transfer(Archive &Bytes, LoadedUnit &Value) {
  auto &[Status, Reasons, Seen, How, Links, IncludedSources, PackedModule] = Value;
  Bytes(Status, Reasons, Seen, How, Links, IncludedSources, PackedModule);
}

static LoadedUnit failedUnit(std::string Reason) {
  LoadedUnit Loaded;
  Loaded.Reasons.push_back(std::move(Reason));
  return Loaded;
}

class ProjectLoader::Loader {
public:
  Loader(Workspace &Space, const AuditOptions &Options, Cache &Store)
      : Space(Space), Options(Options), Store(Store), Workers{Options.Jobs, Options.JobLimits},
        Preludes(Space, Store, Freshness, Parsing) {
    Parsing.SkipSystemBodies = Options.SkipSystemBodies;
    Parsing.FreeMemory = false;
    Result.GivenUnits = Space.Units.size();
    Result.Units.resize(Space.Units.size());
  }

  const Workspace &workspace() const { return Space; }
  const LoadedProject &project() const { return Result; }

  void load() {
    std::vector<size_t> Whole;
    size_t Turn = 0;
    for (const auto &[Index, Source] : enumerate(Space.Units))
      if (!Source.IsFragment &&
          (!Options.Share || Turn++ % Options.Share->Count + 1 == Options.Share->Index))
        Whole.push_back(Index);
    loadUnits(Whole);
    Result.IsShare = Options.Share.has_value();
    if (Result.IsShare)
      return;
    loadUnits(placeFragments());

    std::vector<Linkable> Linkables;
    for (const auto &[Source, Loaded] : zip(Space.Units, Result.Units))
      Linkables.push_back({&Source, Loaded->PackedModule.empty() ? nullptr : &Loaded->Links});
    Result.Programs = groupIntoPrograms(Linkables);
  }

  size_t addVariant(size_t Given, Variation Changed) {
    const auto [Entry, IsNew] = Variants.try_emplace({Given, Changed.Macros}, Space.Units.size());
    if (IsNew) {
      Unit Variant = Space.Units[Given];
      append_range(Variant.Flags.Macros, Changed.Macros);
      Space.Units.push_back(std::move(Variant));
      Result.Units.emplace_back();
      Overlays[Entry->second] = std::move(Changed.Overlay);
      Unloaded.push_back(Entry->second);
    }
    return Entry->second;
  }

  void loadVariants() { loadUnits(std::exchange(Unloaded, {})); }

private:
  /// Returns the fragments that no unit turned out to include.
  std::vector<size_t> placeFragments() {
    StringMap<std::vector<size_t>> Includers;
    for (const auto &[Index, Source, Loaded] : enumerate(Space.Units, Result.Units))
      if (Loaded && Loaded->Status != Coverage::Failed)
        for (const std::string &Included : Loaded->IncludedSources)
          Includers[relocate(Included, parent_path(Source.Path))].push_back(Index);
    std::vector<size_t> Unread;
    for (const auto &[Index, Source] : enumerate(Space.Units)) {
      if (!Source.IsFragment)
        continue;
      if (const auto Found = Includers.find(Source.RealPath);
          Found != Includers.end() && Source.Unreadable.empty()) {
        Result.Includers[Index] = Found->second;
        Result.Units[Index].emplace().Status = Coverage::Full;
      } else {
        Unread.push_back(Index);
      }
    }
    return Unread;
  }

  /// Null if the files are read as they are.
  const StringMap<std::string> *overlayOf(const Unit &Source) const {
    const auto Found = Overlays.find(&Source - Space.Units.data());
    return Found == Overlays.end() || Found->second.empty() ? nullptr : &Found->second;
  }

  Digest keyOf(const Unit &Source) const {
    std::vector<Digest> Replaced;
    if (const StringMap<std::string> *Overlay = overlayOf(Source))
      for (const auto &File : *Overlay)
        Replaced.push_back(Digest::of(File.getValue()));
    sort(Replaced);
    return Digest::of(toBytes(keyOfUnit(Space, Source), Replaced, Options.SkipSystemBodies,
                              Options.UsePrecompiledHeaders));
  }

  bool loadFromCache(size_t Index) {
    if (!Store.isEnabled())
      return false;
    const Unit &Source = Space.Units[Index];
    const std::optional<std::string> Entry = Store.load(keyOf(Source));
    LoadedUnit Loaded;
    std::string Packed;
    if (!Entry || !fromBytes(*Entry, Loaded, Packed))
      return false;
    const std::optional<std::string> Unpacked = unpack(Packed);
    std::vector<std::string> Lists;
    if (!Unpacked || !fromBytes(*Unpacked, Lists) || !all_of(Lists, [&](StringRef List) {
          return Freshness.holds(List, parent_path(Source.Path));
        }))
      return false;
    Result.Units[Index] = std::move(Loaded);
    return true;
  }

  /// Runs in a worker, and returns the unit's entry in the cache.
  std::string parseUnit(const Unit &Source) const {
    const TimeTraceScope Scope("Read file", Source.RealPath);
    ++FilesParsed;
    const StringRef Base = parent_path(Source.Path);
    std::vector<std::string> Lists;
    ParseOptions Reading = Parsing;
    Reading.Overlay = overlayOf(Source);
    LoweredUnit Lowered = lowerUnit(Space.Tools, Source, Reading, [&](const Unit &Variant) {
      const SharedPreludes::Header *Header = Preludes.find(Variant);
      if (!Header)
        return PrecompiledPrelude();
      Lists.push_back(Header->Dependencies);
      return PrecompiledPrelude{Header->Parts, Header->Bytes};
    });
    // A file that was replaced is in the key, and differs from the disk.
    Dependencies OnDisk;
    copy_if(Lowered.Read, std::inserter(OnDisk, OnDisk.end()), [&](const auto &File) {
      return !Reading.Overlay || !Reading.Overlay->contains(resolvedPath(File.first));
    });
    Lists.push_back(encodeDependencies(Space, OnDisk, Base));

    LoadedUnit Loaded;
    Loaded.Status = Lowered.Status;
    Loaded.Reasons = std::move(Lowered.Reasons);
    Loaded.Seen = std::move(Lowered.Seen);
    Loaded.Seen.forEachPath([&](std::string &Path) { Path = portablePath(Space, Path, Base); });
    Loaded.How = Lowered.How;
    for (const auto &[Path, Contents] : Lowered.Read)
      if (Contents && languageOfFile(Path) && Path != Source.Path)
        Loaded.IncludedSources.push_back(portablePath(Space, resolvedPath(Path), Base));
    if (Loaded.Status != Coverage::Failed) {
      for (std::string &File : Lowered.Module.Files)
        File = portablePath(Space, File, Base);
      if (Error Failure = ir::verify(Lowered.Module)) {
        Loaded = failedUnit("a fault in memspace: " + toString(std::move(Failure)));
      } else {
        Loaded.Links = symbolsOf(Lowered.Module);
        Loaded.PackedModule = pack(ir::serialize(Lowered.Module));
      }
    }
    return toBytes(Loaded, Store.isEnabled() ? pack(toBytes(Lists)) : "");
  }

  void accept(size_t Index, Expected<std::string> Entry) {
    std::string Packed;
    // A crash or an exceeded limit may not recur, so it is not cached.
    if (!Entry)
      Result.Units[Index] = failedUnit("parsing it " + toString(Entry.takeError()));
    else if (!fromBytes(*Entry, Result.Units[Index].emplace(), Packed))
      Result.Units[Index] = failedUnit("parsing it ended without a result");
    else if (Store.isEnabled())
      Store.store(keyOf(Space.Units[Index]), *Entry);
    ++Result.Parsed;
    reportProgress(Index);
  }

  void reportProgress(size_t Index) {
    ++Parsed.Done;
    Parsed.File = Space.Units[Index].RealPath;
    if (Options.OnProgress)
      Options.OnProgress(Parsed);
  }

  void loadUnits(ArrayRef<size_t> Indices) {
    Parsed.Total += Indices.size();
    std::vector<const Unit *> Missed;
    for (const size_t Index : Indices) {
      const Unit &Source = Space.Units[Index];
      if (!Source.Unreadable.empty()) {
        Result.Units[Index] = failedUnit(Source.Unreadable);
      } else if (loadFromCache(Index)) {
        ++Result.Cached;
        ++FilesCached;
      } else {
        Missed.push_back(&Source);
        continue;
      }
      reportProgress(Index);
    }
    if (Options.UsePrecompiledHeaders)
      Preludes.prepare(Missed, Workers);
    Result.Precompiled = Preludes.builtCount();

    // The slowest start first, so that no core waits for one at the end.
    sort(Missed,
         [](const Unit *A, const Unit *B) { return costOf(A->Prelude) > costOf(B->Prelude); });
    runJobs(
        Missed.size(), Workers, [&](size_t Job) { return parseUnit(*Missed[Job]); },
        [&](size_t Job, Expected<std::string> Entry) {
          accept(Missed[Job] - Space.Units.data(), std::move(Entry));
        });
  }

  Workspace &Space;
  const AuditOptions &Options;
  Cache &Store;
  WorkerOptions Workers;
  ParseOptions Parsing;
  FreshnessCheck Freshness;
  SharedPreludes Preludes;
  Progress Parsed;
  LoadedProject Result;
  std::map<std::pair<size_t, std::vector<std::string>>, size_t> Variants;
  std::map<size_t, StringMap<std::string>> Overlays;
  std::vector<size_t> Unloaded;
};

ProjectLoader::ProjectLoader(Workspace &Space, const AuditOptions &Options, Cache &Store)
    : Own(std::make_unique<Loader>(Space, Options, Store)) {
  const TimeTraceScope Scope("Load");
  Own->load();
}

ProjectLoader::~ProjectLoader() = default;
const Workspace &ProjectLoader::workspace() const { return Own->workspace(); }
const LoadedProject &ProjectLoader::project() const { return Own->project(); }
void ProjectLoader::loadVariants() { Own->loadVariants(); }

size_t ProjectLoader::addVariant(size_t Given, Variation Changed) {
  return Own->addVariant(Given, std::move(Changed));
}

Expected<ir::Module> unpackModule(const Unit &Source, const LoadedUnit &Loaded) {
  Expected<ir::Module> Module = ir::deserialize(unpack(Loaded.PackedModule).value_or(""));
  if (Module)
    for (std::string &File : Module->Files)
      if (!File.empty())
        File = relocate(File, parent_path(Source.Path));
  return Module;
}

} // namespace memspace::project
