// The running functions, which all paths share, and the values of their operands.

#ifndef MEMSPACE_ENGINE_EXEC_CALLSTACK_H
#define MEMSPACE_ENGINE_EXEC_CALLSTACK_H

#include "Engine/Exec/Invocation.h"
#include "Engine/Provenance.h"
#include "Engine/Visits.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/SaveAndRestore.h"

namespace memspace::engine {

class KernelTrace;

struct Loop {
  enum PhaseType : uint8_t { Exact, Widened, Leaving };
  ir::BlockId Head = 0, End = 0;
  Time Start = 0;
  unsigned Depth = 1; ///< Among the running loops of all frames on this side of a launch.
  PhaseType Phase = Exact;
  bool Guessed = false;  ///< A test in this turn was not decided.
  uint64_t Distance = 0; ///< Between the constants that its test last compared.
};

struct Frame {
  const Routine *Function = nullptr;
  const Layout *Shape = nullptr;
  Frame *Parent = nullptr;
  const Site *Caller = nullptr;
  KernelTrace *Kernel = nullptr; ///< Set if it runs on the device.
  Invocation Call;
  size_t Base = 0; ///< Of its registers.
  unsigned Depth = 0, UserDepth = 0, OuterLoops = 0;
  Time Birth = 0;
  /// Set if an earlier entry has made this call, so that only the blocks which it missed are new.
  const Visits *Earlier = nullptr;

  llvm::BitVector *Covered = nullptr;
  const ir::Instruction *Current = nullptr;
  bool IsMuted = false; ///< The block is only being passed through again.
  Loop *Innermost = nullptr;
  llvm::SmallVector<ObjectId, 16> Locals;
  std::vector<States> Waiting; ///< At the start of each block.
  States Returned;

  unsigned loopDepth() const { return Innermost ? Innermost->Depth : OuterLoops; }
};

class CallStack {
public:
  /// With Earlier, the entry passes through what those visits have seen, for the sake of the rest.
  CallStack(Memory &Store, Provenance &Sources, llvm::BumpPtrAllocator &Sites,
            const Visits *Earlier)
      : Store(Store), Sources(Sources), Sites(Sites), Earlier(Earlier) {}

  /// Fills in what follows from the frame below. With a Kernel, it is the first on the device.
  void push(Frame &Added, const Invocation &Call, const Layout &Shape, KernelTrace *Kernel);
  /// The first frame is then shown as called from there.
  void setOuterCaller(const Site *Caller) { OuterCaller = Caller; }
  void pop() { Top = Top->Parent; }
  /// Null between the functions of an entry.
  Frame *top() const { return Top; }
  KernelTrace *kernel() const { return Top ? Top->Kernel : nullptr; }
  bool isMuted() const { return Top && Top->IsMuted; }
  /// Whether the running function, or the entry, is being run again for the blocks it missed.
  bool isRepeat() const { return (Top ? Top->Earlier : Earlier) != nullptr; }
  /// Whether the running function is inside a loop.
  bool inLoop() const { return Top && Top->Innermost; }
  unsigned timesActive(const Routine &Function) const;
  /// Whether a register of a state holds a statement's temporary or an argument, and no variable.
  bool isTemporary(size_t Register) const;

  /// The running instruction, or the last one. A site outlives the entry.
  const Site *here();
  const Site *makeSite(const Site &Made) { return new (Sites) Site(Made); }
  /// While the result lives, `here` is a place inside a call that is not being run.
  [[nodiscard]] llvm::SaveAndRestore<const Site *> pretendToBeAt(const Site *Where) {
    return {Detour, Where};
  }
  /// The symbols that are made from now on come from the running instruction.
  void noteSource(Source::CauseType Cause) { Sources.note({Cause, Top->Function, Top->Current}); }

  Value read(const State &S, ir::Operand Source);
  /// Null unless the address is that of a variable which a register stands in for.
  Value *registerOf(State &S, ir::Operand Address) const;
  ObjectId local(int64_t Index);

private:
  Memory &Store;
  Provenance &Sources;
  llvm::BumpPtrAllocator &Sites;
  const Visits *const Earlier;
  Frame *Top = nullptr;
  const Site *LastSite = nullptr, *Detour = nullptr, *OuterCaller = nullptr;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_CALLSTACK_H
