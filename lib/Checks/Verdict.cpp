// The rule for when a fault on one path is a finding.

#include "Checks/Reporter.h"

namespace memspace::checks {

using namespace engine;

static bool isDoubt(const Memory &Store, const Constraint &Choice) {
  return Choice.IsDecision && Store.Numbers[Choice.Subject].From == Origin::Doubtful;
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
  for (const Constraint &Choice : At.Path.Known)
    if (Target.Info->Inferred ? Choice.IsDecision
                              : isDoubt(At.Store, Choice) && Choice.LastSplit > Target.Info->Birth)
      Uses.push_back({Target.Pointer.Target, Choice.Subject, Choice.Possible, IsRelease});
}

/// A choice that the analyser could not follow may have been about this very memory, unless the
/// fault happens whichever way it went.
void Reporter::findDoubts(Fault &Candidate, const Memory &Store) const {
  for (const Constraint &Choice : Candidate.Path->Known) {
    if (!Choice.IsDecision || Choice.LastSplit <= Candidate.Since ||
        !(Candidate.RestsOnInference || isDoubt(Store, Choice)))
      continue;
    // `if (p)` only asks whether it is set up yet.
    if (Candidate.RestsOnInference && Choice.Subject == Candidate.Block->Address)
      continue;
    // A path that never made this choice proves nothing if it made a like one of its own.
    auto IsWitness = [&](const State &Other) {
      return !isDoubt(Store, Choice) || findConstraint(Other.Known, Choice.Subject) ||
             llvm::none_of(Other.Known, [&](const Constraint &Own) {
               return isDoubt(Store, Own) && Own.LastSplit > Candidate.Since &&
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

bool Reporter::holds(const Fault &Candidate, const Memory &Store, const States &Paths) const {
  const State &Faulty = *Candidate.Path;
  if (needsUnlikelyCount(Faulty.Known))
    return false;
  bool Unconditional = llvm::none_of(Faulty.Known, [&](const Constraint &Each) {
    return Each.IsDecision && Each.LastTested > Candidate.Since;
  });
  if (Faulty.Failure != 0)
    return Unconditional && Candidate.CountsAfterFailure;

  llvm::SmallVector<const State *> Sound;
  for (const auto &Path : Paths) {
    bool AlsoFaults = llvm::any_of(Candidates, [&](const Fault &Other) {
      return Other.Path == Path.get() && Other.isLike(Candidate);
    });
    bool IsNull = (Path->NullOperands >> (Candidate.Position % 64) & 1) != 0;
    if (!AlsoFaults && !IsNull && Path->Failure == 0)
      Sound.push_back(Path.get());
  }
  // A guard may well be asking whose memory it is. A release has its other branch to show that.
  if (!Candidate.Doubts.empty() && Candidate.RestsOnInference && !Candidate.IsRelease &&
      (Candidate.Block->Inferred != flow::Confidence::Closed || Candidate.Severity == Level::Error))
    return false;
  if (!Candidate.Doubts.empty())
    return Sound.empty() && Candidate.NeedsAlternative && Candidate.IsExact;
  // However the path came to allocate the block, from there the fault follows whatever the input.
  if (Unconditional && Candidate.BlockId != 0 && Candidate.Block->Storage == ObjectInfo::Heap &&
      llvm::none_of(Sound,
                    [&](const State *Other) { return Store.find(*Other, Candidate.BlockId); }))
    return true;
  return Sound.empty() || followsFromOneChoice(Store, Faulty, Sound);
}

bool Reporter::isHandledOtherwise(const Fault &Doubted) const {
  return llvm::any_of(Doubted.Doubts, [&](const Constraint &Choice) {
    auto Seen = SoundUses.find({Doubted.BlockId, Choice.Subject});
    // `if (size > capacity) release(p); use(p);` chooses no space, but a second release does.
    const bool NeedsRelease = Doubted.IsRelease && Doubted.RestsOnInference;
    return Seen != SoundUses.end() && llvm::any_of(Seen->second, [&](const Use &Each) {
             return (Each.IsRelease || !NeedsRelease) &&
                    Each.Taken.intersect(Choice.Possible).isEmpty();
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
    std::vector<Use> &Seen = SoundUses[{Made.Block, Made.Choice}];
    if (llvm::none_of(Seen, [&](const Use &Each) {
          return Each.IsRelease == Made.IsRelease && Made.Taken.covers(Each.Taken);
        }))
      Seen.push_back(Made);
  }
  for (Fault &Candidate : Candidates) {
    // An inferred space is the same for every caller.
    if (Candidate.RestsOnInference && Candidate.NeedsAlternative)
      Candidate.IsMuted = false;
    findDoubts(Candidate, Store);
    if (!holds(Candidate, Store, Paths))
      withhold(Candidate);
    else if (Candidate.Doubts.empty())
      accept(Candidate);
    else
      Deferred.push_back(Candidate);
  }
  Candidates.clear();
}

} // namespace memspace::checks
