// Which code some path has come to.

#ifndef MEMSPACE_ENGINE_VISITS_H
#define MEMSPACE_ENGINE_VISITS_H

#include "Link/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include <unordered_map>

namespace memspace::engine {

using link::Routine;
class EntryArchive;

class Visits {
public:
  /// The blocks of the function, for the caller to mark. The reference stays valid.
  llvm::BitVector &enter(const Routine &Function, bool OnHost) {
    Record &Seen = Functions[Function.Index];
    Seen.RanOnHost |= OnHost && CountsCalls;
    Seen.Blocks.resize(Function.Code->Blocks.size());
    return Seen.Blocks;
  }
  /// An instruction with an inferred fact has yielded a pointer.
  void confirm(const ir::Instruction &I) { Confirmed.insert(&I); }
  /// The functions that are entered from now on do not count as run, though their blocks do.
  void stopCountingCalls() { CountsCalls = false; }
  void add(const Visits &More) {
    for (const auto &[Index, Other] : More.Functions) {
      Record &Seen = Functions[Index];
      Seen.RanOnHost |= Other.RanOnHost;
      Seen.Blocks |= Other.Blocks;
    }
    Confirmed.insert(More.Confirmed.begin(), More.Confirmed.end());
  }

  bool hasRun(const Routine &Function) const { return find(Function).RanOnHost; }
  bool hasRun(const Routine &Function, ir::BlockId Block) const {
    const llvm::BitVector &Blocks = find(Function).Blocks;
    return Block < Blocks.size() && Blocks.test(Block);
  }
  bool isConfirmed(const ir::Instruction &I) const { return Confirmed.contains(&I); }
  /// The indices of those that were entered, in no order.
  auto functions() const { return llvm::make_first_range(Functions); }

private:
  friend void transfer(EntryArchive &Bytes, Visits &Value);
  struct Record {
    bool RanOnHost = false;
    llvm::BitVector Blocks;
  };
  const Record &find(const Routine &Function) const {
    static const Record Nothing;
    const auto Found = Functions.find(Function.Index);
    return Found == Functions.end() ? Nothing : Found->second;
  }

  std::unordered_map<uint32_t, Record> Functions;
  llvm::DenseSet<const ir::Instruction *> Confirmed;
  bool CountsCalls = true;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_VISITS_H
