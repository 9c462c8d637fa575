#include "Checks/Accounting.h"
#include "Checks/Explanation.h"
#include "Checks/Reporter.h"
#include "Checks/Wording.h"
#include "llvm/Support/Path.h"

namespace memspace::checks {

using namespace engine;

static std::string whyUnresolved(const Resolution &Run, const Operation &Call) {
  const std::string Pointer = Run.Pointer.empty() ? "a pointer" : quoted(Run.Pointer);
  switch (Run.Level) {
  case Resolution::NotRun:
    return "it can never run";
  case Resolution::Unset:
    return Pointer + " is null or unset on every path that was followed";
  case Resolution::NoModel:
    return "what " + quoted(Call.Callee) + " does with its pointers is not known";
  case Resolution::Unused:
    return Pointer + " is host memory, which the kernel was not seen to use";
  case Resolution::UnknownKind:
    return "the kind of the copy is not known";
  case Resolution::Assumed:
    return Pointer + " is known only from other objects of its type";
  default:
    const Note Loss = describe(Run.LostAt);
    std::string Reason = Pointer + " " + Loss.Message;
    // A cached result must hold in any checkout, so the file has no folder.
    if (Loss.Where.Line != 0)
      Reason += (" (" + llvm::sys::path::filename(Loss.Where.File) + ":" +
                 llvm::Twine(Loss.Where.Line) + ")")
                    .str();
    return Reason;
  }
}

static Operation judge(const LoggedOperation &Logged, const std::set<Location> &Faulty,
                       const std::set<Location> &Withheld) {
  Operation Result{locationOf(*Logged.In->Home, Logged.At->Where), Logged.Kind,
                   Logged.Callee ? Logged.Callee->Name.str() : "", Logged.In->Name.str(),
                   OperationState::Unresolved};
  const Resolution Run = Logged.resolution();
  const bool IsFaulty = Faulty.count(Result.Where) != 0;
  if (Run.Level == Resolution::NotRun &&
      (Logged.In->has(ir::Function::Kernel) || Logged.In->has(ir::Function::DeviceOnly))) {
    Result.State = OperationState::NotAnalysed;
    Result.Cause = GapCause::SkippedFunction;
    Result.Reason = quoted(Logged.In->Name) + " is device code, whose own calls are not followed";
  } else if (Run.Level != Resolution::Resolved && !IsFaulty) {
    Result.Reason = whyUnresolved(Run, Result);
  } else if (!IsFaulty && Withheld.count(Result.Where) != 0) {
    Result.Reason = "it would be wrong on a path that may not be possible";
  } else {
    Result.State = OperationState::Checked;
  }
  return Result;
}

static Gap gapOf(const Cut &Made) {
  Gap Result{locationOf(*Made.Where), GapCause::Limit, Made.Name.str(),
             Made.Where->user().In->Name.str(), ""};
  if (Made.Cause == Cut::Depth) {
    Result.Reason = "calls nest too deeply to follow " + quoted(Made.Name);
  } else if (Made.Cause == Cut::Effort) {
    Result.Reason = quoted(Made.Name) + " is given GPU memory, and takes too many steps to follow";
  } else if (Made.Cause == Cut::Kernel) {
    Result.Reason = "kernel " + quoted(Made.Name) +
                    " was not followed to its end, and may use host memory inside its arguments";
  } else {
    Result.Cause = GapCause::Error;
    Result.Callee.clear();
    Result.Reason = "code that does not compile here uses device memory";
  }
  return Result;
}

static Gap gapIn(const Routine &Function, GapCause Cause, std::string Reason) {
  const ir::Place Where = Function.Code->Where;
  return {locationOf(*Function.Home, Where), Cause, "", Function.Name.str(), std::move(Reason)};
}

/// The free functions that take or return pointers and lead to an operation.
static std::vector<std::string> findWrappers(const Program &Linked, const CoverageLog &Seen) {
  llvm::DenseMap<const Routine *, llvm::SmallVector<const Routine *, 2>> Callers;
  for (const Routine &Each : Linked.Routines)
    if ((Each.Traits & UsesGpu) != 0 && Each.isInterpreted() && !Each.isSystem())
      for (const ir::Block &Block : Each.Code->Blocks)
        for (const ir::Instruction &I : Block.Instructions)
          if (const Routine *Callee = Linked.calleeOf(Each, I))
            Callers[Callee].push_back(&Each);
  llvm::SetVector<const Routine *> Leading;
  for (const LoggedOperation &Each : Seen.operations())
    Leading.insert(Each.In);
  std::set<std::string> Names;
  for (size_t Next = 0; Next < Leading.size(); ++Next) {
    const Routine &Each = *Leading[Next];
    for (const Routine *Caller : Callers.lookup(&Each))
      Leading.insert(Caller);
    const bool TakesPointer = llvm::any_of(Each.Code->Parameters, [](const ir::Parameter &Taken) {
      return (Taken.Flags & ir::Argument::Address) != 0;
    });
    if (!Each.has(ir::Function::Method) && !Each.isMain() &&
        (TakesPointer || Each.has(ir::Function::ReturnsPointers)))
      Names.insert(Each.Name.substr(Each.Name.rfind(':') + 1).str());
  }
  return {Names.begin(), Names.end()};
}

void account(Program &Linked, const Explorer &Search, const std::set<Location> &Withheld,
             AnalysisResult &Result) {
  std::set<Location> Faulty;
  for (const Finding &Each : Result.Findings)
    Faulty.insert(Each.Where);
  for (const LoggedOperation &Each : Search.seen().operations())
    Result.Operations.push_back(judge(Each, Faulty, Withheld));

  for (const auto &[Annotated, Problem] : Linked.Problems)
    Result.Gaps.push_back(
        gapIn(*Annotated, GapCause::Error,
              "the annotation of " + quoted(Annotated->Name) + " is not understood: " + Problem));
  for (const Routine *Entry : Search.unfinished())
    Result.Gaps.push_back(
        gapIn(*Entry, GapCause::Limit, "the budget of steps ran out in " + quoted(Entry->Name)));
  for (const Cut &Each : Search.seen().cuts())
    Result.Gaps.push_back(gapOf(Each));
  Result.Wrappers = findWrappers(Linked, Search.seen());
}

} // namespace memspace::checks
