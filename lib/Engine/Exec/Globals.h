// The global variables: what they hold when an entry starts, and after code that is not run.

#ifndef MEMSPACE_ENGINE_EXEC_GLOBALS_H
#define MEMSPACE_ENGINE_EXEC_GLOBALS_H

#include "Engine/Provenance.h"

namespace memspace::engine {

/// They are the first objects of the store, so a state lists them first.
class GlobalVariables {
public:
  GlobalVariables(const Program &Linked, Memory &Store, Provenance &Sources);

  /// Zeroes them for the start of the program, or else makes them unknown.
  void start(bool AtProgramStart);
  bool isAtProgramStart() const { return AreZeroed; }
  void forget(State &S, Reach Extent);

  bool contains(ObjectId Id) const { return Id <= Linked.Variables.size(); }
  /// The object of one of Program::Variables.
  static ObjectId objectOf(uint32_t Variable) { return Variable + 1; }
  static uint32_t variableOf(ObjectId Id) { return Id - 1; }
  bool isSetBySignal(ObjectId Id) const {
    return contains(Id) && Linked.SetBySignal[variableOf(Id)];
  }

private:
  const Program &Linked;
  Memory &Store;
  Provenance &Sources;
  Value Unknown;
  bool AreZeroed = false;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_GLOBALS_H
