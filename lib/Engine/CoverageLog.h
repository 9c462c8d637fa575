// What the engine has seen of a program: its GPU operations, and the code that was cut off.

#ifndef MEMSPACE_ENGINE_COVERAGELOG_H
#define MEMSPACE_ENGINE_COVERAGELOG_H

#include "Engine/Exec/Invocation.h"
#include "Engine/Provenance.h"
#include "Model/Operations.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace memspace::engine {

class EntryArchive;

/// How much was known of an operation's pointers when it ran.
struct Resolution {
  /// Ordered from the least known to the most.
  enum LevelType : uint8_t {
    NotRun,
    Unset,       ///< A pointer was null or unset on every path.
    NoModel,     ///< Only the library of the callee is known.
    Unknown,     ///< A pointer's space was not known on some path.
    Unused,      ///< A kernel is given pageable memory, and was not seen to use it.
    UnknownKind, ///< The kind of a copy was not a constant.
    Assumed,     ///< A pointer's space was only concluded from other objects of its type.
    Resolved,
  };
  LevelType Level = NotRun;
  llvm::StringRef Pointer = {}; ///< As the source spells it.
  Source LostAt = {};
};

/// One operation in the user's text, however many files and instantiations have a copy of it.
struct LoggedOperation {
  const Routine *In = nullptr;
  const ir::Instruction *At = nullptr;
  const Routine *Callee = nullptr; ///< Null for a launch through a pointer.
  OperationKind Kind = OperationKind::LibraryCall;
  /// The best run for each call of the function around it. Null stands for that of an entry point.
  llvm::SmallMapVector<const ir::Instruction *, Resolution, 2> ByCaller = {};

  /// That of the caller for which the least was known.
  Resolution resolution() const;
};

/// A call or a statement that has to do with the GPU and was not followed.
struct Cut {
  enum CauseType : uint8_t { Depth, Effort, Kernel, UnreadCode };
  CauseType Cause = Depth;
  const Site *Where = nullptr;
  llvm::StringRef Name; ///< Of the callee, or of the variable that unread code uses.
};

class CoverageLog {
public:
  explicit CoverageLog(const Program &Linked) : Linked(Linked) {}

  /// Lists the operations that the user's functions hold, as yet not run.
  void listOperations();
  void add(const CoverageLog &More);

  /// A call of a function that has a model, or a launch, is about to be made. In code that is only
  /// being passed through again, no check looks at it.
  void noteCall(Memory &Store, const Provenance &Sources, const Site &Where, const Invocation &Call,
                const States &Paths, bool IsMuted);
  void noteCut(const Cut &Made) { Cuts.insert({Made.Where->user().At, Made}); }
  /// The program ends on this path.
  void noteExit(const Memory &Store, const State &S);

  /// Whether the instruction is an operation that has not been run, in any copy of its function.
  bool isPending(const ir::Instruction &I) const;

  auto operations() const { return llvm::make_second_range(Operations); }
  auto cuts() const { return llvm::make_second_range(Cuts); }
  /// The allocations whose blocks were live when the program ended, and whether every reference to
  /// them was known.
  const llvm::MapVector<const Site *, bool> &liveAtExit() const { return LiveAtExit; }

private:
  friend void transfer(EntryArchive &Bytes, CoverageLog &Value);
  using Key = std::tuple<uint32_t, uint32_t, OperationKind, llvm::StringRef, llvm::StringRef>;
  LoggedOperation &find(const Routine &In, const ir::Instruction &At, const Routine *Callee,
                        OperationKind Kind);

  const Program &Linked;
  std::map<Key, LoggedOperation> Operations;
  llvm::DenseMap<const ir::Instruction *, const LoggedOperation *> Written;
  llvm::MapVector<const ir::Instruction *, Cut> Cuts;
  llvm::MapVector<const Site *, bool> LiveAtExit;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_COVERAGELOG_H
