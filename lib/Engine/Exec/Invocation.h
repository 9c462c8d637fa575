// A call or a launch that is being made.

#ifndef MEMSPACE_ENGINE_EXEC_INVOCATION_H
#define MEMSPACE_ENGINE_EXEC_INVOCATION_H

#include "Engine/Domain/State.h"

namespace memspace::engine {

/// Its arguments lie in each path's last registers.
struct Invocation {
  const Routine *Callee = nullptr; ///< Null if it is not known.
  size_t First = 0; ///< The register of the result; its address and arguments follow.
  size_t Count = 0;
  const Routine *Caller = nullptr;
  const ir::CallDetails *Details = nullptr;

  Value &result(State &S) const { return S.Registers[First]; }
  /// The address of an aggregate result, or the stream of a launch.
  Value &second(State &S) const { return S.Registers[First + 1]; }
  Value argument(const State &S, size_t Index) const {
    return Index < Count ? S.Registers[First + 2 + Index] : Value();
  }
  const ir::Argument *description(size_t Index) const {
    return Details && Index < Details->Arguments.size() ? &Details->Arguments[Index] : nullptr;
  }
  llvm::StringRef text(size_t Index) const {
    return description(Index) ? Caller->string(description(Index)->Text) : llvm::StringRef();
  }
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_INVOCATION_H
