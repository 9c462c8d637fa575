// Arithmetic and comparisons in which pointers may take part.

#ifndef MEMSPACE_ENGINE_EXEC_OPERATORS_H
#define MEMSPACE_ENGINE_EXEC_OPERATORS_H

#include "Engine/Domain/Memory.h"

namespace memspace::engine {

class Operators {
public:
  explicit Operators(Memory &Store) : Store(Store) {}

  Value binary(const ir::Instruction &I, State &S, Value Left, Value Right);
  Value displace(State &S, Value Base, Value Bytes);
  Value compareAddresses(State &S, ir::Operator Operation, Value Left, Value Right);
  Value truthOf(State &S, Value Condition);
  /// The operand if it is an integer, and otherwise this step's unknown one for the key.
  Value number(Value Operand, unsigned Key);
  /// Between the two constants that were compared last, which tells a short loop from a long one.
  uint64_t takeDistance() { return std::exchange(LastDistance, 0); }

private:
  Memory &Store;
  uint64_t LastDistance = 0;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_OPERATORS_H
