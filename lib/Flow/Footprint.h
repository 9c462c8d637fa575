// What a function, with all that it calls, does with each member and global.

#ifndef MEMSPACE_FLOW_FOOTPRINT_H
#define MEMSPACE_FLOW_FOOTPRINT_H

#include "Flow/Term.h"
#include "llvm/ADT/MapVector.h"

namespace memspace::flow {

/// A place is a field or a global, as a term of depth zero. What is done under any condition, or to
/// any object of the class, counts.
class Footprint {
public:
  enum Use : uint8_t {
    Allocates = 1, ///< GPU memory goes into it.
    Releases = 2,
    Copies = 4,    ///< A GPU call copies to or from its memory, or fills that.
    Clears = 8,    ///< Null goes into it.
    Sets = 16,     ///< Anything else does.
    Replaces = 32, ///< It is released before anything is allocated, and is then allocated.
  };

  /// The calls come in the order of the code. Terms that are no place are passed over.
  void add(Term Place, uint8_t Uses);
  void add(const Footprint &Callee);

  bool has(Term Place, uint8_t AnyOf) const {
    return (Entries.lookup(Place.key()).Uses & AnyOf) != 0;
  }
  llvm::SmallVector<Term> places(uint8_t AnyOf) const;

private:
  struct Entry {
    Term Place;
    uint8_t Uses = 0;
    bool IsReleasedFirst = false;
  };
  llvm::MapVector<uint64_t, Entry> Entries;
  bool HasAllocated = false;
};

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_FOOTPRINT_H
