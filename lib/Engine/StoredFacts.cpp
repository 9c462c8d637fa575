#include "Engine/StoredFacts.h"

namespace memspace::engine {

StoredFacts::Key StoredFacts::keyOf(Value Address) const {
  if (!Address.isPointer())
    return 0;
  return Address.Field != 0 ? Address.Field : GlobalKeys.lookup(Address.Target);
}

bool StoredFacts::isKnown(Key Place) const {
  auto Found = Facts.find(Place);
  return Found != Facts.end() && !Found->second.Conflicting;
}

void StoredFacts::noteStore(const Memory &Store, const State &S, Value Address, Value Stored) {
  Key Place = Trusted || Stored.isUnset() ? 0 : keyOf(Address);
  if (Place == 0)
    return;
  Fact &Known = Facts[Place];
  if (!Stored.isPointer() || Store.info(Stored.Target).Storage != ObjectInfo::Heap) {
    Known.Conflicting = true;
    return;
  }
  const Object &Block = Store.get(S, Stored.Target);
  uint8_t Side = Stored.Flags & Value::DeviceSide;
  if (Store.info(Stored.Target).FromGpuCall)
    GpuPlaces.insert(Place);
  if (Known.Example == 0) {
    Known.Example = Stored.Target;
    Known.Block = llvm::makeIntrusiveRefCnt<Object>(Block);
    Known.PointerFlags = Side;
  }
  Known.Conflicting |= Side != Known.PointerFlags ||
                       !Store.sameKind(Block, Stored.Target, *Known.Block, Known.Example);
}

Value StoredFacts::refine(Memory &Store, Value Address, Value Loaded, bool IsOwnField) {
  Key Place = Loaded.Kind == Value::Integer && Loaded.Symbol != 0 ? keyOf(Address) : 0;
  if (Place != 0 && !Trusted)
    Missed.insert(Place);
  if (Place == 0 || !Trusted || !isKnown(Place))
    return Loaded;
  Fact &Known = Facts[Place];
  // One plain struct often describes both the host's copy and the device's.
  bool Likely = IsOwnField || Address.Field == 0;
  ObjectId &Assumed = Known.Assumed[Likely ? 1 : 0];
  if (Assumed == 0) {
    ObjectInfo Info = Store.info(Known.Example);
    Info.Assumption = Likely ? ObjectInfo::Likely : ObjectInfo::Plausible;
    Assumed = Store.create(std::move(Info), Known.Block->Kind,
                           Value::filler(Store.Numbers.fresh(Origin::Doubtful)));
    // It may have been mapped or registered since it was stored.
    Store.info(Assumed).Initial->Flags =
        Known.Block->Flags | Object::Uncounted | Object::MaybeRegistered;
  }
  return Value::pointer(Assumed).with(Known.PointerFlags | Value::Weak);
}

} // namespace memspace::engine
