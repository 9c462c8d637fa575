#include "Audit/ProgramAnalysis.h"
#include "Audit/Freshness.h"
#include "Audit/Workers.h"
#include "IR/Archive.h"
#include "Support/Paths.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using sys::path::parent_path;

namespace memspace::project {
namespace {

/// An option that the analysis asked for. Its result holds while the answer stays the same.
struct Question {
  std::string File;
  std::string Key;
  std::optional<std::string> Answer;
};

struct Record {
  AnalysisResult Result;
  std::vector<Question> Questions;
};

template <typename Archive>
void transfer(Archive &Bytes, Question &Value) {
  Bytes(Value.File, Value.Key, Value.Answer);
}

template <typename Archive>
void transfer(Archive &Bytes, Record &Value) {
  auto &[Findings, Allocations, Operations, Gaps, Wrappers, Explanation] = Value.Result;
  Bytes(Findings, Allocations, Operations, Gaps, Wrappers, Explanation, Value.Questions);
}

void convertPaths(Record &Entry, function_ref<std::string(StringRef)> Convert) {
  const auto Update = [&](std::string &Path) { Path = Path.empty() ? Path : Convert(Path); };
  for (Finding &Each : Entry.Result.Findings)
    Each.forEachPath(Update);
  for (AllocationSite &Site : Entry.Result.Allocations) {
    Update(Site.Where.File);
    for (Location &Release : Site.Releases)
      Update(Release.File);
  }
  for (Operation &Each : Entry.Result.Operations)
    Update(Each.Where.File);
  for (Gap &Each : Entry.Result.Gaps)
    Update(Each.Where.File);
  for (PointerFact &Fact : Entry.Result.Explanation) {
    Update(Fact.Where.File);
    for (Note &Step : Fact.Notes)
      Update(Step.Where.File);
  }
  for (Question &Each : Entry.Questions)
    Update(Each.File);
}

class Analyser {
public:
  Analyser(const Workspace &Space, const LoadedProject &Project, const AuditOptions &Options,
           Cache &Store)
      : Space(Space), Project(Project), Options(Options), Store(Store) {
    for (const std::optional<LoadedUnit> &Loaded : Project.Units)
      Modules.push_back(Digest::of(Loaded->PackedModule));
  }

  std::vector<AnalysedProgram> run(ArrayRef<Program> Programs) {
    std::vector<AnalysedProgram> Results;
    std::map<size_t, std::string> Separated;
    for (AnalysedProgram &Each : analyse(Programs)) {
      if (Each.Failure.empty() || Each.Members.size() == 1)
        Results.push_back(std::move(Each));
      else
        for (const size_t Member : Each.Members)
          Separated.try_emplace(Member, Each.Failure);
    }
    std::vector<Program> Singles;
    for (const size_t Member : make_first_range(Separated))
      Singles.push_back({Member});
    for (AnalysedProgram &Each : analyse(Singles)) {
      const size_t Member = Each.Members.front();
      Each.Result.Gaps.push_back(
          {{Space.Units[Member].RealPath},
           GapCause::Limit,
           "",
           "",
           "analysed without the rest of its program, whose analysis " + Separated[Member]});
      Results.push_back(std::move(Each));
    }
    return Results;
  }

private:
  StringRef baseOf(const Program &Members) const {
    return parent_path(Space.Units[Members.front()].Path);
  }

  /// The other programs' results are those of an audit, and may be in the cache.
  std::optional<Location> lineToExplain(const Program &Members) const {
    const std::optional<Location> &Line = Options.Analysis.Explain;
    const auto HoldsLine = [&](size_t Member) {
      const Unit &Source = Space.Units[Member];
      return Source.RealPath == Line->File || is_contained(Source.Headers, Line->File);
    };
    return Line && any_of(Members, HoldsLine) ? Line : std::nullopt;
  }

  ArchiveWriter startKey(StringRef Purpose) const {
    ArchiveWriter Key;
    Key(Purpose, Options.Analysis.MaxSteps,
        Options.Analysis.Functions ? Options.Analysis.Functions->text() : "");
    return Key;
  }

  Digest keyOf(const Program &Members) const {
    ArchiveWriter Key = startKey("analysis");
    for (const size_t Member : Members)
      Key(portablePath(Space, Space.Units[Member].Path, baseOf(Members)), Modules[Member]);
    if (const std::optional<Location> Line = lineToExplain(Members))
      Key(*Line, Options.Analysis.DumpStates);
    return Digest::of(Key.take());
  }

  /// Of the results of the program's entry points, which outlast a change to its files.
  Digest memoKeyOf(const Program &Members) const {
    ArchiveWriter Key = startKey("entries");
    for (const size_t Member : Members)
      Key(Space.Units[Member].Path, Space.Units[Member].Flags.Macros);
    return Digest::of(Key.take());
  }

  bool haveSameAnswers(ArrayRef<Question> Asked) const {
    return all_of(Asked, [&](const Question &Q) { return answer(Q.File, Q.Key) == Q.Answer; });
  }

  /// The questions are those that its entry points may have asked.
  std::string loadMemo(const Program &Members, std::vector<Question> &Asked) const {
    std::string Memo;
    if (fromBytes(project::unpack(Store.load(memoKeyOf(Members)).value_or("")).value_or(""), Asked,
                  Memo) &&
        haveSameAnswers(Asked))
      return Memo;
    Asked.clear();
    return "";
  }

  std::optional<std::string> answer(StringRef File, StringRef Key) const {
    return Options.Analysis.Option ? Options.Analysis.Option(File, Key) : std::nullopt;
  }

  uint64_t sizeOf(const Program &Members) const {
    uint64_t Size = 0;
    for (const size_t Member : Members)
      Size += Project.Units[Member]->PackedModule.size();
    return Size;
  }

  /// Null if the module is damaged.
  const ir::Module *unpack(size_t Member) {
    if (const auto Found = Unpacked.find(Member); Found != Unpacked.end())
      return &Found->second;
    std::optional<ir::Module> Module =
        expectedToStdOptional(unpackModule(Space.Units[Member], *Project.Units[Member]));
    return Module ? &Unpacked.try_emplace(Member, std::move(*Module)).first->second : nullptr;
  }

  /// Workers inherit these, so a library that many programs link is in memory only once.
  void unpackSharedUnits(ArrayRef<AnalysedProgram *> Programs) {
    // Two workers unpack side by side as fast as this process does alone.
    constexpr unsigned FewestUsers = 3;
    std::vector<unsigned> Users(Space.Units.size());
    for (const AnalysedProgram *Each : Programs)
      for (const size_t Member : Each->Members)
        if (++Users[Member] == FewestUsers)
          unpack(Member);
  }

  /// Runs in a worker, and returns the program's entry in the cache, and its memo.
  std::string analyseHere(const Program &Members, unsigned Threads) {
    const TimeTraceScope Scope("Analyse program", Space.Units[Members.front()].RealPath);
    SmallVector<const ir::Module *> Linked;
    for (const size_t Member : Members)
      if (!Linked.emplace_back(unpack(Member)))
        return "";
    Record Entry;
    AnalysisOptions Recording = Options.Analysis;
    Recording.Threads = Threads;
    Recording.Explain = lineToExplain(Members);
    Recording.Option = [&](StringRef File, StringRef Key) {
      const auto Asked = find_if(Entry.Questions,
                                 [&](const Question &Q) { return Q.File == File && Q.Key == Key; });
      if (Asked != Entry.Questions.end())
        return Asked->Answer;
      Entry.Questions.push_back({File.str(), Key.str(), answer(File, Key)});
      return Entry.Questions.back().Answer;
    };
    std::string Memo;
    if (Store.isEnabled() && !Recording.Explain) {
      Memo = loadMemo(Members, Entry.Questions);
      Recording.Memo = &Memo;
    }
    Entry.Result = analyzeProgram(Linked, Recording);
    if (!Memo.empty())
      Memo = pack(toBytes(Entry.Questions, Memo));
    convertPaths(Entry, [&](StringRef Path) { return portablePath(Space, Path, baseOf(Members)); });
    return toBytes(toBytes(Entry), Memo);
  }

  bool adopt(AnalysedProgram &Into, StringRef Bytes) const {
    Record Entry;
    if (!fromBytes(Bytes, Entry))
      return false;
    convertPaths(Entry, [&](StringRef Path) { return relocate(Path, baseOf(Into.Members)); });
    if (!haveSameAnswers(Entry.Questions))
      return false;
    Into.Result = std::move(Entry.Result);
    return true;
  }

  void reportProgress(const Program &Members) {
    ++Analysed.Done;
    Analysed.File = Space.Units[Members.front()].RealPath;
    if (Options.OnProgress)
      Options.OnProgress(Analysed);
  }

  std::vector<AnalysedProgram> analyse(ArrayRef<Program> Programs) {
    Analysed.Total += Programs.size();
    std::vector<AnalysedProgram> Results(Programs.size());
    std::vector<AnalysedProgram *> Missed;
    for (auto [Each, Members] : zip(Results, Programs)) {
      Each.Members = Members;
      const std::optional<std::string> Entry = Store.load(keyOf(Members));
      Each.WasCached = Entry && adopt(Each, *Entry);
      if (Each.WasCached)
        reportProgress(Members);
      else
        Missed.push_back(&Each);
    }
    unpackSharedUnits(Missed);
    // The largest start first, and each gets threads by its share of the code.
    sort(Missed, [&](const AnalysedProgram *A, const AnalysedProgram *B) {
      return sizeOf(A->Members) > sizeOf(B->Members);
    });
    uint64_t Total = 1;
    for (const AnalysedProgram *Each : Missed)
      Total += sizeOf(Each->Members);
    const WorkerOptions Workers{Options.Jobs, Options.JobLimits};
    runJobs(
        Missed.size(), Workers,
        [&](size_t Job) {
          const Program &Members = Missed[Job]->Members;
          return analyseHere(Members, divideCeil(Workers.slots() * sizeOf(Members), Total));
        },
        [&](size_t Job, Expected<std::string> Output) {
          AnalysedProgram &Each = *Missed[Job];
          std::string Entry, Memo;
          if (!Output)
            Each.Failure = toString(Output.takeError());
          else if (!fromBytes(*Output, Entry, Memo) || !adopt(Each, Entry))
            Each.Failure = "ended without a result";
          else
            Store.store(keyOf(Each.Members), Entry);
          if (!Memo.empty())
            Store.store(memoKeyOf(Each.Members), Memo);
          reportProgress(Each.Members);
        });
    return Results;
  }

  const Workspace &Space;
  const LoadedProject &Project;
  const AuditOptions &Options;
  Cache &Store;
  std::vector<Digest> Modules;
  std::map<size_t, ir::Module> Unpacked;
  Progress Analysed{Progress::Analysing, 0, 0, {}};
};

} // namespace

std::vector<AnalysedProgram> analysePrograms(const Workspace &Space, const LoadedProject &Project,
                                             ArrayRef<Program> Programs,
                                             const AuditOptions &Options, Cache &Store) {
  const TimeTraceScope Scope("Analyse");
  return Analyser(Space, Project, Options, Store).run(Programs);
}

} // namespace memspace::project
