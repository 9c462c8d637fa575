#include "Engine/Exec/DeferredCall.h"
#include "llvm/ADT/Hashing.h"

namespace memspace::engine {

static ObjectRef kindOf(const Object &Block) {
  auto Kind = llvm::makeIntrusiveRefCnt<Object>();
  Kind->Kind = Block.Kind;
  Kind->Flags = Block.Flags & ~Object::Escaped;
  Kind->Size = Block.Size.isConstant() ? Block.Size : Value();
  return Kind;
}

DeferredCall::DeferredCall(const Memory &Store, const State &S, const Invocation &Call,
                           const Site &Where)
    : Callee(Call.Callee), Where(&Where), PageableAccess(S.PageableAccess) {
  llvm::SmallVector<SymbolId> Pointers;
  for (size_t Index = 0; Index < Call.Count; ++Index) {
    const Value Given = Store.Numbers.simplify(S.Known, Call.argument(S, Index));
    Argument &Kept = Arguments.emplace_back();
    if (Given.isConstant())
      Kept.Constant = Value::integer(Given.Constant).with(Given.Flags);
    const SymbolId Unknown = Store.isForeign(Given) ? Store.info(Given.Target).Address
                             : Given.isPointer()    ? 0
                                                    : Given.Symbol;
    Kept.IsInput = Unknown != 0 && Store.Numbers[Unknown].From == Origin::Input &&
                   (Given.isPointer() || !findConstraint(S.Known, Unknown));
    if (!Given.isPointer() || !Store.info(Given.Target).Inferred)
      continue;
    ObjectInfo &Info = Kept.Inferred.emplace(Store.info(Given.Target));
    Info.Initial = kindOf(Store.get(S, Given.Target));
    Kept.IsAtStart = Given.offset().is(0);
    Pointers.push_back(Info.Address);
  }
  if (Pointers.empty()) {
    this->Where = nullptr;
    return;
  }
  // `if (p)` only asks whether it is set up yet.
  IsGuarded = llvm::any_of(S.Known, [&](const Constraint &Each) {
    return Each.IsDecision && !llvm::is_contained(Pointers, Each.Subject);
  });
}

uint64_t DeferredCall::hash() const {
  uint64_t Sum = llvm::hash_combine(IsGuarded, PageableAccess);
  for (const auto &[Constant, Info, IsAtStart, IsInput] : Arguments) {
    Sum = llvm::hash_combine(Sum, Constant.Kind, Constant.Constant, Info.has_value(), IsAtStart,
                             IsInput);
    if (Info)
      Sum = llvm::hash_combine(Sum, Info->Inferred, Info->Family, Info->Initial->Kind,
                               Info->Initial->Flags, Info->Initial->Size.Constant);
  }
  return Sum;
}

void DeferredCall::forgetConstants() {
  for (Argument &Each : Arguments)
    Each.Constant = {};
}

llvm::SmallVector<Value> DeferredCall::restore(Memory &Store, State &S) const {
  llvm::SmallVector<Value> Values;
  for (const auto &[Constant, Info, IsAtStart, IsInput] : Arguments) {
    // What the caller knew, and this entry does not, is doubtful.
    const SymbolId Lost = Store.Numbers.fresh(IsInput ? Origin::Input : Origin::Doubtful);
    Value &Given = Values.emplace_back(Constant.isConstant() ? Constant : Value::symbol(Lost));
    if (!Info)
      continue;
    Given = Store.asPointer(Given);
    ObjectInfo &Fresh = Store.editInfo(Given.Target);
    const ObjectInfo Unknown = std::exchange(Fresh, *Info);
    Fresh.Address = Unknown.Address;
    Fresh.Birth = Unknown.Birth;
    Fresh.LastReleased = 0;
    Fresh.Initial = kindOf(*Info->Initial);
    Fresh.Initial->Background = Unknown.Initial->Background;
    if (!IsAtStart)
      Given = Given.withOffset(Value::symbol(Store.Numbers.fresh(Origin::Doubtful)));
  }
  S.PageableAccess = PageableAccess;
  if (IsGuarded)
    Store.Numbers.decide(S.Known, Value::symbol(Store.Numbers.fresh(Origin::Input)), true);
  return Values;
}

} // namespace memspace::engine
