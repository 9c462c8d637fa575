#include "Engine/Gpu/KernelTrace.h"
#include "Engine/Domain/Stride.h"

namespace memspace::engine {

void KernelTrace::record(const State &S, Value Address, int64_t Size, bool Writes, uint8_t Flags) {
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

} // namespace memspace::engine
