// What kind of memory a field or a global holds, when all stores to it agree. This lets functions
// that are run with unknown inputs know something about those inputs.

#ifndef MEMSPACE_ENGINE_STOREDFACTS_H
#define MEMSPACE_ENGINE_STOREDFACTS_H

#include "Engine/Memory.h"
#include "llvm/ADT/DenseSet.h"

namespace memspace::engine {

class StoredFacts {
public:
  /// A field's number, or beyond those a global's.
  using Key = uint32_t;

  /// While this is off, stores are gathered. Once it is on, loads may use what was gathered.
  bool Trusted = false;
  /// The fields and globals from which an unknown pointer has been loaded.
  llvm::DenseSet<Key> Missed;

  static Key keyOfGlobal(uint32_t Index) { return Index + UINT16_MAX + 1; }
  void nameGlobal(ObjectId Object, uint32_t Index) { GlobalKeys[Object] = keyOfGlobal(Index); }
  void noteStore(const Memory &Store, const State &S, Value Address, Value Stored);
  /// Replaces a pointer that was loaded as unknown with one of the kind that is stored there.
  Value refine(Memory &Store, Value Address, Value Loaded, bool IsOwnField);
  bool isKnown(Key Place) const;
  const llvm::DenseSet<Key> &placesOfGpuMemory() const { return GpuPlaces; }

private:
  struct Fact {
    bool Conflicting = false;
    ObjectId Example = 0;
    ObjectRef Block;
    uint8_t PointerFlags = 0;
    ObjectId Assumed[2] = {}; ///< For other objects' fields, and for a method's own.
  };
  Key keyOf(Value Address) const;

  llvm::DenseSet<Key> GpuPlaces;
  llvm::DenseMap<Key, Fact> Facts;
  llvm::DenseMap<ObjectId, Key> GlobalKeys;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_STOREDFACTS_H
