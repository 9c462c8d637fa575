#include "Migrate/Migration.h"
#include "Finding/Files.h"
#include "Migrate/Collect.h"
#include "Migrate/Planner.h"
#include "Migrate/Surroundings.h"
#include "Project/Database.h"
#include "Project/LowerUnit.h"
#include "Project/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include <atomic>

using namespace llvm;

namespace memspace::migrate {
namespace {

/// A unit that was analysed in full.
struct CheckedUnit {
  project::Unit Source;
  std::set<FileId> Files;
  size_t OldErrors;
  StringMap<std::string> Verified; ///< The last rewrite of its files that parsed.
};

bool predatesCxx17(StringRef Standard) {
  return is_contained({"98", "03", "0x", "11", "1y", "14"}, Standard.split("++").second);
}

class Migrator {
public:
  Migrator(const MigrationOptions &Options, const AuditResult &Audit, project::Workspace &Space)
      : Options(Options), Audit(Audit), Space(Space), Reader(Space, Options.Jobs),
        Pool(hardware_concurrency(Options.Jobs)) {}

  Expected<Migration> run() {
    findScope();
    collect(/*Fragments=*/false);
    collect(/*Fragments=*/true);
    if (Error Failure = readFiles())
      return Failure;
    Typing Types(Found);
    for (const std::string &Root : Roots)
      protectOutsiders(*Space.Tree, Root, outsidersBelow(Root), Found, Types);
    for (const Finding &Open : Audit.Findings)
      blockFinding(Open, Types);

    EditPlan Plan = planEdits(Found, Types);
    while (!verify(Plan, Types))
      Plan = planEdits(Found, Types);
    return summarise(std::move(Plan), Types);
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
        none_of(Roots, [](const std::string &Root) { return sys::fs::exists(Root + "/.git"); }))
      Roots = {Here};
  }

  bool isInScope(StringRef Path) const {
    return any_of(Scope, [&](StringRef Named) { return isWithin(Path, Named); }) &&
           !(Options.Project.IsExcluded && Options.Project.IsExcluded(Path));
  }

  const FileResult *incompleteAudit(const project::Unit &Source) const {
    const auto File = partition_point(
        Audit.Files, [&](const FileResult &Each) { return Each.Path < Source.RealPath; });
    const bool Matches = File != Audit.Files.end() && File->Path == Source.RealPath;
    return Matches && File->Status != Coverage::Full ? &*File : nullptr;
  }

  /// Reads Source as the audit did, and leaves it as it was read.
  UnitFacts read(project::Unit &Source) const {
    // The audit parsed it in a process of its own, so a file that Clang dies of is known.
    const FileResult *Incomplete = incompleteAudit(Source);
    if (!Source.Unreadable.empty() || (Incomplete && Incomplete->Status == Coverage::Failed))
      return {};
    UnitFacts AsGiven = Reader.collectFacts(Source);
    using project::Reading;
    for (int How = 1; How <= int(Reading::LastReading) && !AsGiven.Parsed && !Incomplete; ++How) {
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
    for (auto [Source, Facts] : zip(Units, Results))
      addUnit(Source, std::move(Facts));
  }

  std::string whyIncomplete(const project::Unit &Source, const UnitFacts &Read) const {
    const FileResult *Audited = incompleteAudit(Source);
    if (!Source.Unreadable.empty())
      return Source.Unreadable;
    if (Audited && !Audited->Reasons.empty())
      return Audited->Reasons.front();
    if (!Read.Parsed)
      return Read.Errors.empty() ? "it could not be parsed" : Read.Errors.front();
    return "";
  }

  std::string whyFrozen(const project::Unit &Source) {
    std::vector<StringRef> Files = Source.Headers;
    Files.emplace_back(Source.RealPath);
    if (Source.Lang == project::Language::C)
      return "is compiled as C";
    for (const std::string &Standard : {Source.Flags.Standard, Source.Standard})
      if (predatesCxx17(Standard))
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
      CheckedUnit &Added = Checked.emplace_back(CheckedUnit{Source, {}, Read.Errors.size(), {}});
      for (auto &[Id, File] : More.Files) {
        Added.Files.insert(Id);
        File.IsAnalysed = true;
      }
    } else {
      Result.Leftovers.push_back(
          {{Source.RealPath, 0, 0}, "left alone, as it was not fully analysed: " + Why});
      Incomplete.push_back(Source.RealPath);
      // Its AST may lack some uses, so it is treated as an outsider too.
      More.Seen.clear();
    }
    Found.absorb(std::move(More));
  }

  Error readFiles() {
    for (SourceFile &File : make_second_range(Found.Files)) {
      const auto Buffer = MemoryBuffer::getFile(File.Path);
      if (!Buffer)
        return createFileError(File.Path, Buffer.getError());
      File.Text = (*Buffer)->getBuffer();
      if (!isInScope(File.Path))
        File.WhyFrozen = "is outside the paths to migrate";
      else if (!File.IsAnalysed)
        File.WhyFrozen = "was not fully analysed";
    }
    if (Checked.empty())
      return createStringError(
          "no file could be analysed in full: " + Result.Leftovers.front().Where.File + ": " +
          StringRef(Result.Leftovers.front().Message).split(": ").second);
    return Error::success();
  }

  std::vector<std::string> outsidersBelow(StringRef Root) {
    std::vector<std::string> Files;
    Space.Tree->findSources(Root, Files);
    for (const std::string &Database : Space.Databases)
      if (const auto Entries = expectedToOptional(project::readDatabase(Database)))
        for (const project::DatabaseEntry &Entry : *Entries)
          Files.push_back(Entry.File);
    erase_if(Files,
             [&](StringRef File) { return Found.isAnalysed(Space.Tree->file(File).RealPath); });
    append_range(Files, Incomplete);
    return Files;
  }

  Location locate(Position At) const {
    const auto File = Found.Files.find(At.File);
    if (File == Found.Files.end())
      return {};
    const StringRef Before = StringRef(File->second.Text).take_front(At.Offset);
    return {File->second.Path, unsigned(Before.count('\n') + 1),
            unsigned(Before.size() - Before.rfind('\n'))};
  }

  bool isOnLine(Position At, const Location &Line) const {
    return At.File == fileId(Line.File) && locate(At).Line == Line.Line;
  }

  // A finding's notes begin at the allocation, and its subject names the pointer at the fault.
  void blockFinding(const Finding &Open, Typing &Types) const {
    const Location &Where = Open.Where;
    const std::string Reason = "it has an open finding, " + Open.Check + " at " +
                               sys::path::filename(Where.File).str() + ":" + utostr(Where.Line);
    for (const Allocation &Each : Found.Allocations)
      if (isOnLine(Each.At, Where) ||
          any_of(Open.Notes, [&](const Note &Step) { return isOnLine(Each.At, Step.Where); }))
        Types.blockConnected(Each.Slot, Each.At, Reason);
    SmallVector<StringRef> Words;
    SplitString(Open.Subject, Words, " *&.->[]()+");
    for (const Use &Each : Found.Uses)
      for (const Source &From : Each.Sources)
        if (is_contained(Words, Found.Slots.at(From.Slot).Identifier) && isOnLine(From.At, Where))
          Types.blockConnected(From.Slot, From.At, Reason);
  }

  StringMap<std::string> overlayFor(const CheckedUnit &Unit, const EditPlan &Plan) const {
    StringMap<std::string> Overlay;
    for (const FileId Id : Unit.Files)
      if (const auto Edits = Plan.find(Id); Edits != Plan.end())
        Overlay[Found.Files.at(Id).Path] = applyEdits(Found.Files.at(Id).Text, Edits->second);
    return Overlay;
  }

  /// The first new error, if there is one.
  std::optional<std::string> breaks(const CheckedUnit &Unit, const EditPlan &Plan) const {
    const StringMap<std::string> Overlay = overlayFor(Unit, Plan);
    if (Overlay.empty())
      return std::nullopt;
    const std::vector<std::string> Errors = Reader.findErrors(Unit.Source, Overlay);
    return Errors.size() > Unit.OldErrors ? std::optional(Errors.front()) : std::nullopt;
  }

  /// Bisects for the groups among Suspects that break Unit, while the Later ones are left raw.
  void blockCulprits(const CheckedUnit &Unit, ArrayRef<SlotId> Suspects, ArrayRef<SlotId> Later,
                     Typing &Types) const {
    Typing Trial = Types;
    for (const SlotId Id : Later)
      Trial.block(Id, {}, "");
    const std::optional<std::string> Error = breaks(Unit, planEdits(Found, Trial));
    if (!Error || Suspects.empty())
      return;
    if (Suspects.size() == 1) {
      Types.block(Suspects[0], Found.Slots.at(Suspects[0]).At,
                  "typed, it would not compile: " + *Error);
      return;
    }
    const size_t Half = Suspects.size() / 2;
    blockCulprits(Unit, Suspects.take_front(Half), {&Suspects[Half], Later.end()}, Types);
    blockCulprits(Unit, Suspects.drop_front(Half), Later, Types);
  }

  /// Whether Plan leaves every unit without a new error. Otherwise something more is blocked.
  bool verify(const EditPlan &Plan, Typing &Types) {
    std::vector<std::optional<std::string>> Errors(Checked.size());
    forEach(Checked.size(), "checking", [&](size_t Index) -> StringRef {
      CheckedUnit &Unit = Checked[Index];
      StringMap<std::string> Overlay = overlayFor(Unit, Plan);
      if (Overlay != Unit.Verified && !(Errors[Index] = breaks(Unit, Plan)))
        Unit.Verified = std::move(Overlay);
      return Unit.Source.RealPath;
    });
    for (const auto [Unit, Error] : zip(Checked, Errors)) {
      if (!Error)
        continue;
      const std::vector<SlotId> Suspects = Types.typedGroups(Unit.Files);
      blockCulprits(Unit, Suspects, ArrayRef(Suspects).take_back(0), Types);
      // Another unit's edits to a shared header may be what breaks this one.
      if (Suspects == Types.typedGroups(Unit.Files) && breaks(Unit, planEdits(Found, Types)))
        for (const FileId File : Unit.Files)
          Found.Files.at(File).WhyFrozen = "would not compile once rewritten: " + *Error;
    }
    return none_of(Errors, [](const auto &Error) { return Error.has_value(); });
  }

  Migration summarise(EditPlan Plan, const Typing &Types) {
    const auto Leave = [&](Position At, const Twine &Message) {
      Result.Leftovers.push_back({locate(At), Message.str()});
    };
    for (const auto &[At, Message] : Types.explain())
      Leave(At, Message);

    std::map<uint64_t, std::vector<const Allocation *>> Calls;
    for (const Allocation &Each : Found.Allocations)
      if (Each.IsNewMemory && isInScope(locate(Each.At).File))
        Calls[Each.Identity].push_back(&Each);
    for (const std::vector<const Allocation *> &Instances : make_second_range(Calls)) {
      const Allocation &First = *Instances.front();
      ++Result.Allocations;
      Result.TypedBefore += First.IsTyped;
      Result.Typed += all_of(
          Instances, [&](const Allocation *A) { return A->IsTyped || Types.spaceOf(A->Slot); });
      if (First.Slot == NoSlot && !First.IsTyped)
        Leave(First.At, "this allocation stays raw: " + First.WhyNoSlot);
    }

    const auto Key = [](const Note &N) { return std::tie(N.Where, N.Message); };
    sort(Result.Leftovers, [&](const Note &A, const Note &B) { return Key(A) < Key(B); });
    Result.Leftovers.erase(
        unique(Result.Leftovers, [&](const Note &A, const Note &B) { return Key(A) == Key(B); }),
        Result.Leftovers.end());
    for (auto &[Id, Edits] : Plan)
      Result.Changes.push_back(
          {Found.Files.at(Id).Path, Found.Files.at(Id).Text, std::move(Edits)});
    sort(Result.Changes, [](const FileChange &A, const FileChange &B) { return A.Path < B.Path; });
    return std::move(Result);
  }

  const MigrationOptions &Options;
  const AuditResult &Audit;
  project::Workspace &Space;
  UnitReader Reader;
  DefaultThreadPool Pool;
  std::vector<std::string> Scope;
  std::set<std::string> Roots;
  Facts Found;
  std::vector<CheckedUnit> Checked;
  std::vector<std::string> Incomplete;
  Migration Result;
};

} // namespace

Expected<Migration> planMigration(const MigrationOptions &Options, const AuditResult &Audit) {
  Expected<project::Workspace> Space = project::openWorkspace(Options.Project);
  if (!Space)
    return Space.takeError();
  return Migrator(Options, Audit, *Space).run();
}

} // namespace memspace::migrate
