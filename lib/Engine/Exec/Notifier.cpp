#include "Engine/Exec/Notifier.h"
#include "Engine/Domain/Stride.h"
#include "Engine/Exec/Owners.h"
#include "Engine/Gpu/KernelTrace.h"
#include "Engine/Gpu/OpenCL.h"
#include "Engine/Gpu/Queues.h"

namespace memspace::engine {

using ir::Instruction;

Event Notifier::event(const State &S, llvm::StringRef Callee) {
  HasEvents = true;
  return {Store, S, *Stack.here(), Callee, Stack.isMuted()};
}

void Notifier::settle(States &Paths) {
  // A kernel runs within the round of its launch.
  if (Stack.kernel() || !std::exchange(HasEvents, false))
    return;
  Watcher.onSettled(Store, Paths);
  for (const auto &Path : Paths)
    Path->NullOperands = 0;
}

Subject Notifier::subject(State &S, Value Pointer, llvm::StringRef Text, unsigned Position) {
  Subject Result{Store.asPointer(Store.Numbers.simplify(S.Known, Pointer))};
  Result.Text = Text;
  Result.Position = Position;
  if (Result.Pointer.isPointer()) {
    releaseIfUnowned(Store, Stack, S, Result.Pointer);
    Result.Block = &Store.get(S, Result.Pointer.Target);
    Result.Info = &Store.info(Result.Pointer.Target);
    if (Result.Block->Status == Life::Cancelled)
      Result = {Value(), nullptr, nullptr, Text, nullptr, Position};
  }
  if (Result.Pointer.is(0) || Result.Pointer.Kind == Value::Unknown) {
    S.NullOperands |= Result.Pointer.is(0) ? uint64_t{1} << (Position % 64) : 0;
    HasEvents = true;
  }
  return Result;
}

void Notifier::announce(State &S, Access Use) {
  const Subject &Target = Use.Target;
  if (Target.Info && !Target.Info->isReliable())
    return;
  Queues Pending(Store, S);
  if (Use.Agent == Access::Host && Target.isExact())
    Use.Conflict = Pending.hostAccess(Target.Pointer, Use.Bytes.Number, Use.Writes, Stack.inLoop());
  if (Target.isExact() && (Target.space() == Space::ClBuffer || Target.Block->Related != 0))
    Use.LiveMapping = liveMappingOf(Store, S, Target.Pointer.Target);
  Watcher.onAccess(Use);
}

void Notifier::hostAccess(State &S, Value Address, int64_t Size, bool Writes, llvm::StringRef Text,
                          uint8_t Flags, llvm::StringRef Callee) {
  if (Stack.kernel())
    return Stack.kernel()->record(S, Address, Size, Writes, Flags);
  if (Address.isPointer()) {
    const Object &Block = Store.get(S, Address.Target);
    bool Plain = Block.Kind == Space::Unknown ? Block.Status == Life::Live
                                              : Block.Kind == Space::Host && Block.Related == 0;
    if (Plain && !Store.info(Address.Target).HasOwners && !S.Gpu.watches(Address.Target))
      return;
    // Reading through a volatile pointer is how a host waits for a flag.
    if ((Flags & Instruction::Volatile) != 0)
      Queues(Store, S).forget();
  } else if (!Address.isUnset()) {
    return;
  }
  Access Use{event(S, Callee), subject(S, Address, Text)};
  Use.Reads = !Writes;
  Use.Writes = Writes;
  Use.HoldsPointer = (Flags & Instruction::Pointer) != 0;
  Use.Bytes.Number = Size > 0 ? Value::integer(Size).with(Value::Bytes) : Value();
  Use.CountedStride = countedStride(Store, S, Address, Size);
  announce(S, Use);
}

void Notifier::endUse(State &S, ObjectId Id) {
  if (Stack.kernel() || !S.Gpu.holdsHostMemory())
    return;
  Queues(Store, S).noteEnd(Id, Stack.here());
  if (!S.Gpu.shares(Id))
    return;
  Access Use{event(S), subject(S, Value::pointer(Id), "")};
  Use.Writes = Use.Destroys = true;
  Use.Bytes.Number = Use.Target.Block->Size;
  announce(S, Use);
  Queues(Store, S).dropUsesOf(Id);
}

void Notifier::noteCut(Cut::CauseType Cause, llvm::StringRef Name) {
  if (!Stack.kernel() && !Stack.isMuted())
    Seen.noteCut({Cause, Stack.here(), Name});
}

} // namespace memspace::engine
