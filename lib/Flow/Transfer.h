// Summarises one function. Its variables are flow-insensitive, so its blocks are gone through until
// none of them gains a term.

#ifndef MEMSPACE_FLOW_TRANSFER_H
#define MEMSPACE_FLOW_TRANSFER_H

#include "Flow/Summary.h"
#include "llvm/ADT/BitVector.h"

namespace memspace::flow {

class Transfer {
public:
  /// With no constants, it also adds the function's queries and constraints to All.
  Transfer(const link::Routine &Function, const Constants &Arguments, Summaries &All);
  Summary run() &&;

private:
  struct Value {
    Terms Pointer;
    std::optional<int64_t> Number = std::nullopt;
    bool IsScalar = false, IsOwn = false; ///< As for a query, of what this is the address of.
    bool IsThis = false;
    bool IsInVariable = false; ///< It addresses a member of an object on the stack.
    std::optional<ir::BlockId> MovedIn = std::nullopt;
  };

  // Transfer.cpp: the passes, and the instructions other than calls.
  void forgetChangedArguments();
  void keep(Constraint Each);
  bool handsOutSeveralKinds() const;
  void runBlocks();
  Term resultAddress() const;
  Value read(ir::Operand Source) const;
  Terms load(const Terms &Address);
  static Term exported(Term Pointer);
  void store(const Terms &Address, const Terms &Stored);
  void set(const Terms &Address, const Terms &Stored, bool IsInVariable);
  void touch(const Terms &Pointer, Footprint::Use How);
  void transfer(const Terms &To, const Terms &From);
  void use(Constraint::KindType Kind, const Terms &Pointer, llvm::StringRef Family = {});
  void escape(const Terms &Pointer);
  static Value displaced(const Terms &Base, bool HasOffset = true);
  void ask(const ir::Instruction &I, const Terms &Pointer, const Value &Address);
  void noteObject(llvm::StringRef Class, Term Pointer);
  void copy(const ir::Instruction &I);
  void reportCopies();
  void noteHostAccess(const Terms &Address);
  Value member(const ir::Instruction &I);
  Value loadValue(const ir::Instruction &I);
  Value compute(const ir::Instruction &I);
  Value execute(const ir::Instruction &I);

  // Calls.cpp
  static bool gathersArguments(const link::Routine &Method);
  Value argument(const ir::Instruction &Call, int64_t Index) const;
  Terms call(const ir::Instruction &I);
  void forgetOutputs(const ir::Instruction &I, llvm::function_ref<bool(int64_t)> IsKnown);
  Terms callUnknown(const ir::Instruction &I);
  Terms callIntrinsic(const ir::Instruction &I, const link::Routine &Callee, ir::Intrinsic Which);
  Term allocate(const ir::Instruction &I, const link::Routine &Callee, const model::Effect &E);
  Terms wordAfter(const ir::Instruction &I, const link::Routine &Callee, const model::Effect &E);
  void noteGpuRelease(const ir::Instruction &Call, const Terms &Pointer);
  bool crossesSides(const ir::Instruction &Call, const model::Effect &Copy) const;
  Terms callModel(const ir::Instruction &I, const link::Routine &Callee,
                  const model::CallModel &Model);
  Terms substitute(Term Theirs, const ir::Instruction &Call, const link::Routine &Callee,
                   bool IsHandedOut);
  Terms callVisible(const ir::Instruction &I, const link::Routine &Callee);

  const link::Routine &Function;
  const ir::Function &Code;
  Summaries &All;
  Graph &Flows;
  const bool IsGeneral;
  Constants Arguments;
  std::vector<Terms> Locals;
  llvm::BitVector WasRead; ///< For each local, in this pass.
  bool IsStale = false;    ///< Something has grown after this pass had used it.
  llvm::DenseSet<ir::BlockId> IsJumpedBackTo;
  std::vector<Value> Registers;
  ir::BlockId Current = 0;
  std::vector<Constraint> Made;
  std::vector<Query> Queries;
  std::vector<MemberRelease> MemberReleases;
  std::vector<std::pair<uint32_t, const ir::Instruction *>> Copied; ///< Fields, implicitly.
  Summary Result;
};

} // namespace memspace::flow

#endif // MEMSPACE_FLOW_TRANSFER_H
