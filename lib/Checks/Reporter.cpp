#include "Checks/Reporter.h"
#include "Checks/SizeChecks.h"
#include "Checks/Wording.h"

namespace memspace::checks {

using namespace engine;

Fault &Fault::note(const Site *At, std::string Text) {
  if (!At || locationOf(*At).Line == 0)
    return *this;
  if (Story.empty())
    FirstNote = At;
  Story.push_back({locationOf(*At), std::move(Text)});
  return *this;
}

Fault &Fault::fix(ir::Place At, llvm::StringRef Original, llvm::StringRef Replacement) {
  if (At.Line != 0 && !Where->In->isSystem())
    Suggestions.push_back({locationOf(*Where->In->Home, At), Original.str(), Replacement.str()});
  return *this;
}

Fault &Fault::lostAt(const Site &Loss, std::string Never) {
  Lost = &Loss;
  NeverReleased = std::move(Never);
  return *this;
}

Fault &Fault::sharing(SharedCause Cause) {
  Shares = Cause;
  return *this;
}

Fault &Fault::oncePerBlock() {
  OncePerBlock = true;
  return *this;
}

Fault &Fault::sinceIfOnAllPaths(Time Start) {
  SinceIfOnAllPaths = Start;
  return *this;
}

Fault &Fault::since(Time Start) {
  Since = std::max(Since, Start);
  return *this;
}

Fault &Fault::sinceQueued(const Task &Earlier, const Symbols &Numbers) {
  SizeChecks = sizeChecksBefore(Earlier, Numbers, Path->Known);
  return since(Earlier.Birth);
}

Fault &Fault::unlessHandledOtherwise() {
  NeedsAlternative = true;
  return *this;
}

Fault &Fault::ofOnlyKind() {
  IsOfOnlyKind = true;
  return *this;
}

Fault &Fault::unlessVindicated() {
  YieldsToVindication = true;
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
  Added.Failure = At.Path.Failure;
  Added.Where = &At.Where;
  Added.Block = Target.Info;
  Added.BlockId = Target.Info ? Target.Pointer.Target : 0;
  Added.IsMuted = At.IsMuted;
  Added.IsExact = Target.isExact();
  // A second release is wrong whatever the kind of memory.
  if (Target.Info && Target.Info->Inferred && Target.Block && Target.Block->Status == Life::Live)
    Added.Inferred = Target.Info;
  Added.IsRelease = At.Where.At == LastRelease;
  Added.Since = Target.Info && !Added.Inferred ? Target.Info->Birth : 0;
  Added.Position = Target.Position;
  return Added;
}

void Reporter::vindicate(llvm::StringRef Check, const Site &Where) {
  Judged.Facts.Vindicated.emplace(Check, Where.At);
}

void Reporter::acceptLast() {
  accept(Candidates.back());
  Candidates.pop_back();
}

void Reporter::noteRelease(const ObjectInfo &Block) {
  if (Block.Allocated)
    Judged.Facts.Released.insert(Block.Allocated);
}

void Reporter::noteLaterUse(const Site &Release, const Site &Later) {
  Judged.Facts.UsedLater.try_emplace(Release.At, &Later);
}

void Reporter::accept(const Fault &Accepted) {
  if (Accepted.IsMuted || locationOf(*Accepted.Where).Line == 0)
    return;
  FaultRecord &Kept = Judged.Accepted.emplace_back(static_cast<const FaultRecord &>(Accepted));
  Kept.IsDoubted = !Accepted.Doubts.empty();
  if (!Accepted.Block)
    return;
  const auto Copy = Judged.Blocks.try_emplace(Accepted.Block, *Accepted.Block).first;
  // A global's objects stay with this thread, and their counts of references are not atomic.
  Copy->second.Initial = llvm::makeIntrusiveRefCnt<Object>(*Accepted.Block->Initial);
  Copy->second.Forgotten = nullptr;
  Kept.Block = &Copy->second;
}

Verdicts Reporter::finish() {
  for (const Fault &Doubted : Deferred) {
    if (isHandledOtherwise(Doubted))
      withhold(Doubted);
    else
      accept(Doubted);
  }
  return std::move(Judged);
}

} // namespace memspace::checks
