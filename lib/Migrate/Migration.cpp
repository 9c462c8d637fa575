#include "Migrate/Migration.h"
#include "Audit/LowerUnit.h"
#include "Migrate/CheckedUnit.h"
#include "Migrate/Configurations.h"
#include "Migrate/Findings.h"
#include "Migrate/HeaderOrder.h"
#include "Migrate/Inferred.h"
#include "Migrate/Surroundings.h"
#include "Support/Paths.h"
#include "Support/ProjectRoot.h"
#include "Workspace/Database.h"
#include "Workspace/Standard.h"
#include "Workspace/Workspace.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include <atomic>

using namespace llvm;

namespace memspace::migrate {
namespace {

/// Each costs a source two parses or more. Past this, its other branches keep their pointers raw.
constexpr unsigned MaxOtherConfigurations = 4;

struct IncompleteFile {
  std::string Path;
  std::string Why;
};

/// Instantiations repeat a note. Of those at one place, only the first is kept if OnePerPlace.
void sortNotes(std::vector<Note> &Notes, bool OnePerPlace) {
  sort(Notes, [](const Note &A, const Note &B) {
    return std::tie(A.Where, A.Message) < std::tie(B.Where, B.Message);
  });
  const auto AreAlike = [&](const Note &A, const Note &B) {
    return A.Where == B.Where && (OnePerPlace || A.Message == B.Message);
  };
  Notes.erase(unique(Notes, AreAlike), Notes.end());
}

class Migrator {
public:
  Migrator(const MigrationOptions &Options, const AuditResult &Audit, project::Workspace &Space)
      : Options(Options), Audit(Audit), Space(Space),
        Reader(Space, Options.Jobs, Options.CacheDirectory),
        Pool(hardware_concurrency(Options.Jobs)) {}

  Expected<Migration> run() {
    findScope();
    collect(/*Fragments=*/false);
    collect(/*Fragments=*/true);
    if (Checked.empty())
      return createStringError("no file could be analysed in full: " + Incomplete.front().Path +
                               ": " + Incomplete.front().Why);
    if (Error Failure = readFiles())
      return Failure;
    Found.Inferred = inferSpaces(std::exchange(Lowered, {}));
    if (Error Failure = declareSpaces(Options.Spaces, Found))
      return Failure;
    collectOtherConfigurations();
    if (Error Failure = readFiles())
      return Failure;
    Typing Types(Found);
    for (const std::string &Root : Roots)
      protectOutsiders(*Space.Tree, Root, outsidersBelow(Root), Found, Types);
    for (const Finding &Open : Audit.Findings)
      blockFinding(Open, Found, Types);
    Types.dropIdleAdoptions();
    findIncludeWindows(Types);

    std::vector<Crossing> Crossings;
    EditPlan Plan;
    do {
      planEdits(Found, Types);
      Types.dropIdleAdoptions();
      Plan = planEdits(Found, Types, &Crossings);
    } while (!verify(Plan, Types));
    return summarise(std::move(Plan), Types, Crossings);
  }

private:
  void forEach(size_t Count, StringRef Stage, function_ref<StringRef(size_t)> Run) {
    std::atomic<size_t> Done = 0;
    for (size_t Index = 0; Index < Count; ++Index)
      Pool.async([&, Index] {
        const StringRef File = Run(Index);
        if (Options.OnProgress)
          Options.OnProgress(++Done, Count, (Stage + " " + sys::path::filename(File)).str());
      });
    Pool.wait();
  }

  void findScope() {
    const std::string Here = resolvedPath(".");
    for (const project::Unit &Source : Space.Units)
      Roots.insert(Space.Tree->rootOf(sys::path::parent_path(Source.RealPath)).str());
    for (const std::string &Path : Options.Project.Paths)
      Scope.push_back(resolvedPath(Path));
    if (Scope.empty() && Options.Project.BuildDirectory.empty())
      Scope.push_back(Here);
    else if (Scope.empty())
      Scope.assign(Roots.begin(), Roots.end());

    // Outside version control, the project may well begin where the command is run.
    const bool IsBelowHere = all_of(Roots, [&](StringRef R) { return isWithin(R, Here); });
    if (IsBelowHere && sys::path::has_parent_path(Here) &&
        none_of(Roots, [](const std::string &Root) { return !repositoryAround(Root).empty(); }))
      Roots = {Here};
  }

  bool isInScope(StringRef Path) const {
    return any_of(Scope, [&](StringRef Named) { return isWithin(Path, Named); }) &&
           !(Options.Project.IsExcluded && Options.Project.IsExcluded(Path));
  }

  /// The audit parsed it in a process of its own, so a file that Clang dies of is known.
  const FileResult *failedAudit(const project::Unit &Source) const {
    const auto File = partition_point(
        Audit.Files, [&](const FileResult &Each) { return Each.Path < Source.RealPath; });
    const bool Matches = File != Audit.Files.end() && File->Path == Source.RealPath;
    return Matches && File->Status == Coverage::Failed ? &*File : nullptr;
  }

  /// Reads Source in the first way that gives no error, and leaves it as it was read.
  UnitFacts read(project::Unit &Source) const {
    if (!Source.Unreadable.empty() || failedAudit(Source))
      return {};
    UnitFacts AsGiven = Reader.collectFacts(Source);
    using project::Reading;
    for (int How = 1; How <= int(Reading::LastReading) && AsGiven.MayParseOtherwise; ++How) {
      project::Unit Variant = readAs(Source, Reading(How));
      if (UnitFacts Retried = Reader.collectFacts(Variant); Retried.Parsed) {
        Source = std::move(Variant);
        return Retried;
      }
    }
    return AsGiven;
  }

  // A file that others include is parsed alone only if none of them turns out to read it.
  void collect(bool Fragments) {
    std::vector<project::Unit> Units;
    copy_if(Space.Units, std::back_inserter(Units), [&](const project::Unit &Source) {
      return Source.IsFragment == Fragments &&
             !(Fragments && Found.Files.count(fileId(Source.RealPath)));
    });
    std::vector<UnitFacts> Results(Units.size());
    forEach(Units.size(), "reading", [&](size_t Index) {
      Results[Index] = read(Units[Index]);
      return StringRef(Units[Index].RealPath);
    });
    for (auto [Source, Facts] : zip(Units, Results)) {
      if (!Facts.Lowered.Files.empty())
        Lowered.push_back({Source, std::move(Facts.Lowered)});
      addUnit(Source, std::move(Facts));
    }
  }

  // A source that also parses with `-DDEBUG` is one more unit, and is checked like any other.
  void collectOtherConfigurations() {
    std::vector<project::Unit> Units;
    std::vector<std::set<Position>> Goals;
    StringMap<unsigned> Counts;
    for (auto &[Macros, Places] : findConfigurations(Found)) {
      // A test may include a program, and switch its main off.
      for (const project::Unit &Source : Space.Units) {
        std::set<Position> Own;
        for (const Position At : Places)
          if (Source.IsFragment && At.File == fileId(Source.RealPath))
            Own.insert(At);
        if (!Own.empty() && Counts[Source.RealPath]++ == 0) {
          Goals.push_back(std::move(Own));
          Units.push_back(Source);
        }
      }
      for (const CheckedUnit &Unit : Checked) {
        std::set<Position> Reached;
        for (const Position At : Places)
          if (Unit.files().count(At.File))
            Reached.insert(At);
        if (Reached.empty() || ++Counts[Unit.source().RealPath] > MaxOtherConfigurations)
          continue;
        set_subtract(Places, Reached);
        Goals.push_back(std::move(Reached));
        append_range(Units.emplace_back(Unit.source()).Flags.Macros, Macros);
      }
    }
    std::vector<UnitFacts> Results(Units.size());
    forEach(Units.size(), "reading", [&](size_t Index) {
      Results[Index] = Reader.collectFacts(Units[Index]);
      return StringRef(Units[Index].RealPath);
    });
    for (auto [Source, Read, Goal] : zip(Units, Results, Goals)) {
      const Facts &More = Read.Found;
      if (!Read.Parsed || none_of(Goal, [&](Position At) { return More.isParsed(At); }))
        continue;
      // The summary counts the allocations of the project's own configuration.
      for (Allocation &Each : Read.Found.Allocations)
        Each.IsNewMemory = false;
      addUnit(Source, std::move(Read));
    }
  }

  // The rewriter needs only the AST, so it does not matter if the audit ran out of steps.
  std::string whyIncomplete(const project::Unit &Source, const UnitFacts &Read) const {
    if (!Source.Unreadable.empty())
      return Source.Unreadable;
    if (Source.IsUnbuilt)
      return "no source or database shows how it is compiled";
    if (Read.Parsed)
      return Source.Problems.empty() ? "" : Source.Problems.front();
    if (const FileResult *Audited = failedAudit(Source); Audited && !Audited->Reasons.empty())
      return Audited->Reasons.front();
    return Read.Errors.empty() ? "it could not be parsed" : Read.Errors.front();
  }

  std::string whyFrozen(const project::Unit &Source) {
    std::vector<StringRef> Files = Source.Headers;
    Files.emplace_back(Source.RealPath);
    if (Source.Lang == project::Language::C)
      return "is compiled as C";
    for (const std::string &Standard : {Source.Flags.Standard, Source.Standard})
      if (const unsigned Year = project::yearOf(Standard, Source.Lang); Year != 0 && Year < 2017)
        return "is compiled as " + Standard + ", and the library needs C++17";
    if (Source.Flags.Lang == project::Language::Cuda)
      return "";
    return whyNoLibrary(*Space.Tree, Source.RealPath, Files).str();
  }

  void addUnit(const project::Unit &Source, UnitFacts Read) {
    Facts &More = Read.Found;
    const std::string WhyFrozen = whyFrozen(Source);
    for (SourceFile &File : make_second_range(More.Files))
      File.WhyFrozen = WhyFrozen;

    if (const std::string Why = whyIncomplete(Source, Read); Why.empty()) {
      Checked.emplace_back(Source, Read, Reader, Found);
      for (SourceFile &File : make_second_range(More.Files))
        File.IsAnalysed = true;
    } else {
      Incomplete.push_back({Source.RealPath, Why});
      // Its AST may lack some uses, so it is treated as an outsider too.
      More.Seen.clear();
      More.Parsed.clear();
    }
    Found.absorb(std::move(More));
  }

  Error readFiles() {
    for (SourceFile &File : make_second_range(Found.Files)) {
      if (!File.Text.empty())
        continue;
      const auto Buffer = MemoryBuffer::getFile(File.Path);
      if (!Buffer)
        return createFileError(File.Path, Buffer.getError());
      File.Text = (*Buffer)->getBuffer();
      if (!isInScope(File.Path))
        File.WhyFrozen = "is outside the paths to migrate";
      else if (!File.IsAnalysed)
        File.WhyFrozen = "was not fully analysed";
    }
    return Error::success();
  }

  std::vector<Outsider> outsidersBelow(StringRef Root) {
    std::vector<std::string> Files;
    Space.Tree->findSources(Root, Files);
    findOtherIncluders(*Space.Tree, Root, Files);
    for (const std::string &Database : Space.Databases)
      if (const auto Entries = expectedToOptional(project::readDatabase(Database)))
        for (const project::DatabaseEntry &Entry : *Entries)
          Files.push_back(Entry.File);
    std::vector<Outsider> Outsiders;
    for (const std::string &File : Files)
      if (!Found.isAnalysed(Space.Tree->file(File).RealPath))
        Outsiders.push_back({File});
    for (const IncompleteFile &File : Incomplete)
      Outsiders.push_back({File.Path});
    for (const CheckedUnit &Unit : Checked)
      Outsiders.push_back({Unit.source().RealPath, /*IsAnalysed=*/true});
    return Outsiders;
  }

  void findIncludeWindows(const Typing &Types) {
    std::vector<CheckedUnit *> Affected;
    for (CheckedUnit &Unit : Checked)
      if (!Types.typedGroups(Unit.files()).empty())
        Affected.push_back(&Unit);
    if (Affected.empty())
      return;
    const LibraryNames Library = readLibraryNames(Space.Tools, Affected.front()->source());
    std::vector<HeaderOrder> Orders(Affected.size());
    forEach(Affected.size(), "ordering", [&](size_t Index) -> StringRef {
      Orders[Index] = traceHeaders(Space.Tools, Affected[Index]->source(), Library);
      return Affected[Index]->source().RealPath;
    });
    for (const auto [Unit, Order] : zip(Affected, Orders)) {
      if (Order.HasClash)
        Unit->keepHeaderOrder();
      for (const auto &[Id, Window] : Order.Windows)
        if (const auto File = Found.Files.find(Id); File != Found.Files.end())
          File->second.Window.narrow(Window);
    }
  }

  /// Whether Plan leaves every unit with its meaning. Otherwise something more is blocked.
  bool verify(const EditPlan &Plan, Typing &Types) {
    std::vector<std::optional<std::string>> Harms(Checked.size());
    forEach(Checked.size(), "checking", [&](size_t Index) -> StringRef {
      Harms[Index] = Checked[Index].firstHarm(Plan);
      return Checked[Index].source().RealPath;
    });
    for (const auto [Unit, Harm] : zip(Checked, Harms))
      if (Harm)
        Unit.blame(*Harm, Types);
    return none_of(Harms, [](const auto &Harm) { return Harm.has_value(); });
  }

  Migration summarise(EditPlan Plan, const Typing &Types, ArrayRef<Crossing> Crossings) const {
    Migration Result;
    const auto Leave = [&](Position At, const Twine &Message) {
      Result.Leftovers.push_back({Found.locate(At), Message.str()});
    };
    for (const auto &[At, Message] : Types.explain())
      Leave(At, Message);

    std::map<uint64_t, std::vector<const Allocation *>> Calls;
    for (const Allocation &Each : Found.Allocations)
      if (Each.IsNewMemory && isInScope(Found.locate(Each.At).File))
        Calls[Each.Identity].push_back(&Each);
    std::map<FileId, unsigned> CallsIn;
    for (const std::vector<const Allocation *> &Instances : make_second_range(Calls)) {
      const Allocation &First = *Instances.front();
      ++Result.Allocations;
      ++CallsIn[First.At.File];
      Result.TypedBefore += First.IsTyped;
      Result.Typed += all_of(
          Instances, [&](const Allocation *A) { return A->IsTyped || Types.spaceOf(A->Slot); });
      if (First.Slot == NoSlot && !First.IsTyped && Found.Files.at(First.At.File).IsAnalysed)
        Leave(First.At, "this allocation stays raw: " + First.WhyNoSlot);
    }
    for (const auto &[Path, Why] : Incomplete) {
      const unsigned Count = CallsIn[fileId(Path)];
      const std::string With = Count == 0   ? ""
                               : Count == 1 ? " with its allocation"
                                            : " with its " + std::to_string(Count) + " allocations";
      Result.Leftovers.push_back(
          {{Path, 0, 0}, "left alone" + With + ", as it was not fully analysed: " + Why});
    }

    Result.Checked = tally(Found, Types, Crossings, Audit.Operations,
                           [&](StringRef Path) { return isInScope(Path); });
    for (const Location &Launch : Result.Checked.Unchecked)
      Result.Leftovers.push_back({Launch, "this launch has a pointer that is not checked"});
    for (const Crossing &Each : Crossings)
      (Each.IsAdoption ? Result.Adoptions : Result.Unwrappings)
          .push_back({Found.locate(Each.At), Each.Message});
    sortNotes(Result.Leftovers, /*OnePerPlace=*/false);
    sortNotes(Result.Unwrappings, /*OnePerPlace=*/true);
    sortNotes(Result.Adoptions, /*OnePerPlace=*/true);
    for (auto &[Id, Edits] : Plan)
      Result.Changes.push_back(changeOf(Found.Files.at(Id), Edits));
    sort(Result.Changes, [](const rewrite::FileChange &A, const rewrite::FileChange &B) {
      return A.Path < B.Path;
    });
    return Result;
  }

  const MigrationOptions &Options;
  const AuditResult &Audit;
  project::Workspace &Space;
  UnitReader Reader;
  DefaultThreadPool Pool;
  std::vector<std::string> Scope;
  std::set<std::string> Roots;
  Facts Found;
  std::vector<LoweredSource> Lowered;
  std::vector<CheckedUnit> Checked;
  std::vector<IncompleteFile> Incomplete;
};

} // namespace

Expected<Migration> planMigration(const MigrationOptions &Options, const AuditResult &Audit) {
  Expected<project::Workspace> Space = project::openWorkspace(Options.Project);
  if (!Space)
    return Space.takeError();
  return Migrator(Options, Audit, *Space).run();
}

} // namespace memspace::migrate
