#include "Flow/Term.h"
#include "IR/Limits.h"

namespace memspace::flow {

Term loadedFrom(Term Address) {
  if (Address.isUnknown())
    return {Address.Root};
  if (Address.Depth == limits::AccessPathDepth)
    return {Term::Unseen};
  return {Address.Root, static_cast<uint8_t>(Address.Depth + 1), false, Address.Id};
}

bool Terms::add(Term Added) {
  if (llvm::binary_search(Elements, Added))
    return false;
  if (Elements.size() >= limits::TermsInSet && !Added.isUnknown())
    return add(Term{Term::Unseen});
  Elements.insert(llvm::lower_bound(Elements, Added), Added);
  return true;
}

bool Terms::add(const Terms &Added) {
  bool Grew = false;
  if (&Added != this)
    for (const Term Each : Added)
      Grew |= add(Each);
  return Grew;
}

} // namespace memspace::flow
