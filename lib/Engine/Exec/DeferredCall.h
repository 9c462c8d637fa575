// A costly call that is not run in place. The caller goes on with the summary, and the callee
// becomes one entry for all callers that give it the same inferred kinds of memory.

#ifndef MEMSPACE_ENGINE_EXEC_DEFERREDCALL_H
#define MEMSPACE_ENGINE_EXEC_DEFERREDCALL_H

#include "Engine/Domain/Memory.h"
#include "Engine/Exec/Invocation.h"

namespace memspace::engine {

class EntryArchive;

class DeferredCall {
public:
  DeferredCall() = default;
  DeferredCall(const Memory &Store, const State &S, const Invocation &Call, const Site &Where);

  const Routine &callee() const { return *Callee; }
  /// Null if no argument has an inferred kind, so that the caller is no part of any story.
  const Site *site() const { return Where; }
  /// The same for calls whose entries would find the same.
  uint64_t hash() const;
  void forgetConstants();
  /// Sets up the first path of the callee's entry, and returns its arguments.
  llvm::SmallVector<Value> restore(Memory &Store, State &S) const;

private:
  friend void transfer(EntryArchive &Bytes, DeferredCall &Value);
  struct Argument {
    Value Constant;                     ///< Or unknown.
    std::optional<ObjectInfo> Inferred; ///< Its Initial is a copy that no store shares.
    bool IsAtStart = false;
    bool IsInput = false; ///< To the caller too, it could be anything.

    template <class Archive>
    friend void transfer(Archive &Bytes, Argument &Value) {
      auto &[Constant, Inferred, IsAtStart, IsInput] = Value;
      Bytes(Constant, Inferred, IsAtStart, IsInput);
    }
  };
  const Routine *Callee = nullptr;
  const Site *Where = nullptr;
  bool PageableAccess = false;
  std::vector<Argument> Arguments;
  /// The caller has made a choice, which may have been about whose memory this is.
  bool IsGuarded = false;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_DEFERREDCALL_H
