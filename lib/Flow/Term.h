// How the inference names a pointer: a root, and how often it is loaded from.

#ifndef MEMSPACE_FLOW_TERM_H
#define MEMSPACE_FLOW_TERM_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>

namespace memspace::flow {

/// With the root `Plan::table`, depth 0 is `&plan->table`, depth 1 is `plan->table` and depth 2 is
/// `plan->table[i]`, for every plan and every i.
struct Term {
  enum RootType : uint8_t {
    Local,     ///< The address of a variable of the function at hand.
    Parameter, ///< What the function at hand is given.
    Global,    ///< The address of a variable of the program.
    Field,     ///< The address of a member, in any object of its class.
    Block,     ///< What an allocation returns.
    Outside,   ///< From a caller that is out of sight, who may well pass the same kind of memory.
    Unseen,    ///< From a function that is out of sight, which may be another allocator.
  };
  RootType Root = Unseen;
  uint8_t Depth = 0;
  bool HasOffset = false; ///< It may point into the middle.
  uint32_t Id = 0;

  bool isUnknown() const { return Root >= Outside; }
  Term withOffset(bool Offset = true) const {
    return {Root, Depth, !isUnknown() && (HasOffset || Offset), Id};
  }
  Term withoutOffset() const { return {Root, Depth, false, Id}; }
  uint64_t key() const {
    return uint64_t{Id} << 16 | uint64_t{Root} << 8 | uint64_t{Depth} << 1 | (HasOffset ? 1 : 0);
  }
  static unsigned depthOfKey(uint64_t Key) { return Key >> 1 & 0x7F; }
  friend bool operator==(Term A, Term B) { return A.key() == B.key(); }
  friend bool operator<(Term A, Term B) { return A.key() < B.key(); }
};

/// The term for what a load through this one gives.
Term loadedFrom(Term Address);

/// A sorted set that stays small. Once it is full, whatever else is added counts as Unseen.
class Terms {
public:
  Terms() = default;
  Terms(Term Only) : Elements{Only} {} // NOLINT(google-explicit-constructor)

  /// Each returns whether the set has grown.
  bool add(Term Added);
  bool add(const Terms &Added);

  bool empty() const { return Elements.empty(); }
  size_t size() const { return Elements.size(); }
  const Term *begin() const { return Elements.begin(); }
  const Term *end() const { return Elements.end(); }
  bool has(Term::RootType Root) const {
    return llvm::any_of(Elements, [&](Term Each) { return Each.Root == Root; });
  }

private:
  llvm::SmallVector<Term, 2> Elements;
};

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_TERM_H
