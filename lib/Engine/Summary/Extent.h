// How much a callee may change through an argument.

#ifndef MEMSPACE_ENGINE_SUMMARY_EXTENT_H
#define MEMSPACE_ENGINE_SUMMARY_EXTENT_H

#include "IR/Module.h"

namespace memspace::engine {

/// In bytes, or zero if all that follows may change too. `&object.member` gives only that member.
inline int64_t extentOf(const ir::Argument &Passed) {
  constexpr uint16_t Single =
      ir::Argument::Reference | ir::Argument::Aggregate | ir::Argument::OneObject;
  return (Passed.Flags & Single) != 0 ? Passed.PointeeSize : 0;
}

} // namespace memspace::engine

#endif // MEMSPACE_ENGINE_SUMMARY_EXTENT_H
