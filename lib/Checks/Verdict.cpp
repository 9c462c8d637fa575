// The rule for when a fault on one path is a finding.

#include "Checks/Reporter.h"
#include "Engine/Domain/Decisions.h"

namespace memspace::checks {

using namespace engine;

/// Whether a choice may have been about a block in a way that the path cannot see. Of a block that
/// the path has followed, it has missed only what it has lost. Of one whose kind is inferred it
/// knows nothing, so any test may be asking whose memory it is, except `if (p)`.
static bool isDoubt(const Memory &Store, const Constraint &Choice, const ObjectInfo *Inferred,
                    Time Since) {
  return Choice.IsDecision && Choice.LastSplit > Since &&
         (Inferred ? Choice.Subject != Inferred->Address
                   : Store.Numbers[Choice.Subject].From == Origin::Doubtful);
}

/// Whether one free choice explains why this path faults and the others do not. A second choice
/// that was made since might be tied to the first in a way that is out of sight.
static bool followsFromOneChoice(const Memory &Store, const State &Faulty,
                                 llvm::ArrayRef<const State *> Sound) {
  return llvm::any_of(Faulty.Known, [&](const Constraint &Choice) {
    auto WentOtherWay = [&](const State *Other) {
      return Store.Numbers.rangeOf(Other->Known, Choice.Subject)
          .intersect(Choice.Possible)
          .isEmpty();
    };
    auto IsLaterGuard = [&](const Constraint &Guard) {
      return Guard.IsDecision && &Guard != &Choice && Guard.LastTested > Choice.FirstTested &&
             llvm::all_of(Sound, [&](const State *Other) {
               const Constraint *Same = findConstraint(Other->Known, Guard.Subject);
               return Same && Guard.Possible.covers(Same->Possible);
             });
    };
    return Choice.IsDecision && Store.Numbers[Choice.Subject].From != Origin::Doubtful &&
           llvm::all_of(Sound, WentOtherWay) && llvm::none_of(Faulty.Known, IsLaterGuard);
  });
}

void Reporter::noteUse(const Event &At, const Subject &Target, bool IsRelease) {
  if (IsRelease)
    LastRelease = At.Where.At;
  if (!Target.Info)
    return;
  const ObjectInfo *Inferred = Target.Info->Inferred ? Target.Info : nullptr;
  if (IsRelease)
    Uses.push_back({Target.Pointer.Target, At.Path.Failure, {}});
  for (const Constraint &Choice : At.Path.Known)
    if (isDoubt(At.Store, Choice, Inferred, Inferred ? 0 : Target.Info->Birth))
      Uses.push_back({Target.Pointer.Target, Choice.Subject, Choice.Possible});
}

Fault::Excuse Fault::excuse() const {
  if (!NeedsAlternative || !IsExact)
    return AnyDoubt;
  if (!Inferred)
    return UseOnOtherBranch;
  // `if (size > capacity) release(p); use(p);` chooses no space, but a second release does.
  if (IsRelease)
    return RightRelease;
  return Inferred->Inferred == flow::Confidence::Closed && Severity != Level::Error
             ? UseOnOtherBranch
             : AnyDoubt;
}

/// A choice that the analyser could not follow may have been about this very memory, unless the
/// fault happens whichever way it went.
void Reporter::findDoubts(Fault &Candidate, const Memory &Store) const {
  for (const Constraint &Choice : Candidate.Path->Known) {
    if (!isDoubt(Store, Choice, Candidate.Inferred, Candidate.Since))
      continue;
    // A path that never made this choice proves nothing if it made a like one of its own.
    auto IsWitness = [&](const State &Other) {
      return findConstraint(Other.Known, Choice.Subject) ||
             llvm::none_of(Other.Known, [&](const Constraint &Own) {
               return isDoubt(Store, Own, Candidate.Inferred, Candidate.Since) &&
                      !findConstraint(Candidate.Path->Known, Own.Subject);
             });
    };
    if (llvm::none_of(Candidates, [&](const Fault &Other) {
          return Other.isLike(Candidate) && IsWitness(*Other.Path) &&
                 !Choice.Possible.covers(Store.Numbers.rangeOf(Other.Path->Known, Choice.Subject));
        }))
      Candidate.Doubts.push_back(Choice);
  }
}

llvm::SmallVector<const State *> Reporter::soundPaths(const Fault &Candidate,
                                                      const States &Paths) const {
  llvm::SmallVector<const State *> Sound;
  for (const auto &Path : Paths) {
    bool AlsoFaults = llvm::any_of(Candidates, [&](const Fault &Other) {
      return Other.Path == Path.get() && Other.isLike(Candidate);
    });
    bool IsNull = (Path->NullOperands >> (Candidate.Position % 64) & 1) != 0;
    if (!AlsoFaults && !IsNull && Path->Failure == 0)
      Sound.push_back(Path.get());
  }
  return Sound;
}

/// Whether a path is free of a fault of order only because its sizes led it past the earlier work.
bool Reporter::hasNothingToQueue(const State &Other, const Fault &Candidate,
                                 const Memory &Store) const {
  const Constraints &Known = Candidate.Path->Known;
  // One guard of the later operation tests another symbol on each path if they computed it apart.
  const bool HasGuardOfItsOwn = llvm::any_of(Other.Known, [&](const Constraint &Own) {
    return Own.IsDecision && Own.FirstTested > Candidate.Since &&
           !findConstraint(Known, Own.Subject);
  });
  bool PartedOverSizes = false;
  for (const Constraint &Choice : Known) {
    if (!Choice.IsDecision ||
        Choice.Possible.covers(Store.Numbers.rangeOf(Other.Known, Choice.Subject)))
      continue;
    if (llvm::is_contained(Candidate.SizeChecks, Choice.Subject))
      PartedOverSizes = true;
    else if (Choice.FirstTested < Candidate.Since || !HasGuardOfItsOwn ||
             findConstraint(Other.Known, Choice.Subject))
      return false;
  }
  return PartedOverSizes;
}

bool Reporter::holds(const Fault &Candidate, const Memory &Store, const States &Paths) const {
  const State &Faulty = *Candidate.Path;
  if (needsUnlikelyCount(Faulty.Known))
    return false;
  bool Unconditional = llvm::none_of(Faulty.Known, [&](const Constraint &Each) {
    return Each.IsDecision && Each.LastTested > Candidate.Since;
  });
  if (Faulty.Failure != 0)
    return Unconditional && Candidate.CountsAfterFailure;

  const llvm::SmallVector<const State *> Sound = soundPaths(Candidate, Paths);
  // A block from the last `else` of a chain is meant to exist. A pointer that no arm sets is not.
  if (!Sound.empty() &&
      needsUnnamedValue(Faulty.Known,
                        Candidate.Block ? std::optional(Candidate.Since) : std::nullopt))
    return false;
  if (!Candidate.Doubts.empty())
    return Sound.empty() && Candidate.excuse() != Fault::AnyDoubt;
  // However the path came to allocate the block, from there the fault follows whatever the input.
  if (Unconditional && Candidate.BlockId != 0 && Candidate.Block->Storage == ObjectInfo::Heap &&
      llvm::none_of(Sound,
                    [&](const State *Other) { return Store.find(*Other, Candidate.BlockId); }))
    return true;
  return llvm::all_of(
             Sound,
             [&](const State *Other) { return hasNothingToQueue(*Other, Candidate, Store); }) ||
         followsFromOneChoice(Store, Faulty, Sound);
}

bool Reporter::isHandledOtherwise(const Fault &Doubted) const {
  if (Doubted.IsOfOnlyKind && SoundUses.count({Doubted.BlockId, Doubted.Failure}) == 0)
    return false;
  if (!Doubted.Holds)
    return true;
  if (Doubted.excuse() == Fault::RightRelease)
    return SoundUses.count({Doubted.BlockId, 0}) != 0;
  return llvm::any_of(Doubted.Doubts, [&](const Constraint &Choice) {
    const auto Seen = SoundUses.find({Doubted.BlockId, Choice.Subject});
    return Seen != SoundUses.end() && llvm::any_of(Seen->second, [&](const Range &Taken) {
             return Taken.intersect(Choice.Possible).isEmpty();
           });
  });
}

void Reporter::withhold(const Fault &Doubted) {
  if (!Doubted.IsMuted)
    Judged.Facts.Withheld.insert(locationOf(*Doubted.Where));
}

void Reporter::settle(const Memory &Store, const States &Paths) {
  for (const Use &Made : std::exchange(Uses, {})) {
    if (llvm::any_of(Candidates, [&](const Fault &Each) { return Each.BlockId == Made.Block; }))
      continue;
    std::vector<Range> &Seen = SoundUses[{Made.Block, Made.Choice}];
    if (llvm::none_of(Seen, [&](const Range &Each) { return Made.Taken.covers(Each); }))
      Seen.push_back(Made.Taken);
  }
  for (Fault &Candidate : Candidates) {
    // An inferred space is the same for every caller.
    if (Candidate.Inferred && Candidate.NeedsAlternative)
      Candidate.IsMuted = false;
    if (Candidate.SinceIfOnAllPaths != 0 && soundPaths(Candidate, Paths).empty())
      Candidate.since(Candidate.SinceIfOnAllPaths);
    findDoubts(Candidate, Store);
    Candidate.Holds = holds(Candidate, Store, Paths);
    if (!Candidate.Holds && (!Candidate.IsOfOnlyKind || needsUnlikelyCount(Candidate.Path->Known)))
      withhold(Candidate);
    else if (Candidate.Holds && Candidate.Doubts.empty() &&
             Candidate.excuse() != Fault::RightRelease)
      accept(Candidate);
    else
      Deferred.push_back(Candidate);
  }
  Candidates.clear();
}

} // namespace memspace::checks
