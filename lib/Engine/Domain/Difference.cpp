#include "Engine/Domain/Difference.h"
#include "Engine/Domain/Segments.h"

namespace memspace::engine {
namespace {

class Comparison {
public:
  Comparison(Memory &Store, const State &A, const State &B, Difference::LevelType Enough)
      : Store(Store), A(A), B(B), Enough(Enough) {}

  Difference run(Liveness IsLive) {
    Store.Steps += A.weight();
    for (size_t I = 0; I < A.Registers.size() && !done(); ++I)
      if (A.Registers[I] != B.Registers[I])
        compare(A.Registers[I], B.Registers[I], IsLive(I));
    forEachObjectPair(A, B, [&](ObjectId Id, const Object *InA, const Object *InB) {
      if (InA != InB && !done())
        compareVersions(Id, InA, InB);
      return !done();
    });
    if (!done())
      compareRest();
    return std::move(Result);
  }

private:
  bool done() const { return Result.Level > Enough; }

  void note(Difference::LevelType Level) {
    if (Level > Result.Level)
      Result.Facts = 0;
    Result.Level = std::max(Result.Level, Level);
    Result.Facts += Level == Result.Level ? 1 : 0;
  }

  /// How much it is worth to know that a variable holds this value.
  Difference::LevelType worth(const State &S, Value Held, bool IsLive) const {
    if (Held.Kind == Value::Function || Held.Kind == Value::Class)
      return IsLive ? Difference::GpuFacts : Difference::Numbers;
    if (!Held.isPointer())
      return Difference::Numbers;
    const ObjectInfo &Info = Store.info(Held.Target);
    const Object &Target = Store.get(S, Held.Target);
    if (Info.Storage == ObjectInfo::Foreign || Info.Storage == ObjectInfo::Literal)
      return Difference::Numbers;
    if (Info.FromGpuCall && Target.Status == Life::Live && !Held.has(Value::Weak))
      return Difference::GpuFacts;
    return IsLive ? Difference::HostFacts : Difference::Numbers;
  }

  bool canRename(ObjectId First, ObjectId Second) {
    for (auto [From, To] : Result.Renamings)
      if (From == Second || To == First)
        return From == Second && To == First;
    const Object *InA = Store.find(A, First), *InB = Store.find(B, Second);

    if (!InA || !InB || Store.find(B, First) || Store.find(A, Second) ||
        !Store.info(First).isDynamic() || !Store.sameKind(*InA, First, *InB, Second) ||
        InA->Status != InB->Status || InA->holdsPointers() || InB->holdsPointers())
      return false;
    Result.Renamings.emplace_back(Second, First);
    return true;
  }

  void compare(Value First, Value Second, bool IsLive) {
    if (First == Second)
      return;
    if (First.isPointer() && Second.isPointer()) {
      if (First.has(Value::DeviceSide) == Second.has(Value::DeviceSide) &&
          (First.Target == Second.Target || canRename(First.Target, Second.Target)))
        return note(Difference::Numbers);
      if (IsLive && !Store.isForeign(First) && !Store.isForeign(Second) &&
          Store.get(A, First.Target).Kind != Store.get(B, Second.Target).Kind)
        return note(Difference::GpuFacts);
    }
    note(std::max(worth(A, First, IsLive), worth(B, Second, IsLive)));
  }

  void compareObject(ObjectId Id, const Object &First, const Object &Second) {
    if (&First == &Second)
      return;
    bool Cancelled = First.Status == Life::Cancelled || Second.Status == Life::Cancelled;
    // If the release has failed on one path and a later call on the other, only that one dangles.
    bool Dangles = A.Failure != B.Failure &&
                   (First.Status == Life::Released || Second.Status == Life::Released);
    bool Uncertain =
        !Dangles && (First.Status == Life::Uncertain || Second.Status == Life::Uncertain);
    if (!Store.sameKind(First, Id, Second, Id))
      note(Difference::GpuFacts);
    else if (First.Status != Second.Status && !Cancelled)
      note(Store.info(Id).FromGpuCall && !Uncertain ? Difference::GpuFacts : Difference::Numbers);
    if (First.Status != Life::Live || Second.Status != Life::Live)
      return;
    if (First.Background != Second.Background || First.Size != Second.Size ||
        First.Loose.size() != Second.Loose.size())
      note(Difference::Numbers);
    forEachSegment(Store, Id, First, Second, [&](const Cell &InA, const Cell &InB) {
      compare(InA.Content, InB.Content, true);
      return !done();
    });
  }

  void compareVersions(ObjectId Id, const Object *InA, const Object *InB) {
    // A block that only one path has matters through the pointers to it.
    if ((InA && InB) || !Store.info(Id).isDynamic())
      compareObject(Id, InA ? *InA : *Store.untouched(A, Id), InB ? *InB : *Store.untouched(B, Id));
    else if (const Object *Only = InA ? InA : InB;
             Only->Kind == Space::ClMapping && Only->Status == Life::Live)
      note(Difference::GpuFacts);
  }

  /// Work on the legacy stream seldom meets any other, but it may where a stream does not wait for
  /// it. One branch of many may then have been left on the default stream.
  bool differOnLegacyStream() const {
    const auto LastOf = [](const State &S) -> const Task * {
      for (const Work &Item : llvm::reverse(S.Gpu.Queued))
        if (Item.Stream.Kind == Lane::Legacy)
          return Item.Does.get();
      return nullptr;
    };
    const Task *First = LastOf(A), *Second = LastOf(B);
    if (First && Second ? First->isLike(*Second) : First == Second)
      return false;
    return llvm::any_of(A.Objects, [](const auto &Each) {
      return Each.second->has(Object::Stream) && Each.second->has(Object::NonBlocking);
    });
  }

  void compareRest() {
    auto LosesAllOf = [](const State &One, const State &Other) {
      return llvm::all_of(Other.Lost, [&](const Loss &X) {
        return llvm::any_of(One.Lost, [&](const Loss &Y) { return X.Memory == Y.Memory; });
      });
    };
    const Order::Distance Apart = A.Gpu.distanceTo(B.Gpu);
    if (Apart == Order::Distance::OnHost || !LosesAllOf(A, B) || !LosesAllOf(B, A) ||
        differOnLegacyStream())
      note(Difference::GpuFacts);
    else if (Apart == Order::Distance::OnDevice)
      note(Difference::HostFacts);
    if (A.Forgotten != B.Forgotten)
      note(Difference::Numbers);
    if (A.thread().Device != B.thread().Device && A.thread().Device.isConstant() &&
        B.thread().Device.isConstant())
      note(Difference::HostFacts);
  }

  Memory &Store;
  const State &A, &B;
  const Difference::LevelType Enough;
  Difference Result;
};

} // namespace

Difference differenceBetween(Memory &Store, const State &A, const State &B, Liveness IsLive,
                             Difference::LevelType Enough) {
  return Comparison(Store, A, B, Enough).run(IsLive);
}

} // namespace memspace::engine
