// The store: objects, and the values at their byte offsets.

#ifndef MEMSPACE_ENGINE_DOMAIN_MEMORY_H
#define MEMSPACE_ENGINE_DOMAIN_MEMORY_H

#include "Engine/Domain/State.h"
#include "IR/Limits.h"

namespace memspace::engine {

/// The length of a range that runs to the end of its object.
constexpr int64_t ToTheEnd = int64_t{1} << 60;

class Memory {
public:
  Memory() : Infos(1) {}

  /// Naming a number changes no path, so even those who only read the store may do it.
  mutable Symbols Numbers;
  /// The work done since the start of this entry, in units of about one instruction on one path.
  mutable uint64_t Steps = 0;
  /// Where the engine is, for remembering where a reference was dropped.
  llvm::function_ref<const Site *()> Here;

  /// Keeps the objects and symbols that exist now through each `rollBack`.
  void checkpoint();
  /// Drops all the others. No state may be left.
  void rollBack();

  /// Starts an instruction. All states that run it get the same new symbol for the same key, so
  /// that they do not come to differ without cause.
  void nextStep() { StepSymbols.clear(); }
  SymbolId stepSymbol(Origin From, unsigned Key = 0) const;
  Value unknownNumber(Origin From, unsigned Key = 0) const {
    return Value::symbol(stepSymbol(From, Key));
  }

  // Objects.cpp
  ObjectId create(ObjectInfo Info, Space Kind, Value Background, Value Size = {});
  const ObjectInfo &info(ObjectId Id) const { return Infos[Id]; }
  ObjectInfo &editInfo(ObjectId Id) { return Infos[Id]; }
  const Object &get(const State &S, ObjectId Id) const;
  const Object *find(const State &S, ObjectId Id) const;
  /// What an object is in a state that does not list it.
  const ObjectRef &untouched(const State &S, ObjectId Id) const {
    return info(Id).isWithin(S.Forgotten) ? info(Id).Forgotten : info(Id).Initial;
  }
  Object &edit(State &S, ObjectId Id) const;
  void replace(State &S, ObjectId Id, ObjectRef With) const;
  void erase(State &S, ObjectId Id);
  /// Turns an unknown number that is used as an address into a pointer to a foreign object.
  Value asPointer(Value Address);
  /// The reverse.
  Value asNumber(Value Pointer);
  bool isForeign(Value Pointer) const {
    return Pointer.isPointer() && info(Pointer.Target).Storage == ObjectInfo::Foreign;
  }
  /// Whether the checks of space cannot tell the two objects apart.
  bool sameKind(const Object &A, ObjectId IdA, const Object &B, ObjectId IdB) const;
  /// Notes that a reference has gone, which may have been the last.
  void drop(State &S, Value Old, bool Overwritten) const;
  /// Gives up counting the references to an object and to all that it points to.
  void escape(State &S, Value Pointer, uint32_t Flags = Object::Escaped) const;
  /// A pointer that could be this one, among others, is about to be used in its place.
  void markAliased(State &S, Value Pointer) const;
  void escapeContents(State &S, ObjectId Id, uint32_t Flags = Object::Escaped) const;

  /// A number for the variable at an address, by which its unset value is recognised.
  uint32_t variableAt(Value Address);
  /// The same, but zero if no unset value has been read from there.
  uint32_t knownVariableAt(Value Address) const {
    return VariableNumbers.lookup({Address.Target, Address.Constant});
  }

  // Cells.cpp
  Value load(State &S, Value Address, int64_t Size);
  /// The same for a known offset, with no side effect.
  Value peek(const Object &From, ObjectId Id, int64_t Offset, int64_t Size) const;
  /// The pointers at known offsets in a record that lies at Address, if that is a pointer.
  llvm::SmallVector<Value> pointersAt(const State &S, Value Address, int64_t Size) const;
  void store(State &S, Value Address, int64_t Size, Value Content);
  /// Content is zero, undefined or a filler. Size is unknown if it is not positive.
  void fill(State &S, Value Address, int64_t Size, Value Content);
  void copy(State &S, Value To, Value From, int64_t Size, bool PointersOnly = false);
  /// Makes the bytes unknown. With KeepPointers, pointers stay as they are.
  void forget(State &S, Value Address, int64_t Size, Origin From, bool KeepPointers = false);
  /// Makes the object unknown, but for the kinds of memory that its pointers point to.
  void weaken(State &S, ObjectId Id, uint32_t Flags = Object::Escaped | Object::Exposed);

private:
  Value loadLoose(State &S, Value Address, int64_t Size);
  void storeLoose(State &S, Value Address, int64_t Size, Value Content);
  void weakenAliases(State &S);
  void clearRange(State &S, ObjectId Id, int64_t Offset, int64_t Size, bool Certain);

  std::deque<ObjectInfo> Infos;
  size_t KeptInfos = 1;
  llvm::DenseMap<std::pair<ObjectId, int64_t>, uint32_t> VariableNumbers;
  llvm::DenseMap<SymbolId, ObjectId> ForeignObjects;
  mutable llvm::SmallVector<std::pair<unsigned, SymbolId>, 4> StepSymbols;
};

/// The part of a filler that lies Shift bytes further on in another object.
inline Value shiftedFiller(Value Filler, ObjectId Source, int64_t Shift) {
  if (Filler.Kind == Value::Unknown) {
    Filler.Target = Filler.Target != 0 ? Filler.Target : Source;
    Filler.Constant -= Shift;
  }
  return Filler;
}

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_DOMAIN_MEMORY_H
