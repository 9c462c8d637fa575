#include "Flow/Footprint.h"
#include "IR/Limits.h"

namespace memspace::flow {

void Footprint::add(Term Place, uint8_t Uses) {
  if ((Place.Root != Term::Field && Place.Root != Term::Global) || Place.Depth != 0)
    return;
  Place = Place.withoutOffset();
  // Most places never hold GPU memory, and every caller would have to copy them.
  if ((Uses & (Allocates | Copies)) == 0 && Entries.size() >= limits::SummarySize &&
      Entries.count(Place.key()) == 0)
    return;
  Entry &Known = Entries[Place.key()];
  Known.Place = Place;
  Known.Uses |= Uses;
  if ((Uses & Allocates) != 0) {
    Known.Uses |= Known.IsReleasedFirst ? Replaces : 0;
    HasAllocated = true;
  }
  Known.IsReleasedFirst |= (Uses & Releases) != 0 && !HasAllocated;
}

void Footprint::add(const Footprint &Callee) {
  // A helper that regrows a buffer does not show that its caller is meant to run twice.
  HasAllocated |= Callee.HasAllocated;
  for (const auto &[Key, Each] : Callee.Entries)
    add(Each.Place, Each.Uses & ~Replaces);
}

llvm::SmallVector<Term> Footprint::places(uint8_t AnyOf) const {
  llvm::SmallVector<Term> Found;
  for (const auto &[Key, Each] : Entries)
    if ((Each.Uses & AnyOf) != 0)
      Found.push_back(Each.Place);
  return Found;
}

} // namespace memspace::flow
