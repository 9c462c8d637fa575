// Runs a program's functions on all paths in step. The methods are grouped by their files.

#ifndef MEMSPACE_ENGINE_EXEC_INTERPRETER_H
#define MEMSPACE_ENGINE_EXEC_INTERPRETER_H

#include "Engine/CoverageLog.h"
#include "Engine/Domain/Merge.h"
#include "Engine/Events.h"
#include "Engine/Exec/Probe.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Allocator.h"

namespace memspace::engine {

/// One use of memory by a kernel.
struct KernelUse {
  Value Pointer;
  int64_t Size = 0;
  bool Writes = false;
  uint8_t Flags = 0; ///< Those of the load or store.
  int64_t CountedStride = 0;
};

/// What a kernel did when it was run.
struct KernelTrace {
  Time Start = 0;
  uint64_t Deadline = 0; ///< In steps.
  std::vector<KernelUse> Uses;
  bool MetUnreadCode = false;
};

class Interpreter {
public:
  Interpreter(Program &Linked, Observer &Watcher, const flow::Inference &Inferred);
  Interpreter(const Interpreter &) = delete;
  Interpreter &operator=(const Interpreter &) = delete;

  Program &Linked;
  Observer &Watcher;
  const flow::Inference &Inferred;
  Memory Store;
  Provenance Sources{Store};
  CoverageLog Seen{Linked, Store, Sources};
  Probe *Watchpoint = nullptr;
  /// For each routine, whether it has been run.
  std::vector<bool> Reached;
  /// The instructions with an inferred fact that have yielded a pointer on some path.
  llvm::DenseSet<const ir::Instruction *> Confirmed;
  /// For each routine, the blocks that some path has come to.
  std::vector<llvm::BitVector> Covered;
  /// If set, only events in the blocks that are missing from it count, and in what those call.
  const std::vector<llvm::BitVector> *CoveredEarlier = nullptr;

  // Globals.cpp
  /// One path, before the program starts or at some unknown time during it.
  States start(bool AtProgramStart);
  void forgetGlobals(State &S, Reach Extent);

  // Calls.cpp
  /// Calls a function from outside the program. Missing arguments are unknown.
  void enter(const Routine &Function, States &Paths, llvm::ArrayRef<Value> Arguments = {});
  /// Runs a function from one of its blocks, with all its variables unknown, until it comes to a
  /// block that is in CoveredEarlier.
  void resume(const Routine &Function, ir::BlockId First, States &Paths);
  /// Calls a function from inside an API call, as a thread or a callback.
  void callBack(States &Paths, llvm::function_ref<Value(State &)> Function,
                llvm::function_ref<Value(State &)> LastArgument);
  void spawn(States &Paths, llvm::function_ref<Value(State &)> Function,
             llvm::function_ref<Value(State &)> Argument);
  void beginThread(State &S);
  void setBudget(uint64_t ForEachEntry) { MaxSteps = std::min(ForEachEntry, UINT64_MAX / 4); }
  bool isExhausted() const { return Steps > MaxSteps; }
  uint64_t totalSteps() const { return EarlierSteps + Steps; }

  // UnknownCalls.cpp
  /// What code that is out of sight may do to a thread and its queued work.
  void forgetRuntime(State &S);
  /// Memory of unknown origin may be allocated again at the same address, as a graph's is.
  void forgetForeignReleases(State &S);

  // Instructions.cpp
  const Site *here();
  Event event(const State &S, llvm::StringRef Callee = {});
  Subject subject(State &S, Value Pointer, llvm::StringRef Text, unsigned Position = 0);
  /// Tells the observer about a use of memory, with what it needs to know of queued work.
  void announce(State &S, Access Use);
  void hostAccess(State &S, Value Address, int64_t Size, bool Writes, llvm::StringRef Text,
                  uint8_t Flags, llvm::StringRef Callee = {});
  /// Ends a round of events.
  void settle(States &Paths);
  void storePointer(State &S, Value Address, Value Pointer);
  /// A number for the variable at an address, by which its unset value is recognised.
  uint32_t variableAt(Value Address);
  /// The same, but zero if no unset value has been read from there.
  uint32_t knownVariableAt(Value Address) const {
    return VariableNumbers.lookup({Address.Target, Address.Constant});
  }

  // Kernels.cpp
  struct KernelArgument {
    Value Content; ///< For an aggregate, its address.
    bool IsAggregate = false, IsReadOnly = false;
    int64_t Size = 0;
    llvm::StringRef Text;
  };
  void launch(State &S, Value Kernel, llvm::ArrayRef<KernelArgument> Arguments, Value Stream);

  // Leaks.cpp
  void findLeaks(State &S);
  /// The program goes on, so what was lost on this path alone is a leak after all.
  void confirmLeaks(State &S);

  /// A release through a pointer whose object is not known exactly.
  struct WeakRelease {
    Value Pointer;
    llvm::StringRef Text;
    const Site *Where = nullptr;
  };
  /// Forgotten as soon as a variable may have changed.
  WeakRelease LastWeakRelease;
  /// The results of calls that report the failure of any call before them.
  llvm::DenseSet<SymbolId> ErrorQueries;
  /// Whether the running function is inside a loop.
  bool inLoop() const { return Top && Top->Innermost; }

private:
  struct Loop {
    enum PhaseType : uint8_t { Exact, Widened, Leaving };
    ir::BlockId Head = 0, End = 0;
    Time Start = 0;
    PhaseType Phase = Exact;
    bool Guessed = false;  ///< A test in this turn was not decided.
    uint64_t Distance = 0; ///< Between the constants that its test last compared.
  };
  /// What following the calls of one routine has shown so far.
  struct CallHistory {
    uint64_t CostlySteps = 0; ///< Spent in those runs that were long.
    bool ChangesBlocks = false;
    bool WasGivenUp = false;
  };
  struct Frame {
    const Routine *Function = nullptr;
    const Layout *Shape = nullptr;
    Frame *Parent = nullptr;
    const Site *Caller = nullptr;
    const ir::Instruction *Current = nullptr;
    ir::BlockId Block = 0;
    Invocation Call;
    size_t Base = 0; ///< Of its registers.
    unsigned Depth = 0, UserDepth = 0;
    Time Birth = 0;
    llvm::SmallVector<ObjectId, 16> Locals;
    std::vector<States> Waiting; ///< At the start of each block.
    States Returned;
    Loop *Innermost = nullptr;
  };

  /// They are the first objects to be made, so a state lists them first.
  bool isGlobal(ObjectId Id) const { return Id <= Globals.size(); }

  // Control.cpp
  void run(const Invocation &Call, States &Paths);
  void runBlocks(ir::BlockId First, ir::BlockId Last, bool FirstIsHead);
  void runBlock(ir::BlockId Id);
  void runLoop(ir::BlockId Head);
  unsigned exactTurns(const Loop &Running, unsigned Turn, uint64_t EarlierDistance) const;
  void prepareBlock(ir::BlockId Id, States &Paths, bool Merge);
  void leave(const ir::Instruction &Return, States &Paths);
  limits::Paths pathLimits() const;
  bool hasUsed(uint64_t PartOfBudget) const { return Steps > MaxSteps / PartOfBudget; }
  /// Whether the running block is only being passed through again.
  bool isMuted() const;
  void noteSource(Source::CauseType Cause) { Sources.note({Cause, Top->Function, Top->Current}); }
  bool mustStop() const {
    return Steps > MaxSteps + MaxSteps / 2 || Steps > Deadline ||
           (Kernel && Steps > Kernel->Deadline);
  }

  // Branches.cpp
  void branch(const ir::Instruction &Branch, std::unique_ptr<State> Path);
  bool branchOnStatus(const ir::Instruction &Branch, std::unique_ptr<State> &Path, Value Condition);
  bool branchInLoopTest(const ir::Instruction &Branch, std::unique_ptr<State> &Path,
                        Value Condition);
  bool assume(State &S, Value Condition, bool Holds, bool IsDecision);
  void fail(State &S, SymbolId Status);
  void goTo(ir::BlockId Target, std::unique_ptr<State> Path);
  /// Whether there were any.
  bool forgetDecisionsSince(State &S, Time Start) const;

  // Instructions.cpp
  void execute(const ir::Instruction &I, State &S);
  Value read(const State &S, ir::Operand Source);
  Value *registerOf(State &S, ir::Operand Address) const;
  ObjectId local(int64_t Index);
  Value load(const ir::Instruction &I, State &S);
  void store(const ir::Instruction &I, State &S);
  /// Host memory is about to go, though queued work may still use it.
  void endUse(State &S, ObjectId Id);
  void kill(State &S, int64_t Local);
  int64_t countedStride(const State &S, Value Address, int64_t Size);

  // Operators.cpp
  Value displace(State &S, Value Base, Value Bytes);
  Value binary(const ir::Instruction &I, State &S);
  Value compareAddresses(State &S, ir::Operator Operation, Value Left, Value Right);
  Value number(Value Operand, unsigned Key);
  Value truthOf(State &S, Value Condition);

  // Calls.cpp
  void call(const ir::Instruction &I, States &Paths);
  const Routine *resolve(const ir::Instruction &I, State &S, const Invocation &Call);
  void invoke(const Invocation &Call, States &Paths);

  // Effort.cpp
  /// False if the call is to be taken as unknown instead.
  bool follow(const Invocation &Call, States &Paths);
  bool canEnter(const Routine &Callee) const;
  void noteCut(Cut::CauseType Cause, llvm::StringRef Name);
  void noteUnreadCode(const ir::Instruction &Havoc, const State &S);
  bool onlyComputes(const Invocation &Call, const States &Paths) const;
  bool hasNothingNew(const Invocation &Call, const States &Paths) const;
  bool tryToRun(const Invocation &Call, States &Paths);

  // UnknownCalls.cpp
  void callUnknown(const Invocation &Call, State &S);
  void passOver(const Invocation &Call, State &S);
  void havoc(const ir::Instruction &I, State &S);

  // Inference.cpp
  void applyInference(const ir::Instruction &I, States &Paths);
  void noteAssignment(Value Stored);

  // Probe.cpp
  bool isMember(const State &S, Value Address);
  void probe(const ir::Instruction &I, const State &S);

  // Intrinsics.cpp
  void callIntrinsic(ir::Intrinsic Which, const Invocation &Call, States &Paths);

  // Keys.cpp
  Value textKey(Value Text);
  int64_t findKey(const Invocation &Call, State &S);

  // Kernels.cpp
  void launch(const Invocation &Call, State &S);
  bool needsLook(const State &S, Value Pointer, unsigned Depth) const;
  std::optional<KernelTrace> trace(const State &S, const Routine &Function,
                                   llvm::ArrayRef<KernelArgument> Arguments);
  void recordUse(const State &S, Value Address, int64_t Size, bool Writes, uint8_t Flags = 0);

  // Leaks.cpp
  /// Blocks that were allocated or released after that time are not reported as lost.
  void stopCountingSince(State &S, Time Start);
  void reportLeak(State &S, const Loss &Lost);

  struct Locator {
    Interpreter *Owner;
    const Site *operator()() const { return Owner->here(); }
  };
  Locator Locate{this};
  uint64_t MaxSteps = 0;
  uint64_t &Steps = Store.Steps;
  /// When the innermost call that is only being tried is given up.
  uint64_t Deadline = UINT64_MAX;
  std::vector<CallHistory> History; ///< For each routine.
  uint64_t EarlierSteps = 0;
  uint64_t LastDistance = 0;
  unsigned LoopDepth = 0;
  bool HasEvents = false;
  Frame *Top = nullptr;
  std::optional<ir::BlockId> ResumedAt;
  /// The entry point is `__host__ __device__`, so kernels may be its only callers.
  bool IsEntryForDevice = false;
  llvm::DenseSet<SymbolId> Assigned; ///< The unknown pointers that have been stored in memory.
  KernelTrace *Kernel = nullptr;     ///< Set while device code runs.
  const Site *LastSite = nullptr;
  llvm::BumpPtrAllocator Sites;
  std::vector<ObjectId> Globals;
  bool GlobalsAreZeroed = false;
  llvm::DenseMap<std::pair<ObjectId, int64_t>, uint32_t> VariableNumbers;
  llvm::DenseMap<uint32_t, SymbolId> StableResults;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_INTERPRETER_H
