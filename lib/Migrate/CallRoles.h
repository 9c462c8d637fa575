// What a call of a library does with each argument, as the API table has it.

#ifndef MEMSPACE_MIGRATE_CALLROLES_H
#define MEMSPACE_MIGRATE_CALLROLES_H

#include "Migrate/Facts.h"
#include "Model/Effect.h"
#include "clang/AST/Expr.h"

namespace memspace::migrate {

struct Role {
  enum KindType : uint8_t {
    Plain,
    Allocate,    ///< It receives new GPU memory.
    Locate,      ///< It receives an address.
    Release,     ///< A space that it does not take is a fault.
    Destination, ///< Of a copy.
    Origin,
    Fill,
  };
  KindType Kind = Plain;
  /// The spaces that the overload in <memspace/runtime.hpp> takes here, or fills it with.
  Spaces Typed = 0;
  /// Those among them for which the overload does the same with this call's copy kind.
  Spaces Fitting = AnySpace;
  Demands Needs = Opaque;

  bool receivesPointer() const { return Kind == Allocate || Kind == Locate; }
};

struct CallRoles {
  llvm::SmallVector<Role, 4> Arguments;
  std::optional<OperationKind> Operation;
  bool IsGpuCall = false;
  bool ReturnsPageable = false;

  Role operator[](unsigned Index) const {
    return Index < Arguments.size() ? Arguments[Index] : Role();
  }
  bool hasTypedOverload() const;
  /// Whether it does no more with the argument than to release it, or to set its bytes.
  bool storesNoPointer(unsigned Index) const {
    return (*this)[Index].Kind == Role::Release || (*this)[Index].Kind == Role::Fill;
  }
};

Spaces spaceOf(model::Space Kind);

/// In quotes, and without the version that a library's header adds with a macro.
std::string quotedName(const clang::FunctionDecl *Function);

/// The library's typed overloads have the roles of the calls that they stand for. The user's own
/// functions have none.
CallRoles rolesOf(const clang::FunctionDecl *Callee);
/// The same, narrowed by the call's flags and copy kind.
CallRoles rolesOf(const clang::CallExpr *Call);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_CALLROLES_H
