// The calls that the front end makes up.

#ifndef MEMSPACE_ENGINE_EXEC_INTRINSICS_H
#define MEMSPACE_ENGINE_EXEC_INTRINSICS_H

#include "Engine/Exec/UnknownCalls.h"

namespace memspace::engine {

class Intrinsics : Part {
public:
  Intrinsics(Core &Base, UnknownCalls &Unknown) : Part(Base), Unknown(Unknown) {}

  /// Any but Spawn, which runs code.
  void call(ir::Intrinsic Which, const Invocation &Call, States &Paths);
  void beginThread(State &S);

private:
  UnknownCalls &Unknown;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_INTRINSICS_H
