// Works out which units are linked together, as far as their symbols and places tell.

#ifndef MEMSPACE_AUDIT_PROGRAMS_H
#define MEMSPACE_AUDIT_PROGRAMS_H

#include "IR/Module.h"
#include "Workspace/Unit.h"

namespace memspace::project {

/// What a linker would see of a unit. Symbols are known by their hashes.
struct Symbols {
  struct Need {
    uint64_t Symbol = 0;
    std::string DeclaredIn; ///< Relative to the unit's folder.
  };
  bool HasMain = false;
  std::vector<uint64_t> Unique;    ///< Functions that a program may define once.
  std::vector<uint64_t> Shareable; ///< Variables, and functions that several units may define.
  std::vector<Need> Needs;

  template <typename Archive>
  friend void transfer(Archive &Bytes, Need &Value) {
    Bytes(Value.Symbol, Value.DeclaredIn);
  }
  template <typename Archive>
  friend void transfer(Archive &Bytes, Symbols &Value) {
    auto &[HasMain, Unique, Shareable, Needs] = Value;
    Bytes(HasMain, Unique, Shareable, Needs);
  }
};

/// The module's files are relative to the unit's folder.
Symbols symbolsOf(const ir::Module &Module);

struct Linkable {
  const Unit *Source = nullptr;
  const Symbols *Links = nullptr; ///< Null for a unit that has no IR.
};

/// Sorted indices into the list of units.
using Program = std::vector<size_t>;

/// Each unit with IR is in at least one program, and a library's units are in each that uses them.
/// Where it is unclear which of two definitions is meant, neither is linked: the call is then
/// unknown, and what is unknown is silent.
std::vector<Program> groupIntoPrograms(llvm::ArrayRef<Linkable> Units);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_PROGRAMS_H
