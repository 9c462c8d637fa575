#include "Checks/FindingList.h"
#include "Checks/LaterUses.h"
#include "Checks/Wording.h"

#include "llvm/Support/Path.h"

namespace memspace::checks {

using namespace engine;

/// Of a very long chain of calls, only the two ends help.
static CallChain endsOf(CallChain Calls, size_t Shared) {
  constexpr ptrdiff_t AtEachEnd = 8;
  Calls.erase(Calls.begin(), Calls.begin() + Shared);
  if (Calls.size() > 2 * AtEachEnd)
    Calls.erase(Calls.begin() + AtEachEnd, Calls.end() - AtEachEnd);
  return Calls;
}

static std::vector<Note> tell(const ObjectInfo *Block, std::vector<Note> Story, const Site &Where,
                              bool AtAllocation) {
  std::vector<Note> Notes;
  // The calls that the allocation and the fault have in common tell nothing.
  auto ToBlock = callsTo(Block ? Block->Allocated : nullptr),
       ToFault = callsTo(AtAllocation ? nullptr : &Where);
  const size_t Shared = sharedCalls(ToBlock, ToFault);
  if (Block && Block->Allocated && !AtAllocation)
    Notes.push_back({locationOf(*Block->Allocated), origin(*Block)});
  else if (Block && Block->Home && Block->Declared.Line != 0 && !Block->Name.empty())
    Notes.push_back(
        {locationOf(*Block->Home, Block->Declared), quoted(Block->Name) + " is declared here"});
  ToBlock = endsOf(std::move(ToBlock), Shared);
  for (auto [Call, Callee] : llvm::reverse(ToBlock))
    Notes.push_back({locationOf(*Call), "allocated in this call of " + quoted(Callee)});
  llvm::append_range(Notes, Story);
  for (auto [Call, Callee] : endsOf(std::move(ToFault), Shared))
    Notes.push_back({locationOf(*Call), "in this call of " + quoted(Callee)});
  llvm::erase_if(Notes, [](const Note &Each) { return Each.Where.Line == 0; });
  return Notes;
}

/// The same fault, reached in another way.
void FindingList::extend(Entry &Existing, const FaultRecord &Another) {
  constexpr size_t MostNotes = 16;
  Finding &Result = Existing.Result;
  auto SameEdit = [](const Edit &A, const Edit &B) { return A.Replacement == B.Replacement; };
  if (!std::equal(Result.Suggestions.begin(), Result.Suggestions.end(), Another.Suggestions.begin(),
                  Another.Suggestions.end(), SameEdit))
    Result.Evidence.Worst = EditEvidence::SomePaths;
  if (Another.Severity > Result.Severity) {
    Result.Severity = Result.Trace.Severity = Another.Severity;
    Result.Message = Another.Message;
  }
  Existing.YieldsToVindication &= Another.YieldsToVindication;
  if (Another.NeverReleased.empty())
    Existing.NeverReleased.clear();

  const CallChain Calls = callsTo(Another.Where);
  const size_t Fork = sharedCalls(Calls, callsTo(Existing.Where));
  // Who calls a function does not matter if it makes the faulty block itself.
  const Site *Allocated = Another.Block ? Another.Block->Allocated : nullptr;
  if (Fork == Calls.size() || sharedCalls(Calls, callsTo(Allocated)) == Calls.size())
    return;
  Note Added{locationOf(*Calls[Fork].first),
             "and again in this call of " + quoted(Calls[Fork].second)};
  auto IsOnItsLine = [&](const Location &Where) {
    return Where.Line == Added.Where.Line && Where.File == Added.Where.File;
  };
  if (Result.Notes.size() < MostNotes && !IsOnItsLine(Result.Where) &&
      llvm::none_of(Result.Notes, [&](const Note &Each) { return IsOnItsLine(Each.Where); }))
    Result.Notes.push_back(std::move(Added));
}

static FaultTrace traceOf(const Site &Where, llvm::StringRef Pointer, const ObjectInfo *Block,
                          const Site *Lost) {
  FaultTrace Trace;
  const Site &Own = Where.user();
  Trace.Macros = macrosOf(*Own.In->Home, *Own.At);
  const Site *Allocated = Block ? Block->Allocated : nullptr;
  const Site *Obtained = Allocated ? &originOf(*Block, Lost ? Lost : &Where) : nullptr;
  if (Obtained)
    Trace.Origin = locationOf(*Obtained);
  else if (Block && Block->Home)
    Trace.Origin = locationOf(*Block->Home, Block->Declared);

  const Site *Call = Lost ? Obtained : passingCall(Where, Pointer, Allocated);
  if (Call && Call != &Own) {
    Trace.Call = locationOf(*Call);
    Trace.Caller = Call->In->Name.str();
    Trace.CallMacros = macrosOf(*Call->In->Home, *Call->At);
    Trace.BlamesCaller = Lost != nullptr;
  }
  if (Lost)
    Trace.Loss = locationOf(*Lost);
  for (const Site *Step : {Obtained, Call, Lost})
    if (Step && Step->user().In->Name != Own.In->Name &&
        !llvm::is_contained(Trace.Route, Step->user().In->Name))
      Trace.Route.push_back(Step->user().In->Name.str());
  return Trace;
}

static const void *sharedCauseOf(const FaultRecord &Accepted) {
  if (Accepted.Shares == SharedCause::Block)
    return Accepted.Block;
  return Accepted.Shares == SharedCause::FirstNote ? Accepted.FirstNote : nullptr;
}

void FindingList::relate(const FaultRecord &Accepted, Finding &Result) {
  const FaultName Own{Result.Where, Result.Subject};
  FaultTrace &Trace = Result.Trace;
  const auto [AtPlace, IsNewPlace] = FirstAtPlace.try_emplace({Accepted.Check, Own}, Own);
  Trace.First = AtPlace->second;
  Trace.IsFirst = IsNewPlace;
  if (Accepted.OncePerBlock && Accepted.Block) {
    const auto [OnBlock, IsNewBlock] =
        FirstOnBlock.try_emplace({Accepted.Check, Accepted.Block}, Trace.First);
    Trace.First = OnBlock->second;
    Trace.IsFirst &= IsNewBlock;
    if (IsNewPlace)
      AtPlace->second = Trace.First;
  }
  if (Accepted.Lost)
    Trace.Cause = {Trace.Loss, ""};
  else if (const void *Cause = sharedCauseOf(Accepted))
    Trace.Cause = FirstWithCause.try_emplace({Accepted.Check, Cause}, Trace.First).first->second;
  else
    Trace.Cause = Trace.First;
}

void FindingList::accept(const FaultRecord &Accepted) {
  Finding Result;
  Result.Where = locationOf(*Accepted.Where);
  Result.Subject = Accepted.Subject;
  Result.Trace = traceOf(*Accepted.Where, Accepted.Subject, Accepted.Block, Accepted.Lost);
  Result.Trace.Severity = Result.Severity = Accepted.Severity;
  Result.Trace.IsCause = Accepted.IsCause;
  relate(Accepted, Result);
  const auto [Known, IsNew] =
      ByFault.try_emplace({Accepted.Check, FaultName{Result.Where, Result.Subject},
                           Result.Trace.Origin, Result.Trace.Call, Result.Trace.Loss},
                          Entries.size());
  if (!IsNew)
    return extend(Entries[Known->second], Accepted);

  const Site *Allocated = Accepted.Block ? Accepted.Block->Allocated : nullptr;
  Result.Check = Accepted.Check.str();
  Result.Message = Accepted.Message;
  if (Result.Trace.BlamesCaller)
    Result.Notes.push_back({Result.Where, origin(*Accepted.Block)});
  for (Note &Step :
       tell(Accepted.Block, Accepted.Story, *Accepted.Where, Allocated == Accepted.Where))
    if (!Result.Trace.BlamesCaller || !(Step.Where == Result.Trace.Call))
      Result.Notes.push_back(std::move(Step));
  Result.Suggestions = Accepted.Suggestions;
  if (Accepted.IsDoubted)
    Result.Evidence.Worst = EditEvidence::SomePaths;
  Result.Function = Accepted.Where->user().In->Name.str();
  Source Leaked;
  if (Accepted.Lost && Allocated)
    Leaked = {Allocated->user().At, originOf(*Accepted.Block, Accepted.Lost).At};
  Entries.push_back({std::move(Result), Accepted.Where, Accepted.Block, Accepted.IsConsequence,
                     Accepted.YieldsToVindication, Accepted.NeverReleased, Leaked});
}

/// The entry point that leads to a site, or the class whose methods are run in turn.
static llvm::StringRef entryOf(const Site *Step) {
  while (Step->Caller)
    Step = Step->Caller;
  const Routine &Start = *Step->In;
  return Start.Code->Class != 0 ? Start.string(Start.Code->Class) : Start.Name;
}

void FindingList::linkConsequences() {
  // With all of these filtered out, a consequence is merely shown beside the other causes.
  constexpr size_t MostCauses = 8;
  using Key = std::tuple<Source, llvm::StringRef, llvm::StringRef>;
  auto ByName = [](const Entry &Each) { return Key{{}, Each.Result.Subject, entryOf(Each.Where)}; };
  auto ByBlock = [&](const Entry &Each) {
    if (!Each.Block || !Each.Block->Allocated)
      return ByName(Each);
    return Key{{Each.Block->Allocated->At, originOf(*Each.Block, nullptr).At}, "", ""};
  };
  std::map<Key, std::vector<const Finding *>> Causes;
  for (const Entry &Each : Entries)
    if (Each.Result.Trace.IsCause && (!Each.Result.Subject.empty() || Each.Block))
      if (auto &Known = Causes[ByBlock(Each)]; Known.size() < MostCauses)
        Known.push_back(&Each.Result);
  for (Entry &Each : Entries)
    if (Each.IsConsequence)
      for (const Key &Shared : {ByBlock(Each), ByName(Each)})
        for (const Finding *Cause : Causes[Shared])
          if (Cause->Check != Each.Result.Check)
            Each.Result.Trace.ExplainedBy.push_back(Cause->Where);
}

void FindingList::weighEdits(const Program &Linked) {
  std::optional<PointerSources> Sources;
  std::optional<LaterUses> Afterwards;
  for (Entry &Each : Entries) {
    EditEvidence &Evidence = Each.Result.Evidence;
    if (Each.Result.Suggestions.empty() || Evidence.Worst != EditEvidence::None)
      continue;
    if (Each.Where->In->has(ir::Function::Instantiation)) {
      Evidence.Worst = EditEvidence::Template;
    } else if (Facts.Vindicated.count({Each.Result.Check, Each.Where->At}) != 0) {
      Evidence.Worst = EditEvidence::SomePaths;
    } else {
      if (!Sources)
        Sources.emplace(Linked);
      std::set<PointerCell> Cells;
      Evidence = Sources->trace(*Each.Where, Each.Block ? Each.Block->Family : "", Cells);
      if (Evidence.Worst != EditEvidence::None)
        continue;
      if (!Afterwards)
        Afterwards.emplace(Linked);
      // The paths that were run tell one object's member from another's, which the cells do not.
      const auto Seen = Facts.UsedLater.find(Each.Where->At);
      if (const std::optional<Location> Later =
              Seen != Facts.UsedLater.end()
                  ? locationOf(*Seen->second)
                  : Afterwards->find(*Each.Where, Cells, Evidence.Carriers))
        Each.Result.WhyNotFixed = "the memory may still be used or released after this call: see " +
                                  llvm::sys::path::filename(Later->File).str() + ":" +
                                  std::to_string(Later->Line);
    }
  }
}

std::vector<Finding> FindingList::finish(const Program &Linked) {
  llvm::erase_if(Entries, [&](const Entry &Each) {
    return Each.YieldsToVindication &&
           Facts.Vindicated.count({Each.Result.Check, Each.Where->At}) != 0;
  });
  linkConsequences();
  weighEdits(Linked);

  llvm::DenseSet<Source> SometimesReleased;
  for (const Site *Allocated : Facts.Released)
    for (const Site *Step = Allocated; Step; Step = Step->Caller)
      SometimesReleased.insert({Allocated->user().At, Step->At});
  std::vector<Finding> Findings;
  for (Entry &Each : Entries) {
    if (!Each.NeverReleased.empty() && !SometimesReleased.contains(Each.Leaked))
      Each.Result.Message = Each.NeverReleased;
    Findings.push_back(std::move(Each.Result));
  }
  return Findings;
}

void FindingList::add(Verdicts OfEntry) {
  Facts.Released.insert(OfEntry.Facts.Released.begin(), OfEntry.Facts.Released.end());
  Facts.UsedLater.merge(OfEntry.Facts.UsedLater);
  Facts.Withheld.merge(OfEntry.Facts.Withheld);
  Facts.Vindicated.merge(OfEntry.Facts.Vindicated);
  for (FaultRecord &Each : OfEntry.Accepted) {
    // A global variable is the same block in every entry.
    if (const ObjectInfo *Block = Each.Block; Block && Block->Storage == ObjectInfo::Global) {
      const std::tuple Declared(Block->Home, Block->Declared.Line, Block->Declared.Column,
                                Block->Name);
      Each.Block = Variables.try_emplace(Declared, Block).first->second;
    }
    accept(Each);
  }
  if (!OfEntry.Blocks.empty())
    Blocks.push_back(std::move(OfEntry.Blocks));
}

} // namespace memspace::checks
