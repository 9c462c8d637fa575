// The instructions that neither call nor jump.

#ifndef MEMSPACE_ENGINE_EXEC_EVALUATOR_H
#define MEMSPACE_ENGINE_EXEC_EVALUATOR_H

#include "Engine/Exec/Inference.h"
#include "Engine/Exec/UnknownCalls.h"

namespace memspace::engine {

class Evaluator : Part {
public:
  Evaluator(Core &Base, InferredSpaces &Inferred, UnknownCalls &Unknown)
      : Part(Base), Inferred(Inferred), Unknown(Unknown) {}

  void execute(const ir::Instruction &I, State &S);
  void storePointer(State &S, Value Address, Value Pointer);

private:
  Value load(const ir::Instruction &I, State &S);
  void store(const ir::Instruction &I, State &S);
  void kill(State &S, int64_t Local);

  InferredSpaces &Inferred;
  UnknownCalls &Unknown;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_EVALUATOR_H
