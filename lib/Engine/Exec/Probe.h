// Looks at the pointers that chosen instructions use, whether or not a check cares for them.

#ifndef MEMSPACE_ENGINE_EXEC_PROBE_H
#define MEMSPACE_ENGINE_EXEC_PROBE_H

#include "Engine/Events.h"
#include "Engine/Provenance.h"

namespace memspace::engine {

struct Core;

class Probe {
public:
  Probe() = default;
  Probe(const Probe &) = delete;
  Probe &operator=(const Probe &) = delete;
  virtual ~Probe() = default;

  /// Calls onPointer for the pointers of the running instruction.
  void look(Core &Machine, const ir::Instruction &I, const State &S);

  virtual bool watches(const Routine &In, const ir::Instruction &I) const = 0;
  /// Called for each path before the instruction runs.
  virtual void onPath(const Event &At) = 0;
  /// Called for each path and pointer before the instruction runs. LostAt is for an unknown one.
  /// Target has an Argument if it lies inside that one.
  virtual void onPointer(const Event &At, const Subject &Target, const Source &LostAt) = 0;
};

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_EXEC_PROBE_H
