#include "Engine/Gpu/KernelTrace.h"
#include "Engine/Domain/Stride.h"
#include "Model/Names.h"

namespace memspace::engine {

/// The launch is the smallest that has the thread. A larger one is taken to do all that it does.
Value KernelTrace::coordinate(ir::Geometry Which) const {
  if (!Thread)
    return {};
  const int64_t Values[] = {*Thread, 0, *Thread + 1, 1};
  return Value::integer(Values[static_cast<unsigned>(Which) % std::size(Values)]);
}

/// Whether the thread comes to this address whatever the data, as long as sizes are large enough.
bool KernelTrace::isCertain(const State &S, Value Address) const {
  return Thread && Store.Numbers[Address.Symbol].Birth < Start &&
         llvm::none_of(
             S.Known,
             [&](const Constraint &Choice) {
               return Choice.IsDecision && (Store.Numbers[Choice.Subject].Birth > Start ||
                                            Choice.Possible.high() < Choice.BeforeDecision.high());
             });
}

void KernelTrace::addToFootprint(State &S, Value Address, int64_t Size, bool Writes,
                                 bool IsAtomic) {
  MemoryUse Use{Address.Target, Value::integer(0), {},    MemoryUse::Somewhere,
                Writes,         IsAtomic,          false, {}};
  if (Size != 0 && isCertain(S, Address)) {
    Use.Extent = MemoryUse::Range;
    Use.Offset = Address.offset();
    Use.Bytes = Value::integer(Size);
  }
  if (Into->Uses.size() < limits::FootprintUses &&
      llvm::none_of(Into->Uses, [&](const MemoryUse &Each) {
        return Each == Use && Each.IsAtomic == IsAtomic;
      }))
    Into->Uses.push_back(Use);
}

static bool isFromOutside(const Memory &Store, Value Address, Time Start) {
  return Address.isExactPointer() && Store.info(Address.Target).Birth < Start &&
         Store.info(Address.Target).Storage != ObjectInfo::Literal;
}

void KernelTrace::noteCall(State &S, const Invocation &Call, const ir::Instruction &At) {
  if (!Call.Callee || !Call.Callee->Model)
    return;
  if (!Into) {
    if (!At.has(ir::Instruction::Discarded) && model::hasRole("system-atomic", Call.Callee->Name))
      record(S, Call.argument(S, 0), 0, false, ir::Instruction::Volatile);
    return;
  }
  for (const model::Effect &E : Call.Callee->Model->Effects)
    if (const Value Address = Call.argument(S, E.Pointer.Number);
        E.Action == model::Verb::Atomic && isFromOutside(Store, Address, Start)) {
      addToFootprint(S, Address, 1, true, true);
      Into->MaySignal |= !At.has(ir::Instruction::Discarded);
      LastAtomic = Address;
    }
}

void KernelTrace::record(State &S, Value Address, int64_t Size, bool Writes, uint8_t Flags) {
  if (Into) {
    if (!isFromOutside(Store, Address, Start))
      return;
    if ((Flags & ir::Instruction::Volatile) != 0)
      (Store.info(Address.Target).IsDeviceVariable ? Into->MaySignal : Into->Polls) = true;
    // A call may only read what it could write.
    else if (Size != 0 || (!Writes && Address != LastAtomic))
      addToFootprint(S, Address, Size, Writes, false);
    // Other work changes the contents, so nothing that follows from them is certain.
    return Store.forget(S, Value::pointer(Address.Target), 0, Origin::Doubtful);
  }
  if (Address.isPointer()) {
    const ObjectInfo &Info = Store.info(Address.Target);
    bool OwnVariable = Info.Storage != ObjectInfo::Heap && Address.has(Value::DeviceSide) &&
                       Store.get(S, Address.Target).Kind != Space::Managed &&
                       !Store.get(S, Address.Target).Changed &&
                       !Store.get(S, Address.Target).has(Object::SetOnHostOnly);
    if (Info.Birth > Start || (Info.Storage == ObjectInfo::Foreign && !Info.Inferred) ||
        OwnVariable)
      return;
  } else if (!Address.isUnset() || Address.Target == 0) {
    return;
  }
  // Once the kernel has waited for a signal, what it reads is what the host has handed over.
  const auto IsSignal = [&](const KernelUse &Earlier) {
    return (Earlier.Flags & ir::Instruction::Volatile) != 0 && !Earlier.Writes &&
           Earlier.Pointer.isPointer() &&
           Store.get(S, Earlier.Pointer.Target).Kind != Space::Device;
  };
  if (!Writes && llvm::any_of(Uses, IsSignal))
    Flags |= ir::Instruction::Volatile;
  KernelUse Use{Address, Size, Writes, Flags, countedStride(Store, S, Address, Size)};
  if (Address.Symbol != 0) {
    Use.Pointer.Symbol = 0;
    Use.Pointer.Scale = 0;
    Use.Size = 0;
  }
  auto IsSame = [&](const KernelUse &Other) {
    return Other.Pointer == Use.Pointer && Other.Pointer.Target == Use.Pointer.Target &&
           std::tie(Other.Size, Other.Writes, Other.Flags, Other.CountedStride) ==
               std::tie(Use.Size, Use.Writes, Use.Flags, Use.CountedStride);
  };
  if (Uses.size() < limits::KernelUses && llvm::none_of(Uses, IsSame))
    Uses.push_back(Use);
}

/// What a kernel stores is forgotten when it ends, so any class but this kernel's is the host's.
void KernelTrace::noteDispatch(Value Object) {
  const auto IsOfObject = [&](const KernelUse &Use) {
    return Use.Pointer.isPointer() && Use.Pointer.Target == Object.Target;
  };
  if (!Object.isPointer() || Store.info(Object.Target).IsDeviceVariable ||
      llvm::any_of(Uses, [&](const KernelUse &Use) { return IsOfObject(Use) && Use.Writes; }))
    return;
  for (KernelUse &Use : Uses)
    Use.UsesHostVtable |= IsOfObject(Use);
}

} // namespace memspace::engine
