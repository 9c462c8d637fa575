// The runtime calls that <memspace/runtime.hpp> overloads, and what each accepts.

#ifndef MEMSPACE_MIGRATE_RUNTIMECALLS_H
#define MEMSPACE_MIGRATE_RUNTIMECALLS_H

#include "Migrate/Facts.h"

namespace memspace::migrate {

/// One parameter that takes a typed pointer, or the address of one.
struct TypedParameter {
  enum RoleKind : uint8_t {
    Allocate,    ///< It receives new memory of Space.
    Locate,      ///< It receives an address in Space.
    Release,     ///< Another space is a fault.
    Destination, ///< Of a copy, whose kind narrows Space.
    Origin,
    Plain, ///< Another space has to be passed raw.
  };
  llvm::StringLiteral Function;
  unsigned Index;
  RoleKind Role;
  Spaces Space;

  bool receivesPointer() const { return Role == Allocate || Role == Locate; }
};

/// Null if the parameter has no typed form.
const TypedParameter *findTypedParameter(llvm::StringRef Function, unsigned Index);
bool hasTypedOverload(llvm::StringRef Function);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_RUNTIMECALLS_H
