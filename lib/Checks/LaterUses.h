// Finds code that may use or release a block after a wrong release, whether or not it runs in this
// build. The wrong call leaves the block alone, so such code works until the call is corrected.

#ifndef MEMSPACE_CHECKS_LATERUSES_H
#define MEMSPACE_CHECKS_LATERUSES_H

#include "Checks/PointerSources.h"
#include "llvm/ADT/DenseSet.h"

namespace memspace::checks {

/// The liveness, after a release, of each cell to which its pointer may have been copied.
class LaterUses {
public:
  explicit LaterUses(const engine::Program &Linked);

  /// Where the block may be used afterwards, or is put out of sight. Sources are the cells that
  /// its pointer comes from. The copies that outlive the release are added to Carriers.
  std::optional<Location> find(const engine::Site &Release, const std::set<PointerCell> &Sources,
                               std::vector<Carrier> &Carriers) const;

private:
  class Liveness;

  struct Point {
    const engine::Routine *In = nullptr;
    ir::BlockId Block = 0;
    const ir::Instruction *At = nullptr;
  };
  struct Access {
    Point Where;
    bool Overwrites = false;
    bool IsIndexed = false; ///< It may mean another element each time.
  };
  struct Flow {
    std::optional<PointerCell> To; ///< None if it cannot be followed.
    Point Where;
  };
  /// What is known of a register.
  struct Derivation {
    llvm::SmallVector<PointerCell, 1> From; ///< The cells into whose block it may point.
    bool IsIndexed = false;
  };

  void noteAccesses(const Point &Here, llvm::ArrayRef<Term> Operands, bool IsIndexed);
  Derivation noteFlows(const Point &Here, llvm::ArrayRef<Term> Operands,
                       llvm::ArrayRef<Derivation> Given);
  Derivation noteCall(const Point &Here, llvm::ArrayRef<Term> Operands,
                      llvm::ArrayRef<Derivation> Given);
  void addFlows(llvm::ArrayRef<PointerCell> From, const std::optional<PointerCell> &To,
                const Point &Here);
  std::optional<Point> addCopies(std::set<PointerCell> &Holders) const;
  llvm::DenseSet<const engine::Routine *> withCallers(const engine::Routine &Function) const;

  const engine::Program &Linked;
  std::map<PointerCell, std::vector<Access>> Accesses;
  std::map<PointerCell, std::vector<Flow>> Flows;
  std::vector<std::vector<Point>> Callers;           ///< By routine.
  std::vector<std::vector<ir::BlockId>> SideEntries; ///< By routine.
  llvm::DenseMap<const ir::Instruction *, ir::BlockId> BlockOfCall;
};

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_LATERUSES_H
