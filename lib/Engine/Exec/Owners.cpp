#include "Engine/Exec/Owners.h"

namespace memspace::engine {

void releaseIfUnowned(Memory &Store, const CallStack &Stack, State &S, Value Pointer) {
  if (!Pointer.isExactPointer() || Pointer.has(Value::Owning) ||
      !Store.info(Pointer.Target).HasOwners)
    return;
  // Memory::drop has noted where and when an owner last went.
  if (const Object &Block = Store.get(S, Pointer.Target);
      Block.Status != Life::Live || Block.has(Object::Escaped) || !Block.Changed)
    return;
  bool IsOwned = false;
  const auto Visit = [&](Value Held) {
    IsOwned |= Held.isPointer() && Held.Target == Pointer.Target && Held.has(Value::Owning);
  };
  for (const auto [Register, Held] : llvm::enumerate(S.Registers))
    if (Held.has(Value::Owning) && !Stack.isTemporary(Register))
      Visit(Held);
  for (const auto &[Id, Holder] : S.Objects)
    Holder->forEachPointer(Visit);
  Store.Steps += S.weight();
  Object &Block = Store.edit(S, Pointer.Target);
  if (IsOwned)
    Block.Changed = nullptr;
  else
    Block.Status = Life::Released;
}

} // namespace memspace::engine
