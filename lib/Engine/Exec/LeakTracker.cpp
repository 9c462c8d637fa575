#include "Engine/Exec/LeakTracker.h"
#include "Engine/Domain/Decisions.h"
#include "llvm/ADT/DenseSet.h"

namespace memspace::engine {

static bool isRoot(const ObjectInfo &Info, const Object &Block) {
  // An OpenCL kernel cannot give back its arguments.
  if (Info.Storage == ObjectInfo::Handle)
    return false;
  return Info.Storage != ObjectInfo::Heap || Block.has(Object::Escaped) ||
         Block.Status == Life::Uncertain;
}

/// A request for no bytes yields null, as it does for no rows of any width.
static bool isNothing(const Symbols &Numbers, const State &S, Value Size, unsigned Depth = 0) {
  if (Numbers.rangeOf(S.Known, Size).high() <= 0)
    return true;
  const Symbol &Term = Numbers[Size.Symbol];
  if (Size.Kind != Value::Integer || Size.Constant != 0 || Depth == limits::TermDepth ||
      !Term.IsExpression || Term.Operation != ir::Operator::Multiply)
    return false;
  const Operands &Factors = Numbers.operandsOf(Size.Symbol);
  return isNothing(Numbers, S, Factors.Left, Depth + 1) ||
         isNothing(Numbers, S, Factors.Right, Depth + 1);
}

static llvm::DenseSet<ObjectId> reachableFromVariables(const Memory &Store, const State &S) {
  llvm::DenseSet<ObjectId> Seen;
  llvm::SmallVector<ObjectId, 32> Work;
  auto Visit = [&](Value Held) {
    if (Held.isPointer() && Seen.insert(Held.Target).second)
      Work.push_back(Held.Target);
  };
  llvm::for_each(S.Registers, Visit);
  for (const auto &[Id, Block] : S.Objects)
    if (isRoot(Store.info(Id), *Block))
      Block->forEachPointer(Visit);
  while (!Work.empty())
    if (ObjectId Id = Work.pop_back_val(); Store.info(Id).Storage != ObjectInfo::Handle)
      Store.get(S, Id).forEachPointer(Visit);
  return Seen;
}

/// Whether Other went the other way at this choice of a path, and has been blamed for losing the
/// block since.
static bool losesOtherWay(const Memory &Store, const State &Path, const Constraint &Choice,
                          const State &Other, ObjectId Id) {
  const Object *Block = Store.find(Other, Id);
  if (!Block || !Block->has(Object::Lost) || Block->ReleasedAt < Choice.LastSplit ||
      Other.Failure != 0)
    return false;
  auto PartedEarlier = [&](const Constraint &Each) {
    return Each.IsDecision && Each.LastSplit < Choice.LastSplit &&
           Store.Numbers.rangeOf(Other.Known, Each.Subject).intersect(Each.Possible).isEmpty();
  };
  return !Choice.Possible.covers(Store.Numbers.rangeOf(Other.Known, Choice.Subject)) &&
         llvm::none_of(Path.Known, PartedEarlier);
}

void LeakTracker::stopCountingSince(State &S, Time Start) {
  for (auto &[Id, Block] : S.Objects)
    if (const ObjectInfo &Info = Store.info(Id); Info.Storage == ObjectInfo::Heap &&
                                                 std::max(Info.Birth, Info.LastReleased) > Start &&
                                                 !Block->has(Object::Escaped))
      Store.edit(S, Id).Flags |= Object::Escaped;
}

void LeakTracker::report(State &S, const Loss &Lost) {
  Subject Target{Value::pointer(Lost.Memory), &Store.get(S, Lost.Memory), &Store.info(Lost.Memory)};
  Watcher.onLeak({{Store, S, *Lost.Where, {}, Stack.isRepeat()}, Target, Lost.Overwritten});
}

void LeakTracker::confirm(State &S) {
  for (const Loss &Lost : std::exchange(S.Lost, {}))
    report(S, Lost);
}

/// Most suspects are still held by a variable, which is quick to see. Those in temporaries wait for
/// the end of their statement.
llvm::SmallVector<Loss, 2> LeakTracker::takeUnheldSuspects(State &S) const {
  llvm::SmallVector<Loss, 2> Doubted;
  llvm::erase_if(S.Suspects, [&](const Loss &Suspect) {
    bool InTemporary = false;
    for (auto [Register, Held] : llvm::enumerate(S.Registers))
      if (Held.isPointer() && Held.Target == Suspect.Memory) {
        if (!Stack.isTemporary(Register))
          return true;
        InTemporary = true;
      }
    for (const auto &[Id, Block] : S.Objects) {
      bool Holds = false;
      Block->forEachPointer([&](Value Held) { Holds |= Held.Target == Suspect.Memory; });
      if (Holds && isRoot(Store.info(Id), *Block))
        return true;
    }
    if (!InTemporary)
      Doubted.push_back(Suspect);
    return !InTemporary;
  });
  return Doubted;
}

bool LeakTracker::isPastLosingExit(const State &S, const Constraint &Choice, ObjectId Id) const {
  auto AnyLoses = [&](const States &Others) {
    return llvm::any_of(Others, [&](const std::unique_ptr<State> &Other) {
      return Other && losesOtherWay(Store, S, Choice, *Other, Id);
    });
  };
  for (const Frame *Each = Stack.top(); Each; Each = Each->Parent)
    if (AnyLoses(Each->Returned) || llvm::any_of(Each->Waiting, AnyLoses))
      return true;
  return false;
}

void LeakTracker::lose(State &S, const Loss &Lost) {
  const ObjectInfo &Info = Store.info(Lost.Memory);
  // A loss that depends on a choice counts only if that is the path's one choice, and a free one.
  // Passing an exit that loses the block too is no choice, or that leak would hide this one.
  unsigned Choices = 0, Since = 0;
  bool Doubtful = false;
  for (const Constraint &Each : S.Known)
    if (Each.IsDecision) {
      Since += Each.LastTested > Info.Birth ? 1 : 0;
      if (Choices > 1 || (Each.LastSplit > Info.Birth && isPastLosingExit(S, Each, Lost.Memory)))
        continue;
      ++Choices;
      Doubtful |= Store.Numbers[Each.Subject].From == Origin::Doubtful;
    }
  bool Counts = !needsUnlikelyCount(S.Known) && !needsUnnamedValue(S.Known, Info.Birth) &&
                (Since == 0 || (Choices <= 1 && !Doubtful && S.Failure == 0));
  if (Counts && Since == 0 && S.Failure == 0)
    report(S, Lost);
  else if (Counts)
    S.Lost.push_back(Lost);
  Object &Gone = Store.edit(S, Lost.Memory);
  Gone.Flags |= Object::Escaped | Object::Lost;
  // A lost block is never released, so this is free to say when its loss was counted.
  Gone.ReleasedAt = Counts ? Store.Numbers.tick() : 0;
  S.LastLost = Lost.Memory;
}

void LeakTracker::find(State &S) {
  if (S.Suspects.empty())
    return;
  Effort.charge(S.Suspects.size() * S.weight());
  llvm::SmallVector<Loss, 2> Doubted = takeUnheldSuspects(S);
  if (Doubted.empty() || Stack.kernel())
    return;
  llvm::DenseSet<ObjectId> Reachable = reachableFromVariables(Store, S);
  while (!Doubted.empty()) {
    Loss Lost = Doubted.pop_back_val();
    const Object &Block = Store.get(S, Lost.Memory);
    const ObjectInfo &Info = Store.info(Lost.Memory);
    if (Info.Storage != ObjectInfo::Heap || isRoot(Info, Block) || Block.Status != Life::Live ||
        !Reachable.insert(Lost.Memory).second)
      continue;
    Block.forEachPointer([&](Value Held) { Doubted.push_back({Held.Target, Lost.Where, false}); });
    if (Info.FromGpuCall && Block.Kind != Space::ClMapping &&
        !isNothing(Store.Numbers, S, Block.Size))
      lose(S, Lost);
  }
}

} // namespace memspace::engine
