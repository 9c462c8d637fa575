#include "Engine/Domain/Merge.h"
#include "Engine/Domain/Segments.h"

namespace memspace::engine {
namespace {

class Widening {
public:
  Widening(Memory &Store, State &After) : Store(Store), After(After) {}

  /// A pointer that has moved to another object of its kind stays there: that is one of the real
  /// outcomes. Which kind it ends with may depend on the number of turns.
  Value widen(Value New, Value Old) {
    // All pieces of scalars read as one new symbol, which does not make them equal.
    if (New.Kind == Value::Integer && Store.Numbers[New.Symbol].Birth > Start)
      return Value::symbol(Store.Numbers.fresh(Origin::Doubtful));
    if (New.Kind == Value::Integer && Old.Kind == Value::Integer)
      return counter(New, Old).with(New.Flags & Value::Bytes);
    if (New.isPointer() && Old.isPointer() && changesKind(New.Target, Old.Target)) {
      Unsure.push_back(New);
      return Value::symbol(Store.Numbers.fresh(Origin::Doubtful));
    }
    if (!New.isPointer() || !Old.isPointer() || New.Target != Old.Target || New.sameNumber(Old))
      return New;
    bool Advances = New.Symbol == Old.Symbol && New.Scale == Old.Scale &&
                    New.Constant > Old.Constant &&
                    Store.Numbers.rangeOf(After.Known, New.offset()).low() >= New.Constant;
    return New.withOffset(
        Store.Numbers.generalize(New, Old, Advances ? Range(0, INT64_MAX) : Range()));
  }

  /// The blocks whose pointers were forgotten are no longer counted.
  void finish() {
    for (const Value Pointer : Unsure)
      Store.markAliased(After, Pointer);
  }

private:
  bool changesKind(ObjectId New, ObjectId Old) const {
    if (New == Old || (!Store.info(New).FromGpuCall && !Store.info(Old).FromGpuCall))
      return false;
    const Space Now = Store.get(After, New).Kind, Then = Store.get(After, Old).Kind;
    return Now != Then && Now != Space::Unknown && Then != Space::Unknown;
  }

  Value counter(Value New, Value Old) {
    for (const auto &[SeenNew, SeenOld, Result] : Memo)
      if (SeenNew == New && SeenOld == Old)
        return Result;
    Range Now = Store.Numbers.rangeOf(After.Known, New), Possible;
    // A counter keeps its direction. A flag that went from 0 to 1 may well go back.
    bool MayBeFlag =
        New.isConstant() && Old.isConstant() && ((New.Constant | Old.Constant) & ~1) == 0;
    if (MayBeFlag)
      Possible = {0, INT64_MAX};
    else if (New.Symbol == Old.Symbol && New.Scale == Old.Scale)
      Possible =
          New.Constant > Old.Constant ? Range(Now.low(), INT64_MAX) : Range(INT64_MIN, Now.high());
    Value Result = Value::symbol(Store.Numbers.fresh(Origin::Doubtful, Possible));
    if (Memo.size() < limits::RememberedJoins && New.Symbol != 0)
      Memo.push_back({New, Old, Result});
    return Result;
  }

  Memory &Store;
  State &After;
  const Time Start = Store.Numbers.now();
  llvm::SmallVector<Value> Unsure;
  llvm::SmallVector<std::array<Value, 3>, 8> Memo;
};

} // namespace

void weakenChanges(Memory &Store, State &After, const State &Before) {
  llvm::SmallVector<ObjectId> Changed;
  for (const auto &[Id, Block] : After.Objects)
    if (Block->Kind == Space::Host && Block.get() != Store.find(Before, Id) &&
        Block->holdsPointers())
      Changed.push_back(Id);
  for (ObjectId Id : Changed)
    Store.weaken(After, Id, Object::Escaped);
}

void widen(Memory &Store, State &After, const State &Before) {
  Store.nextStep();
  Widening Widener(Store, After);
  for (auto [New, Old] : llvm::zip(After.Registers, Before.Registers))
    if (New != Old)
      New = Widener.widen(New, Old);
  for (auto &Entry : After.Objects) {
    ObjectId Id = Entry.first;
    const Object *Old = Store.find(Before, Id);
    if (!Old && Store.info(Id).Storage != ObjectInfo::Heap)
      Old = Store.untouched(Before, Id).get();
    if (!Old || Old == Entry.second.get())
      continue;
    std::vector<Cell> Cells;
    forEachSegment(Store, Id, *Entry.second, *Old, [&](Cell New, const Cell &Earlier) {
      if (!New.IsRun && New.Content != Earlier.Content)
        New.Content = Widener.widen(New.Content, Earlier.Content);
      Cells.push_back(New);
      return true;
    });
    Store.edit(After, Id).Cells = std::move(Cells);
  }
  Widener.finish();
  // A device that was chosen by a widened counter already stands for all the later turns.
  if (Value Device = After.thread().Device; Device != Before.thread().Device && Device.Symbol == 0)
    After.thread().Device = {};
}

} // namespace memspace::engine
