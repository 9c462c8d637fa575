#include "Engine/Domain/Merge.h"
#include "Engine/Domain/Difference.h"
#include "Engine/Domain/Segments.h"

namespace memspace::engine {
namespace {

/// Joins B into A.
class Join {
public:
  Join(Memory &Store, State &A, State &B, const Difference &Found)
      : Store(Store), Numbers(Store.Numbers), A(A), B(B), Found(Found),
        PartedInDoubt(partedInDoubt()) {}

  void run() {
    assert(A.Registers.size() == B.Registers.size() && "paths meet in one frame");
    Store.nextStep();
    Store.Steps += 2 * A.weight();
    for (auto [From, To] : Found.Renamings)
      rename(From, To);
    for (auto [First, Second] : llvm::zip(A.Registers, B.Registers))
      if (First != Second)
        First = join(First, Second);
    joinObjects();
    A.Gpu.join(B.Gpu);
    joinThreads();
    joinConstraints();
    llvm::append_range(A.Suspects, B.Suspects);
    llvm::erase_if(A.Lost, [&](const Loss &Mine) {
      return llvm::none_of(B.Lost, [&](const Loss &Other) { return Other.Memory == Mine.Memory; });
    });
    // Each place that loses a block is a fault of its own.
    for (const Loss &Other : B.Lost) {
      auto IsOfBlock = [&](const Loss &Mine) { return Mine.Memory == Other.Memory; };
      auto IsSame = [&](const Loss &Mine) { return IsOfBlock(Mine) && Mine.Where == Other.Where; };
      if (llvm::any_of(A.Lost, IsOfBlock) && llvm::none_of(A.Lost, IsSame))
        A.Lost.push_back(Other);
    }
    A.Remembered.join(B.Remembered);
    A.SucceededUpTo = std::max(A.SucceededUpTo, B.SucceededUpTo);
    A.Forgotten = std::max(A.Forgotten, B.Forgotten);
    A.PeerAccess |= B.PeerAccess;
    A.PageableAccess |= B.PageableAccess;
    for (Value Pointer : Escaped)
      Store.markAliased(A, Pointer);
  }

private:
  /// After `if (lost) n = 1; else n = 2;`, n is doubtful too, and no free input.
  bool partedInDoubt() const {
    // Flags tell what a pointer holds. Joined one by one, they allow what neither path does.
    if (Found.Level >= Difference::HostFacts)
      return true;
    return llvm::any_of(A.Known, [&](const Constraint &Mine) {
      if (!Mine.IsDecision || Numbers[Mine.Subject].From != Origin::Doubtful)
        return false;
      const Constraint *Other = findConstraint(B.Known, Mine.Subject);
      return Other && Mine.Possible.intersect(Other->Possible).isEmpty();
    });
  }

  void rename(ObjectId From, ObjectId To) {
    auto Rename = [&](Value &Held) {
      if (Held.isPointer() && Held.Target == From)
        Held.Target = To;
    };
    llvm::for_each(B.Registers, Rename);
    for (auto &[Id, Holder] : B.Objects) {
      bool Refers = false;
      Holder->forEachPointer([&](Value Held) { Refers |= Held.Target == From; });
      if (!Refers)
        continue;
      Object &Edited = Store.edit(B, Id);
      for (Cell &Each : Edited.Cells)
        Rename(Each.Content);
      for (LooseCell &Each : Edited.Loose)
        Rename(Each.Content);
    }
    B.Gpu.rename(From, To);
    Store.replace(B, To, llvm::makeIntrusiveRefCnt<Object>(Store.get(B, From)));
    Store.erase(B, From);
  }

  /// Variables that were equal on each path stay equal.
  Value joinNumbers(Value First, Value Second) {
    uint8_t Units = (First.Flags | Second.Flags) & Value::Bytes;
    for (const auto &[InA, InB, Joined] : Memo)
      if (InA == First && InB == Second)
        return Joined.with(Units);
    auto IsDoubtful = [&](Value Number) {
      return Number.Kind > Value::Integer || Numbers[Number.Symbol].From == Origin::Doubtful;
    };
    auto RangeIn = [&](const State &S, Value Number) {
      bool Succeeded = Number.Scale == 1 && Numbers[Number.Symbol].From == Origin::Status &&
                       Number.Symbol != S.Failure;
      return Succeeded ? Range::only(Number.Constant) : Numbers.rangeOf(S.Known, Number);
    };
    Origin From =
        PartedInDoubt || IsDoubtful(First) || IsDoubtful(Second) ? Origin::Doubtful : Origin::Input;
    Range Possible = RangeIn(A, First).unite(RangeIn(B, Second));
    Value Joined = Possible.isSingle() ? Value::integer(Possible.low())
                                       : Value::symbol(Numbers.fresh(From, Possible));
    // All pieces of scalars read as one new symbol, which does not make them equal.
    bool IsPiece = std::max(Numbers[First.Symbol].Birth, Numbers[Second.Symbol].Birth) > Start;
    if (Memo.size() < limits::RememberedJoins && !IsPiece)
      Memo.push_back({First, Second, Joined});
    return Joined.with(Units);
  }

  Value joinOffsets(Value Pointer, Value Other) {
    Pointer.Flags |= Other.Flags & (Value::Weak | Value::MaybeNull);
    return Pointer.sameNumber(Other) ? Pointer
                                     : Pointer.withOffset(Numbers.generalize(Pointer, Other));
  }

  Value join(Value First, Value Second) {
    if (First == Second)
      return First;
    if (First.Kind == Value::Unknown || Second.Kind == Value::Unknown) {
      Escaped.append({First, Second});
      bool Lost = First.Kind > Value::Integer || Second.Kind > Value::Integer;
      return Lost ? Value::symbol(Numbers.fresh(Origin::Doubtful)) : Value();
    }
    bool SameSide = First.has(Value::DeviceSide) == Second.has(Value::DeviceSide);
    if (First.isPointer() && Second.isPointer() && First.Target == Second.Target && SameSide)
      return joinOffsets(First, Second);
    First = Store.asNumber(First);
    Second = Store.asNumber(Second);
    Escaped.append({First, Second});
    if (First.isPointer() && Second.isPointer() && SameSide &&
        Store.sameKind(Store.get(A, First.Target), First.Target, Store.get(B, Second.Target),
                       Second.Target))
      return joinOffsets(First, Second).with(Value::Weak);
    if (First.isPointer() != Second.isPointer() && (First.isUnset() || Second.isUnset()))
      return (First.isPointer() ? First : Second).with(Value::Weak | Value::MaybeNull);
    return joinNumbers(First, Second);
  }

  Value joinFillers(Value First, Value Second) {
    if (First == Second)
      return First;
    auto IsInput = [&](Value Filler) {
      return Filler.Kind == Value::Unknown && Numbers[Filler.Symbol].From == Origin::Input;
    };
    return Value::filler(
        Store.stepSymbol(IsInput(First) && IsInput(Second) ? Origin::Input : Origin::Doubtful));
  }

  ObjectRef joinObject(ObjectId Id, const Object &First, const Object &Second) {
    auto Result = llvm::makeIntrusiveRefCnt<Object>(First);
    if (First.Kind != Second.Kind)
      Result->Kind = Space::Unknown;
    if (First.Status != Second.Status)
      Result->Status = Life::Uncertain;
    Result->Flags |= Second.Flags;
    if (First.has(Object::Registered) != Second.has(Object::Registered))
      Result->doubtRegistration();
    if (First.Size != Second.Size)
      Result->Size = join(First.Size, Second.Size);
    if (First.Device != Second.Device)
      Result->Device = {};
    if (First.Context != Second.Context)
      Result->Context = Thread::UnknownContext;

    Result->Background = joinFillers(First.Background, Second.Background);
    Result->Cells.clear();
    forEachSegment(Store, Id, First, Second, [&](Cell InA, const Cell &InB) {
      InA.Content =
          InA.IsRun ? joinFillers(InA.Content, InB.Content) : join(InA.Content, InB.Content);
      InA.Field = InA.Field != 0 ? InA.Field : InB.Field;
      InA.Member = InA.Member != 0 ? InA.Member : InB.Member;
      if (InA.Content.Kind == Value::Unknown && !InA.IsRun)
        InA.Content = Value::symbol(Numbers.fresh(Origin::Doubtful));
      if (!InA.IsRun || InA.Content != Result->Background)
        Result->Cells.push_back(InA);
      return true;
    });
    Result->Loose.clear();
    for (const Object *Side : {&First, &Second})
      for (LooseCell Each : Side->Loose) {
        auto IsSame = [&](const LooseCell &Other) {
          return Other.Offset == Each.Offset && Other.Content == Each.Content;
        };
        if (llvm::none_of((Side == &First ? Second : First).Loose, IsSame)) {
          if (!Each.Content.isPointer())
            continue;
          Escaped.push_back(Each.Content);
          Each.Content.Flags |= Value::Weak | Value::MaybeNull;
        }
        if (Result->Loose.size() < limits::LooseCells && llvm::none_of(Result->Loose, IsSame))
          Result->Loose.push_back(Each);
      }
    return Result;
  }

  void joinObjects() {
    std::vector<std::pair<ObjectId, ObjectRef>> Joined;
    Joined.reserve(A.Objects.size());
    forEachObjectPair(A, B, [&](ObjectId Id, Object *InA, Object *InB) {
      const ObjectInfo &Info = Store.info(Id);
      if (InA == InB || (Info.isDynamic() && (!InA || !InB))) {
        Joined.emplace_back(Id, InA ? InA : InB);
        if (InA != InB && Joined.back().second->Kind == Space::ClMapping)
          Joined.back().second = Info.Initial;
      } else {
        Joined.emplace_back(Id, joinObject(Id, InA ? *InA : *Store.untouched(A, Id),
                                           InB ? *InB : *Store.untouched(B, Id)));
      }
      return true;
    });
    A.Objects = std::move(Joined);
  }

  void joinThreads() {
    for (auto [First, Second] : llvm::zip(A.Threads, B.Threads)) {
      if (First.Device != Second.Device)
        First.Device = {};
      First.DeviceByDefault &= Second.DeviceByDefault;
      if (First.Contexts != Second.Contexts)
        First.Contexts = {Thread::UnknownContext};
    }
  }

  void joinConstraints() {
    llvm::erase_if(A.Known, [&](Constraint &Mine) {
      const Constraint *Other = findConstraint(B.Known, Mine.Subject);
      if (!Other)
        return true;
      Mine.Possible = Mine.Possible.unite(Other->Possible);
      Mine.IsDecision &= Other->IsDecision && !Mine.Possible.covers(Mine.BeforeDecision);
      Mine.LastTested = std::max(Mine.LastTested, Other->LastTested);
      Mine.LastSplit = std::max(Mine.LastSplit, Other->LastSplit);
      return Mine.Possible.covers(Numbers[Mine.Subject].Possible);
    });
  }

  Memory &Store;
  Symbols &Numbers;
  State &A, &B;
  const Difference &Found;
  const bool PartedInDoubt;
  const Time Start = Numbers.now();
  llvm::SmallVector<std::array<Value, 3>, 8> Memo;
  llvm::SmallVector<Value, 8> Escaped;
};

/// Joins each path into the first earlier one from which it differs by at most Level.
void joinUpTo(Memory &Store, States &Paths, Difference::LevelType Level, size_t Wanted,
              Liveness IsLive) {
  for (size_t Later = 1; Later < Paths.size() && Paths.size() > Wanted; ++Later)
    for (size_t Earlier = 0; Earlier < Later; ++Earlier) {
      Difference Found = differenceBetween(Store, *Paths[Earlier], *Paths[Later], IsLive, Level);
      if (Found.Level > Level)
        continue;
      Join(Store, *Paths[Earlier], *Paths[Later], Found).run();
      Paths.erase(Paths.begin() + Later--);
      break;
    }
}

/// Joins the last path with the one that it is most like.
void joinClosest(Memory &Store, States &Paths, Liveness IsLive) {
  std::unique_ptr<State> Last = std::move(Paths.back());
  Paths.pop_back();
  State *Closest = nullptr;
  Difference Least;
  for (const auto &Path : Paths) {
    Difference Found = differenceBetween(Store, *Path, *Last, IsLive, Difference::GpuFacts);
    if (!Closest || std::tie(Found.Level, Found.Facts) < std::tie(Least.Level, Least.Facts)) {
      Closest = Path.get();
      Least = std::move(Found);
    }
  }
  if (Closest)
    Join(Store, *Closest, *Last, Least).run();
}

} // namespace

void merge(Memory &Store, States &Paths, const limits::Paths &Limits, Liveness IsLive) {
  if (Paths.size() < 2)
    return;
  States Failed;
  llvm::erase_if(Paths, [&](std::unique_ptr<State> &Path) {
    return Path->Failure != 0 && (Failed.push_back(std::move(Path)), true);
  });
  // A failure that has left no trace was ignored, and following it would show nothing new.
  llvm::erase_if(Failed, [&](const std::unique_ptr<State> &Failure) {
    return llvm::any_of(Paths, [&](const std::unique_ptr<State> &Path) {
      return differenceBetween(Store, *Path, *Failure, IsLive, Difference::None).Level ==
             Difference::None;
    });
  });
  joinUpTo(Store, Failed, Difference::Numbers, 1, IsLive);
  if (Failed.size() > Limits.Failure)
    Failed.resize(Limits.Failure);

  joinUpTo(Store, Paths, Difference::Numbers, 1, IsLive);
  joinUpTo(Store, Paths, Difference::HostFacts, Limits.Host, IsLive);
  while (Paths.size() > Limits.Gpu)
    joinClosest(Store, Paths, IsLive);
  std::move(Failed.begin(), Failed.end(), std::back_inserter(Paths));
}

} // namespace memspace::engine
