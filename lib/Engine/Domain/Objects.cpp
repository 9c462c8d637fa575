// Making, finding and losing track of objects.

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

void Memory::checkpoint() {
  KeptInfos = Infos.size();
  Numbers.checkpoint();
}

void Memory::rollBack() {
  Infos.resize(KeptInfos);
  Numbers.rollBack();
  ForeignObjects.shrink_and_clear();
  VariableNumbers.shrink_and_clear();
  StepSymbols.clear();
}

uint32_t Memory::variableAt(Value Address) {
  return VariableNumbers.try_emplace({Address.Target, Address.Constant}, VariableNumbers.size() + 1)
      .first->second;
}

SymbolId Memory::stepSymbol(Origin From, unsigned Key) const {
  Key = Key * 4 + static_cast<unsigned>(From);
  for (auto [Known, Id] : StepSymbols)
    if (Known == Key)
      return Id;
  return StepSymbols.emplace_back(Key, Numbers.fresh(From)).second;
}

ObjectId Memory::create(ObjectInfo Info, Space Kind, Value Background, Value Size) {
  Info.Birth = Info.Storage == ObjectInfo::Foreign ? Numbers[Info.Address].Birth : Numbers.tick();
  Info.Initial = llvm::makeIntrusiveRefCnt<Object>();
  Info.Initial->Kind = Kind;
  Info.Initial->Size = Size;
  Info.Initial->Background = Background;
  // A state that lacks a block of the heap has not allocated it, or has given up on it.
  if (Info.Storage == ObjectInfo::Heap)
    Info.Initial->Status = Life::Uncertain;
  Infos.push_back(std::move(Info));
  return Infos.size() - 1;
}

template <class StateType>
static auto position(StateType &S, ObjectId Id) {
  return llvm::partition_point(S.Objects, [Id](const auto &Entry) { return Entry.first < Id; });
}

const Object *Memory::find(const State &S, ObjectId Id) const {
  auto Found = position(S, Id);
  return Found != S.Objects.end() && Found->first == Id ? Found->second.get() : nullptr;
}

const Object &Memory::get(const State &S, ObjectId Id) const {
  const Object *Found = find(S, Id);
  return Found ? *Found : *untouched(S, Id);
}

Object &Memory::edit(State &S, ObjectId Id) const {
  assert(Id != 0 && Id < Infos.size() && "no such object");
  auto Found = position(S, Id);
  if (Found == S.Objects.end() || Found->first != Id)
    Found = S.Objects.insert(Found, {Id, untouched(S, Id)});
  if (Found->second.useCount() > 1)
    Found->second = llvm::makeIntrusiveRefCnt<Object>(*Found->second);
  return *Found->second;
}

void Memory::replace(State &S, ObjectId Id, ObjectRef With) const {
  auto Found = position(S, Id);
  if (Found == S.Objects.end() || Found->first != Id)
    S.Objects.insert(Found, {Id, std::move(With)});
  else
    Found->second = std::move(With);
}

void Memory::erase(State &S, ObjectId Id) {
  auto Found = position(S, Id);
  if (Found == S.Objects.end() || Found->first != Id)
    return;
  ObjectRef Erased = std::move(Found->second);
  S.Objects.erase(Found);
  Erased->forEachPointer([&](Value Held) { drop(S, Held, false); });
}

Value Memory::asPointer(Value Address) {
  if (Address.Kind != Value::Integer || Address.Scale != 1 || Address.Target != 0)
    return Address;
  auto [Entry, Added] = ForeignObjects.try_emplace(Address.Symbol);
  if (Added) {
    ObjectInfo Info;
    Info.Storage = ObjectInfo::Foreign;
    Info.Address = Address.Symbol;
    Entry->second = create(std::move(Info), Space::Unknown, Value::filler(Address.Symbol));
  }
  return Value::pointer(Entry->second).withOffset(Value::integer(Address.Constant));
}

Value Memory::asNumber(Value Pointer) {
  if (!isForeign(Pointer))
    return Pointer;
  return Numbers.add(Value::symbol(info(Pointer.Target).Address), Pointer.offset());
}

bool Memory::sameKind(const Object &A, ObjectId IdA, const Object &B, ObjectId IdB) const {
  constexpr uint32_t Visible = Object::Registered | Object::Mapped | Object::WriteCombined;
  return A.Kind == B.Kind && (A.Flags & Visible) == (B.Flags & Visible) &&
         info(IdA).Storage == info(IdB).Storage && info(IdA).Family == info(IdB).Family;
}

void Memory::drop(State &S, Value Old, bool Overwritten) const {
  if (Old.isPointer() && Old.has(Value::Owning) && info(Old.Target).HasOwners &&
      get(S, Old.Target).Status == Life::Live) {
    edit(S, Old.Target).Changed = Here();
    edit(S, Old.Target).ReleasedAt = Numbers.now();
  }
  if (!Old.isExactPointer() || info(Old.Target).Storage != ObjectInfo::Heap)
    return;
  const Object &Held = get(S, Old.Target);
  if (Held.Status != Life::Live || Held.has(Object::Escaped) ||
      (!info(Old.Target).FromGpuCall && !Held.holdsPointers()))
    return;
  Loss Suspect{Old.Target, Here(), Overwritten};
  for (Loss &Earlier : S.Suspects)
    if (Earlier.Memory == Old.Target) {
      Earlier = Suspect;
      return;
    }
  S.Suspects.push_back(Suspect);
}

void Memory::escape(State &S, Value Pointer, uint32_t Flags) const {
  if (!Pointer.isPointer())
    return;
  llvm::SmallVector<ObjectId> Work{Pointer.Target};
  llvm::SmallDenseMap<ObjectId, bool, 8> Seen;
  while (!Work.empty()) {
    ObjectId Id = Work.pop_back_val();
    ObjectInfo::StorageType Storage = info(Id).Storage;
    if (Storage == ObjectInfo::Literal || !Seen.try_emplace(Id).second)
      continue;
    const Object &Reached = get(S, Id);
    Steps += 1 + Reached.Cells.size() / 16;
    Reached.forEachPointer([&](Value Held) { Work.push_back(Held.Target); });
    // Only the heap is counted, and only host memory can be registered.
    bool Matters = Storage == ObjectInfo::Heap ||
                   ((Flags & Object::Exposed) != 0 && Reached.Kind == Space::Host);
    if (Matters && (Reached.Flags & Flags) != Flags)
      edit(S, Id).Flags |= Flags;
  }
}

void Memory::markAliased(State &S, Value Pointer) const {
  escape(S, Pointer);
  if (!Pointer.isPointer() || info(Pointer.Target).IsConstant)
    return;
  if (const Object &Block = get(S, Pointer.Target);
      Block.Kind == Space::Host && !Block.has(Object::MayAlias))
    edit(S, Pointer.Target).Flags |= Object::MayAlias;
}

void Memory::escapeContents(State &S, ObjectId Id, uint32_t Flags) const {
  for (Value Pointer : get(S, Id).pointers())
    escape(S, Pointer, Flags);
}

} // namespace memspace::engine
