// Finds all that a released pointer may hold, on any path and in code that never runs. The engine
// follows what happens in this build; an edit has to be right in the others too.

#ifndef MEMSPACE_CHECKS_POINTERSOURCES_H
#define MEMSPACE_CHECKS_POINTERSOURCES_H

#include "Engine/Domain/State.h"
#include "Finding/Finding.h"
#include <map>
#include <set>

namespace memspace::checks {

/// A variable or a field, or what it points to.
struct PointerCell {
  enum KindType : uint8_t { Local, Global, Field };
  KindType Kind = Local;
  uint32_t Owner = 0;   ///< The routine of a local, or the number of a global.
  uint32_t Index = 0;   ///< Of a local.
  llvm::StringRef Name; ///< Of a field, qualified.
  unsigned Depth = 0;   ///< How often it is dereferenced.

  friend bool operator<(const PointerCell &A, const PointerCell &B) {
    return std::tie(A.Kind, A.Owner, A.Index, A.Name, A.Depth) <
           std::tie(B.Kind, B.Owner, B.Index, B.Name, B.Depth);
  }
};

/// Where a value comes from.
struct Term {
  enum KindType : uint8_t { Unknown, Null, Address, Contents, Result };
  KindType Kind = Unknown;
  PointerCell Of = {};
  const ir::Instruction *Call = nullptr;

  std::optional<PointerCell> pointee() const;
};

/// Visits the instructions of a body in order, each with where its operands come from.
void forEachInstruction(
    const engine::Routine &Function,
    llvm::function_ref<void(ir::BlockId, const ir::Instruction &, llvm::ArrayRef<Term>)> Visit);

/// `ns::Buffer::data` gives `Buffer` and `data`.
std::pair<llvm::StringRef, llvm::StringRef> splitName(llvm::StringRef Qualified);
Carrier carrierOf(const engine::Program &Linked, const PointerCell &Held);

/// A flow-insensitive index of the stores in the user's code. A field is one cell for all objects.
class PointerSources {
public:
  explicit PointerSources(const engine::Program &Linked);

  /// Slices backwards from the argument of a release, which is to release memory of Family alone.
  /// Adds the cells on the way to Cells.
  EditEvidence trace(const engine::Site &Release, llvm::StringRef Family,
                     std::set<PointerCell> &Cells) const;

private:
  class Slice;

  /// An instruction that may set a cell: to Value, or as a call that has its address as Argument.
  struct Write {
    const engine::Routine *In;
    const ir::Instruction *At;
    Term Value = {};
    std::optional<unsigned> Argument = std::nullopt;
  };

  void record(const engine::Routine &In, const ir::Instruction &I, llvm::ArrayRef<Term> Operands);

  const engine::Program &Linked;
  std::map<PointerCell, std::vector<Write>> Writes;
  std::map<const engine::Routine *, std::vector<Write>> Returns;
  /// By where the callee is spelled. A macro may make several calls of one name.
  std::map<std::tuple<const engine::Unit *, uint32_t, uint32_t, uint32_t>, std::vector<Write>>
      SoleArguments;
};

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_POINTERSOURCES_H
