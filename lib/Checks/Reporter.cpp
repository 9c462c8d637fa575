#include "Checks/Reporter.h"
#include "Checks/Wording.h"

namespace memspace::checks {

using namespace engine;

Location locationOf(const Unit &Home, ir::Place Where) {
  return {Home.Module->Files[Where.File], Where.Line, Where.Column};
}

Location locationOf(const Site &Where) {
  const Site &Own = Where.user();
  return locationOf(*Own.In->Home, Own.At->Where);
}

Fault &Fault::note(const Site *At, std::string Text) {
  if (At && locationOf(*At).Line != 0)
    Story.push_back({locationOf(*At), std::move(Text)});
  return *this;
}

Fault &Fault::fix(ir::Place At, llvm::StringRef Original, llvm::StringRef Replacement) {
  // Other instantiations of a template may need the text as it is.
  if (At.Line != 0 && !Where->In->isSystem() && !Where->In->has(ir::Function::Instantiation))
    Fixes.push_back({locationOf(*Where->In->Home, At), Original.str(), Replacement.str()});
  return *this;
}

Fault &Fault::oncePerBlock() {
  OncePerBlock = true;
  return *this;
}

Fault &Fault::since(Time Start) {
  Since = std::max(Since, Start);
  return *this;
}

Fault &Fault::unlessHandledOtherwise() {
  NeedsAlternative = true;
  return *this;
}

Fault &Fault::causedBy(const ObjectInfo &Allocation) {
  Block = &Allocation;
  Since = Allocation.Birth;
  return *this;
}

Fault &Fault::evenAfterFailure() {
  CountsAfterFailure = true;
  return *this;
}

Fault &Fault::asCause() {
  IsCause = true;
  return *this;
}

Fault &Fault::asConsequence() {
  IsConsequence = true;
  return *this;
}

Fault &Reporter::add(llvm::StringRef Check, Level Severity, const Event &At, const Subject &Target,
                     std::string Message) {
  Fault &Added = Candidates.emplace_back();
  Added.Check = Check;
  Added.Severity = Severity;
  Added.Message = std::move(Message);
  if (At.Path.Failure != 0)
    Added.Message.insert(std::min(Added.Message.find(';'), Added.Message.size()),
                         " if a call fails");
  Added.Subject = spelling(Target).str();
  Added.Path = &At.Path;
  Added.Where = &At.Where;
  Added.Block = Target.Info;
  Added.BlockId = Target.Info ? Target.Pointer.Target : 0;
  Added.IsMuted = At.IsMuted;
  Added.IsExact = Target.isExact();
  Added.Since = Target.Info && Target.Info->Assumption == ObjectInfo::Seen ? Target.Info->Birth : 0;
  Added.Position = Target.Position;
  return Added;
}

void Reporter::vindicate(llvm::StringRef Check, const Site &Where) {
  Vindicated.emplace(Check, Where.At);
}

void Reporter::acceptLast() {
  accept(Candidates.back());
  Candidates.pop_back();
}

/// The user's own steps that lead to a site, outermost first, with what each one calls.
static llvm::SmallVector<std::pair<const Site *, llvm::StringRef>> callsTo(const Site *Where) {
  llvm::SmallVector<std::pair<const Site *, llvm::StringRef>> Calls;
  for (const Site *Step = Where ? &Where->user() : nullptr; Step && Step->Caller;) {
    const Site &Outer = Step->Caller->user();
    if (locationOf(Outer).Line != 0)
      Calls.emplace_back(&Outer, Step->In->Name);
    Step = &Outer;
  }
  std::reverse(Calls.begin(), Calls.end());
  return Calls;
}

static std::vector<Note> tell(const ObjectInfo *Block, std::vector<Note> Story, const Site &Where,
                              bool AtAllocation) {
  std::vector<Note> Notes;
  // The calls that the allocation and the fault have in common tell nothing.
  auto ToBlock = callsTo(Block ? Block->Allocated : nullptr),
       ToFault = callsTo(AtAllocation ? nullptr : &Where);
  size_t Shared = 0;
  while (Shared < std::min(ToBlock.size(), ToFault.size()) &&
         ToBlock[Shared].first->At == ToFault[Shared].first->At)
    ++Shared;
  if (Block && Block->Allocated && !AtAllocation)
    Notes.push_back({locationOf(*Block->Allocated), origin(*Block)});
  else if (Block && Block->Home && Block->Declared.Line != 0 && !Block->Name.empty())
    Notes.push_back(
        {locationOf(*Block->Home, Block->Declared), quoted(Block->Name) + " is declared here"});
  for (auto [Call, Callee] : llvm::reverse(llvm::drop_begin(ToBlock, Shared)))
    Notes.push_back({locationOf(*Call), "allocated in this call of " + quoted(Callee)});
  llvm::append_range(Notes, Story);
  for (auto [Call, Callee] : llvm::drop_begin(ToFault, Shared))
    Notes.push_back({locationOf(*Call), "in this call of " + quoted(Callee)});
  llvm::erase_if(Notes, [](const Note &Each) { return Each.Where.Line == 0; });
  return Notes;
}

void Reporter::extend(Entry &Existing, const Fault &Another) {
  constexpr size_t MostNotes = 16;
  Finding &Result = Existing.Result;
  Note Added{locationOf(*Another.Where), "and again here"};
  if (Added.Where == Result.Where) {
    auto SameEdit = [](const Edit &A, const Edit &B) { return A.Replacement == B.Replacement; };
    if (!std::equal(Result.Fixes.begin(), Result.Fixes.end(), Another.Fixes.begin(),
                    Another.Fixes.end(), SameEdit))
      Result.Fixes.clear();
    if (Another.Severity > Result.Severity) {
      Result.Severity = Another.Severity;
      Result.Message = Another.Message;
    }
    auto First = callsTo(Existing.Where), Second = callsTo(Another.Where);
    auto *Fork =
        std::mismatch(Second.begin(), Second.end(), First.begin(), First.end(),
                      [](const auto &A, const auto &B) { return A.first->At == B.first->At; })
            .first;
    // Who calls a function does not matter if it makes the faulty block itself.
    const Site *Allocated = Another.Block ? Another.Block->Allocated : nullptr;
    auto IsInSameCall = [&](const auto &Call) { return Call.first == Second.back().first; };
    if (Fork == Second.end() || llvm::any_of(callsTo(Allocated), IsInSameCall))
      return;
    Added = {locationOf(*Fork->first), "and again in this call of " + quoted(Fork->second)};
  }
  if (Result.Notes.size() < MostNotes &&
      llvm::none_of(Result.Notes,
                    [&](const Note &Each) {
                      return Each.Where.File == Added.Where.File &&
                             Each.Where.Line == Added.Where.Line;
                    }) &&
      !(Added.Where.File == Result.Where.File && Added.Where.Line == Result.Where.Line))
    Result.Notes.push_back(std::move(Added));
}

void Reporter::accept(const Fault &Accepted) {
  Location Where = locationOf(*Accepted.Where);
  if (Where.Line == 0 || Accepted.IsMuted)
    return;
  auto Place = std::make_tuple(Accepted.Check, Where, Accepted.Subject);
  std::optional<size_t> Earlier;
  if (auto Found = ByPlace.find(Place); Found != ByPlace.end())
    Earlier = Found->second;
  if (Accepted.OncePerBlock && Accepted.Block)
    Earlier =
        ByBlock.try_emplace({Accepted.Check, Accepted.Block}, Earlier.value_or(Entries.size()))
            .first->second;
  ByPlace.try_emplace(Place, Earlier.value_or(Entries.size()));
  if (Earlier && *Earlier < Entries.size())
    return extend(Entries[*Earlier], Accepted);

  const Site *Allocated = Accepted.Block ? Accepted.Block->Allocated : nullptr;
  Finding Result;
  Result.Check = Accepted.Check.str();
  Result.Severity = Accepted.Severity;
  Result.Where = Where;
  Result.Message = Accepted.Message;
  Result.Notes = tell(Accepted.Block, Accepted.Story, *Accepted.Where, Allocated == Accepted.Where);
  Result.Fixes = Accepted.Fixes;
  Result.Function = Accepted.Where->user().In->Name.str();
  Result.Subject = Accepted.Subject;
  Entries.push_back(
      {std::move(Result), Accepted.Where, Allocated, Accepted.IsCause, Accepted.IsConsequence});
}

bool Reporter::explains(const Entry &Cause, const Entry &Other) {
  if (!Cause.IsCause || !Other.IsConsequence || Cause.Result.Check == Other.Result.Check)
    return false;
  if (Cause.Allocated)
    return Other.Allocated && Other.Allocated->At == Cause.Allocated->At;
  return !Cause.Result.Subject.empty() && Cause.Result.Subject == Other.Result.Subject;
}

std::vector<Finding> Reporter::finish() {
  for (const Fault &Doubted : Deferred)
    if (!isHandledOtherwise(Doubted))
      accept(Doubted);

  std::vector<Finding> Findings;
  for (Entry &Each : Entries) {
    if (llvm::any_of(Entries, [&](const Entry &Cause) { return explains(Cause, Each); }))
      continue;
    if (Vindicated.count({Each.Result.Check, Each.Where->At}) != 0)
      Each.Result.Fixes.clear();
    Findings.push_back(Each.Result);
  }
  llvm::sort(Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Check, A.Subject) < std::tie(B.Where, B.Check, B.Subject);
  });
  return Findings;
}

} // namespace memspace::checks
